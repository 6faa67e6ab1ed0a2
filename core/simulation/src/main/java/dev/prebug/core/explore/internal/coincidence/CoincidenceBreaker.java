package dev.prebug.core.explore.internal.coincidence;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.prebug.core.explore.internal.coincidence.AmbiguousIdColumns.Reading;
import dev.prebug.core.explore.internal.diagnose.CoverageNotes;
import dev.prebug.core.explore.internal.diagnose.FindingTitle;
import dev.prebug.core.explore.internal.diagnose.FindingWriter;
import dev.prebug.core.explore.internal.diagnose.HistoryRuns;
import dev.prebug.core.explore.internal.model.ConsumerSnapshot;
import dev.prebug.core.explore.internal.model.DataColumn;
import dev.prebug.core.explore.internal.model.IntegrationModel;
import dev.prebug.core.explore.internal.model.StepSequence;
import dev.prebug.core.explore.internal.model.SyncPath;
import dev.prebug.core.explore.internal.model.TableMismatch;
import dev.prebug.core.explore.internal.run.RunConditions;
import dev.prebug.core.explore.internal.run.RunIncident;
import dev.prebug.core.explore.internal.run.RunOptions;
import dev.prebug.core.explore.internal.run.RunOutcome;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.journal.Observation;
import dev.prebug.core.report.Finding;
import dev.prebug.core.report.FindingKind;
import dev.prebug.support.Wording;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;

/** Makes id series diverge, runs the consumer again, and reports what it lost. */
public final class CoincidenceBreaker {
  private final HistoryRuns unchanged;
  private final IntegrationModel integration;
  private final CoverageNotes coverage;

  /** What one path lost under one reading. */
  private record Loss(
      SyncPath path,
      RunOutcome before,
      RunOutcome after,
      List<TableMismatch> mismatches,
      List<RunIncident> incidents) {
    Collection<List<TableMismatch>> byEffect() {
      return mismatches.stream()
          .collect(groupingBy(TableMismatch::effect, LinkedHashMap::new, toList()))
          .values();
    }

    List<String> effects() {
      List<String> effects = new ArrayList<>();
      byEffect().forEach(same -> effects.add(same.get(0).effect().toString()));
      incidents.stream().map(RunIncident::title).distinct().forEach(effects::add);
      return effects;
    }

    int count() {
      return Math.max(incidents.size(), byEffect().stream().mapToInt(List::size).max().orElse(0));
    }
  }

  public CoincidenceBreaker(HistoryRuns unchanged, CoverageNotes coverage) {
    this.unchanged = unchanged;
    this.coverage = coverage;
    integration = unchanged.integration;
  }

  public List<Finding> findings() {
    List<AmbiguousIdColumns> ambiguous =
        AmbiguousIdColumns.in(unchanged.data, integration.sources());
    if (ambiguous.isEmpty()) {
      coverage.note("The data has no coincidence to break.");
    }
    return ambiguous.stream().flatMap(columns -> test(columns).stream()).toList();
  }

  private Optional<Finding> test(AmbiguousIdColumns columns) {
    List<Reading> readings = columns.readings();
    if (readings.size() > AmbiguousIdColumns.MOST_READINGS) {
      return Optional.of(
          untested(
              columns,
              "There are more than "
                  + AmbiguousIdColumns.MOST_READINGS
                  + " ways to read them. Give each its source(...)."));
    }
    if (readings.get(0).names().size() == 1) {
      coverage.note(columns + " come from one source, so they cannot diverge.");
      return Optional.empty();
    }
    Experiment experiment = new Experiment(readings.get(0));
    Map<Reading, List<Loss>> results = new LinkedHashMap<>();
    readings.forEach(reading -> results.put(reading, experiment.losses(reading)));
    if (!experiment.obstacles.isEmpty()) {
      return Optional.of(untested(columns, experiment.obstacles.iterator().next()));
    }
    coverage.note(
        "Made " + columns + " diverge, in " + Wording.count(readings.size(), "reading") + ".");
    if (!experiment.reachedConsumer) {
      coverage.note(
          "None of the new ids showed in the consumer. Does the world take them from its Dataset?");
    }
    if (!experiment.dueToRenaming.isEmpty()) {
      coverage.note(
          "Not judged there, as it also happens when all these ids change together: "
              + (Wording.list(experiment.dueToRenaming) + "."));
    }
    return results.entrySet().stream()
        .filter(result -> !result.getValue().isEmpty())
        .findFirst()
        .map(harmful -> finding(columns, harmful.getKey(), harmful.getValue(), results));
  }

  private static Finding untested(AmbiguousIdColumns columns, String reason) {
    return Finding.builder(FindingKind.UNDECIDED, columns + " could not be made to diverge")
        .detail(reason)
        .build();
  }

  private static Finding finding(
      AmbiguousIdColumns columns,
      Reading reading,
      List<Loss> losses,
      Map<Reading, List<Loss>> results) {
    boolean certain = reading.guesses().isEmpty();
    String title =
        certain
            ? "When the ids of " + Wording.list(reading.names()) + " diverge, " + effects(losses)
            : "The data cannot choose between the readings of " + columns;
    Loss first = losses.get(0);
    Finding.Builder finding =
        Finding.builder(
                certain ? FindingKind.COINCIDENCE : FindingKind.UNDECIDED, FindingTitle.fit(title))
            .count(first.count());
    if (certain) {
      finding.detail("It works today only because " + columns + " happen to agree.");
    } else {
      results.forEach(
          (each, lost) ->
              finding.detail(
                  "If "
                      + Wording.list(each.guesses())
                      + (": " + (lost.isEmpty() ? "nothing changes" : effects(lost)) + ".")));
      finding.detail("Find out which system hands out each id, and say so with source(...).");
    }
    first
        .byEffect()
        .forEach(
            same ->
                FindingWriter.addEvidence(
                    finding, same, first.before(), first.after(), /* namesWriter= */ true));
    for (Loss loss : losses) {
      finding.detail(
          "By %s, %s: %s"
              .formatted(
                  loss.path(), FindingWriter.count(loss.count(), "case"), warningSigns(loss)));
    }
    for (Observation miss : first.after().observations()) {
      if (isNew(miss, first.before())) {
        String times = FindingWriter.count(miss.count(), "time");
        finding.detail("In silence, " + times + ": " + miss.kind() + " in " + miss.subject() + ".");
        Optional.ofNullable(miss.origin()).ifPresent(finding::origin);
      }
    }
    return finding
        .log(FindingWriter.lastLines(first.after().log()))
        .secrets(first.after().secrets().values())
        .build();
  }

