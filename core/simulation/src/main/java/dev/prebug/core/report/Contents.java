package dev.prebug.core.report;

import dev.prebug.core.data.Dataset;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.journal.Journal;
import dev.prebug.core.journal.Observation;
import dev.prebug.core.journal.Origin;
import dev.prebug.core.scenario.ScenarioResult;
import dev.prebug.core.state.Table;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a report was given, and its way through the mask onto a page. */
final class Contents {
  private static final int DIFFERENCES_SHOWN = 100;

  final List<Finding> findings = new ArrayList<>();
  final List<Observation> observations = new ArrayList<>();
  final List<ScenarioResult> scenarios = new ArrayList<>();
  final Set<Journal> journals = new LinkedHashSet<>();
  final List<String> notSimulated = new ArrayList<>();
  final Set<String> hiddenColumns = new LinkedHashSet<>();
  final List<Dataset> datasets = new ArrayList<>();
  final List<Table> tables = new ArrayList<>();
  @Nullable ZoneId zone;
  private final String title;

  Contents(String title) {
    this.title = title;
  }

  Page page() {
    Mask mask = HiddenValues.maskFor(this);
    ZoneId usualZone = zone();
    return new Page(
        Page.FORMAT,
        Page.VERSION,
        mask.text(title),
        usualZone.getId(),
        findings.stream().map(finding -> found(finding, mask, usualZone)).toList(),
        observed(mask),
        scenarios.stream().map(result -> Stories.of(result, mask)).toList(),
        scripts(),
        mask.texts(notSimulated.stream().distinct().toList()),
        mask.texts(
            journals.stream()
                .flatMap(journal -> journal.assumptions().stream())
                .distinct()
                .toList()),
        List.copyOf(hiddenColumns));
  }

  private ZoneId zone() {
    if (zone != null) {
      return zone;
    }
    return scenarios.isEmpty()
        ? ZoneId.of("UTC")
        : scenarios.get(0).steps().get(0).time().getZone();
  }

  private static Page.Found found(Finding finding, Mask mask, ZoneId zone) {
    return new Page.Found(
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
        new Timelines(mask, zone).of(List.<Entry>copyOf(finding.log()), "", ""));
  }

  private static Finding.Difference masked(Finding.Difference cell, Mask mask) {
    return new Finding.Difference(
        cell.table(),
        mask.text(cell.row()),
        cell.column(),
        mask.cell(cell.column(), cell.expected()),
        mask.cell(cell.column(), cell.actual()));
  }

  /** The same miss at the same line is one observation, in however many runs it was made. */
  private List<Page.Observed> observed(Mask mask) {
    Map<List<String>, Page.Observed> merged = new LinkedHashMap<>();
    Stream.of(
            observations.stream(),
            journals.stream().flatMap(journal -> journal.observations().stream()),
            scenarios.stream().flatMap(result -> result.unread().stream()))
        .flatMap(source -> source)
        .distinct()
        .forEach(
            seen -> {
              String origin = Objects.toString(seen.origin(), "");
              merged.merge(
                  List.of(seen.kind(), seen.subject(), origin),
                  new Page.Observed(
                      seen.kind(),
                      mask.text(seen.subject()),
                      origin,
                      seen.count(),
                      mask.text(seen.example())),
                  (first, next) ->
                      new Page.Observed(
                          first.kind(),
                          first.subject(),
                          origin,
                          first.count() + next.count(),
                          first.example()));
            });
    return List.copyOf(merged.values());
  }

  private List<Page.Script> scripts() {
    return journals.stream()
        .flatMap(journal -> journal.scriptHashes().entrySet().stream())
        .map(script -> new Page.Script(script.getKey(), script.getValue()))
        .distinct()
        .sorted(Comparator.comparing(Page.Script::name))
        .toList();
  }
}
