package dev.prebug.core.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.prebug.core.coverage.Coverage;
import dev.prebug.core.coverage.WatchedScripts;
import dev.prebug.core.data.Dataset;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.journal.Journal;
import dev.prebug.core.journal.Observation;
import dev.prebug.core.journal.Origin;
import dev.prebug.core.report.internal.mask.HiddenValueCollector;
import dev.prebug.core.report.internal.mask.ReportMask;
import dev.prebug.core.report.internal.page.CoverageCards;
import dev.prebug.core.report.internal.page.ReportPage;
import dev.prebug.core.report.internal.page.ScenarioSections;
import dev.prebug.core.report.internal.page.TimelineSummary;
import dev.prebug.core.scenario.ScenarioResult;
import dev.prebug.core.state.Table;
import dev.prebug.support.NearestName;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a report was given. It masks that and puts it on a page. */
final class ReportContents {
  private static final int DIFFERENCES_SHOWN = 100;

  final List<Finding> findings = new ArrayList<>();
  final List<Observation> observations = new ArrayList<>();
  final List<ScenarioResult> scenarios = new ArrayList<>();
  final Set<Journal> journals = new LinkedHashSet<>();
  final List<String> notSimulated = new ArrayList<>();
  final Set<String> hiddenColumns = new LinkedHashSet<>();
  final Set<String> wholeTables = new LinkedHashSet<>();
  final Set<String> secrets = new LinkedHashSet<>();
  final List<Dataset> datasets = new ArrayList<>();
  final List<Table> tables = new ArrayList<>();
  Coverage coverage = Coverage.NONE;
  boolean allTablesWhole;
  @Nullable ZoneId zone;
  private final String title;

  ReportContents(String title) {
    this.title = title;
  }

  ReportPage page() {
    Coverage covered =
        journals.stream()
            .map(journal -> WatchedScripts.on(journal.clock()).coverage())
            .reduce(coverage, Coverage::plus);
    ReportMask mask = mask();
    requireKnownTables();
    Predicate<String> isWhole = name -> allTablesWhole || wholeTables.contains(name);
    List<ReportPage.ScenarioCard> cards =
        scenarios.stream().map(result -> ScenarioSections.of(result, mask, isWhole)).toList();
    ZoneId usualZone = zone();
    return new ReportPage(
        ReportPage.FORMAT,
        ReportPage.VERSION,
        mask.text(title),
        usualZone.getId(),
        findings.stream().map(finding -> found(finding, mask, usualZone)).toList(),
        observed(mask, covered),
        cards,
        scripts(),
        CoverageCards.of(covered, mask),
        mask.texts(notSimulated.stream().distinct().toList()),
        mask.texts(
            journals.stream()
                .flatMap(journal -> journal.assumptionsWithLines().stream())
                .distinct()
                .toList()),
        List.copyOf(hiddenColumns),
        cards.stream()
            .flatMap(card -> card.tables().stream())
            .filter(ReportPage.InitialTable::complete)
            .map(ReportPage.InitialTable::name)
            .distinct()
            .toList());
  }

  private ReportMask mask() {
    HiddenValueCollector collector = new HiddenValueCollector(hiddenColumns);
    collector.addSecrets(secrets);
    datasets.forEach(data -> data.tables().forEach(collector::addDataTable));
    tables.forEach(collector::addTable);
    scenarios.forEach(collector::addScenario);
    observations.forEach(seen -> collector.addText(seen.example()));
    for (Finding finding : findings) {
      collector.addSecrets(finding.secrets().values());
      finding.mentionedRows().forEach(collector::addRow);
      for (Finding.Difference cell : finding.differences()) {
        collector.addCell(cell.column(), cell.expected());
        collector.addCell(cell.column(), cell.actual());
      }
      finding.texts().forEach(collector::addText);
    }
    for (Journal journal : journals) {
      collector.addSecrets(journal.secrets().values());
      journal.entries().forEach(collector::addEntry);
    }
    return collector.mask();
  }

  private void requireKnownTables() {
    List<String> known =
        scenarios.stream()
            .flatMap(result -> result.steps().stream())
            .flatMap(step -> step.tables().stream())
            .map(Table::name)
            .distinct()
            .toList();
    for (String name : wholeTables) {
      if (!known.contains(name)) {
        throw new IllegalArgumentException(
            "No scenario has a table '"
                + name
                + "' to show whole. "
                + NearestName.suggest(name, known));
      }
    }
  }

  private ZoneId zone() {
    if (zone != null) {
      return zone;
    }
    return scenarios.isEmpty()
        ? ZoneId.of("UTC")
        : scenarios.get(0).steps().get(0).time().getZone();
  }

  private static ReportPage.FindingCard found(Finding finding, ReportMask mask, ZoneId zone) {
    return new ReportPage.FindingCard(
        finding.kind(),
        mask.text(finding.title()),
        finding.count(),
        mask.texts(finding.details()),
        mask.text(finding.example()),
        finding.differences().stream()
            .limit(DIFFERENCES_SHOWN)
            .map(difference -> masked(difference, mask))
            .toList(),
        finding.origins().stream().map(Origin::toString).toList(),
        mask.texts(finding.history()),
        mask.text(finding.replay()),
        new TimelineSummary(mask, zone).of(List.<Entry>copyOf(finding.log()), "", ""),
        finding.excerpts().stream()
            .map(
                each ->
                    new ReportPage.EventPart(mask.text(each.caption()), mask.excerpt(each.text())))
            .toList());
  }

  private static ReportPage.CellDifference masked(Finding.Difference cell, ReportMask mask) {
    return new ReportPage.CellDifference(
        cell.table(),
        mask.text(cell.row()),
        cell.column(),
        mask.cell(cell.column(), cell.expected()),
        mask.cell(cell.column(), cell.actual()));
  }

  /** The same miss at the same line is one observation, in however many runs it was made. */
  private List<ReportPage.ObservationLine> observed(ReportMask mask, Coverage covered) {
    Map<List<?>, List<Observation>> alike =
        Stream.of(
                covered.nearMisses().stream(),
                observations.stream(),
                journals.stream().flatMap(journal -> journal.observations().stream()),
                scenarios.stream().flatMap(result -> result.unread().stream()))
            .flatMap(source -> source)
            .distinct()
            .collect(
                groupingBy(
                    seen -> Arrays.asList(seen.kind(), seen.subject(), seen.origin()),
                    LinkedHashMap::new,
                    toList()));
    return alike.values().stream()
        .map(
            all ->
                new ReportPage.ObservationLine(
                    all.get(0).kind(),
                    mask.text(all.get(0).subject()),
                    Objects.toString(all.get(0).origin(), ""),
                    all.stream().mapToInt(Observation::count).sum(),
                    mask.text(all.get(0).example())))
        .toList();
  }

  private List<ReportPage.ScriptHash> scripts() {
    return journals.stream()
        .flatMap(journal -> journal.scriptHashes().entrySet().stream())
        .map(script -> new ReportPage.ScriptHash(script.getKey(), script.getValue()))
        .distinct()
        .sorted(Comparator.comparing(ReportPage.ScriptHash::name))
        .toList();
  }
}