  private static String effects(List<Loss> losses) {
    return Wording.list(
        losses.stream().flatMap(loss -> loss.effects().stream()).distinct().toList());
  }

  private static String warningSigns(Loss loss) {
    if (!loss.incidents().isEmpty()) {
      return loss.incidents().get(0).account();
    }
    if (loss.after().log().isEmpty()) {
      return "nothing was thrown.";
    }
    long warnings = warnings(loss.after()) - warnings(loss.before());
    return warnings > 0
        ? FindingWriter.count(warnings, "more warning") + " in the log."
        : "no warning or error in the log.";
  }

  private static long warnings(RunOutcome outcome) {
    return outcome.log().stream()
        .filter(line -> line.level().compareTo(Entry.Log.Level.WARN) >= 0)
        .count();
  }

  private static boolean isNew(Observation miss, RunOutcome before) {
    return before.observations().stream()
        .noneMatch(
            old -> Objects.equals(old.origin(), miss.origin()) && old.count() >= miss.count());
  }

  /**
   * The runs for one set of ambiguous columns. The control moves all its ids together, so that they
   * still agree: what changes even then, such as a hash of an id, is due to the renaming and not to
   * the divergence.
   */
  private final class Experiment {
    private final IdRenaming renaming;
    private final HistoryRuns control;
    private final Set<String> dueToRenaming = new LinkedHashSet<>();
    private final Set<String> dueToDivergence = new LinkedHashSet<>();
    private final Set<String> obstacles = new LinkedHashSet<>();
    private boolean reachedConsumer;

    Experiment(Reading any) {
      renaming = new IdRenaming(unchanged.data, any.series().keySet());
      control = renamed(any, name -> 1);
    }

    List<Loss> losses(Reading reading) {
      HistoryRuns diverged = renamed(reading, reading.names()::indexOf);
      return integration.paths().stream().flatMap(path -> loss(path, diverged).stream()).toList();
    }

    private Optional<Loss> loss(SyncPath path, HistoryRuns diverged) {
      Loss loss = compare(path, diverged);
      if (loss.before().settled() == null) {
        obstacles.add("On the data as it is, " + lastIncident(loss.before()));
        return Optional.empty();
      }
      if (loss.count() == 0) {
        return Optional.empty();
      }
      if (dueToDivergence.containsAll(loss.effects())) {
        return Optional.of(loss);
      }
      Loss anyway = compare(path, control);
      if (anyway.after().settled() == null) {
        obstacles.add("With other ids, even ones that agree, " + lastIncident(anyway.after()));
        return Optional.empty();
      }
      dueToRenaming.addAll(anyway.effects());
      loss.effects().stream()
          .filter(effect -> !dueToRenaming.contains(effect))
          .forEach(dueToDivergence::add);
      Set<TableMismatch.Place> places =
          anyway.mismatches().stream().map(TableMismatch::place).collect(toSet());
      return Optional.of(
              new Loss(
                  path,
                  loss.before(),
                  loss.after(),
                  loss.mismatches().stream().filter(m -> !places.contains(m.place())).toList(),
                  newIncidents(anyway.after(), loss.incidents())))
          .filter(rest -> rest.count() > 0);
    }

    private Loss compare(SyncPath path, HistoryRuns renamed) {
      RunOutcome before = unchanged.outcome(RunConditions.prompt(path));
      RunOutcome after = renamed.outcome(RunConditions.prompt(path));
      ConsumerSnapshot expected = before.settled();
      ConsumerSnapshot actual = after.settled();
      List<TableMismatch> mismatches =
          expected == null || actual == null
              ? List.of()
              : expected.mismatchesIn(actual, renaming::normal);
      reachedConsumer =
          reachedConsumer
              || expected == null
              || actual == null
              || !expected.mismatchesIn(actual).isEmpty();
      return new Loss(path, before, after, mismatches, newIncidents(before, after.incidents()));
    }

    private HistoryRuns renamed(Reading reading, ToIntFunction<String> numberOfSeries) {
      Map<DataColumn, Integer> numbers = new LinkedHashMap<>();
      reading
          .series()
          .forEach((column, name) -> numbers.put(column, numberOfSeries.applyAsInt(name)));
      return new HistoryRuns(
          integration,
          renaming.apply(numbers),
          StepSequence.EMPTY,
          RunOptions.standard().withObservations(true));
    }

    private static List<RunIncident> newIncidents(RunOutcome known, List<RunIncident> incidents) {
      Set<String> old = known.incidents().stream().map(RunIncident::identity).collect(toSet());
      return incidents.stream().filter(incident -> !old.contains(incident.identity())).toList();
    }

    private static String lastIncident(RunOutcome outcome) {
      return outcome.incidents().get(outcome.incidents().size() - 1).account();
    }
  }
}
