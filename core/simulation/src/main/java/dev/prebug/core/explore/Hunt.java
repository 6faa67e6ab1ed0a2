package dev.prebug.core.explore;

import dev.prebug.core.data.Coincidences;
import dev.prebug.core.report.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One call of the finders: gathers what several of them find into one result. */
final class Hunt {
  private static final Run.Options THOROUGH = new Run.Options(1, true, true);

  private final Integration integration;
  private final Casebook book = new Casebook();
  private final Coverage coverage;
  private final Trial allData;
  private final List<Finding> broken = new ArrayList<>();

  Hunt(Integration integration) {
    this.integration = integration;
    coverage = new Coverage(integration);
    allData = new Trial(integration, integration.data, History.empty(), THOROUGH);
  }

  void note(String sentence) {
    coverage.note(sentence);
  }

  Hunt explore(Explorer.Budget budget, Consumer<Finders.Progress> progress) {
    new Explorer(integration, budget, progress).explore(book, coverage);
    return this;
  }

  Hunt check(History history) {
    Trial trial = new Trial(integration, integration.sample, history, THOROUGH);
    List<Probe> probes =
        Probe.all(integration, Delays.upTo(integration.longestDelay), !history.faults().isEmpty());
    probes.forEach(trial::suspects);
    coverage.count(trial);
    book.examine(trial, probes, Case::asFound);
    note("Checked one history, with delays up to " + Words.of(integration.longestDelay) + ".");
    coverage.noteFaultsOf(history);
    return this;
  }

  Hunt checkData() {
    book.examineData(allData, Probe.all(integration, List.of(), false));
    coverage.count(allData);
    int rows = integration.data.tables().stream().mapToInt(table -> table.rows().size()).sum();
    note(
        "Checked all the data, "
            + Words.count(rows, "row")
            + ", by "
            + Words.list(integration.paths)
            + ".");
    return this;
  }

  Hunt breakCoincidences() {
    Coincidences.in(integration.data).forEach(each -> coverage.observe(each.toObservation()));
    broken.addAll(new Breaker(allData, coverage).findings());
    coverage.countRowsOf(allData);
    return this;
  }

  Findings findings() {
    Map<Finding, History> found = new LinkedHashMap<>();
    book.groups().forEach(group -> found.put(Writeup.of(group), group.get(0).trial().history));
    broken.forEach(finding -> found.put(finding, History.empty()));
    if (found.isEmpty() && coverage.sawNoRows()) {
      throw new SetupException(
          "Nothing was checked: "
              + Words.list(integration.comparison.tables())
              + " stayed empty in every run. Do the paths run the consumer, and does the world load"
              + " and publish the data?");
    }
    return new Findings(found, coverage.observations(), coverage.close());
  }
}
