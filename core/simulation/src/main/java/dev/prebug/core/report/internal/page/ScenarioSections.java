package dev.prebug.core.report.internal.page;

import dev.prebug.core.report.internal.mask.ReportMask;
import dev.prebug.core.scenario.Check;
import dev.prebug.core.scenario.ScenarioResult;
import dev.prebug.core.scenario.StepResult;
import dev.prebug.core.scenario.Subject;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** Puts a scenario on the page. */
public final class ScenarioSections {
  /** Beyond this many cells in one scenario, a browser would take seconds to open the page. */
  private static final long CELLS = 2_000_000;

  private ScenarioSections() {}

  /** Returns a scenario with every row of the tables that are asked for, and a few of the rest. */
  public static ReportPage.ScenarioCard of(
      ScenarioResult result, ReportMask mask, Predicate<String> isWhole) {
    List<TableHistory> histories = new ArrayList<>();
    long room = CELLS;
    for (String name : tableNames(result)) {
      TableHistory history = new TableHistory(name, result, mask, isWhole.test(name), room);
      room -= history.cellsKept();
      histories.add(history);
    }
    ZoneId zone = result.steps().get(0).time().getZone();
    TimelineSummary timelines = new TimelineSummary(mask, zone);
    List<ReportPage.StepCard> steps = new ArrayList<>();
    for (StepResult step : result.steps()) {
      Subject subject = step.subject();
      steps.add(
          new ReportPage.StepCard(
              step.number(),
              mask.text(step.title()),
              step.place(),
              timelines.time(step.time().toInstant()),
              subject == null ? "" : describe(subject, mask),
              status(step.status()),
              mask.texts(step.problems().subList(0, step.errors().size())),
              step.checks().stream().map(check -> compared(check, mask)).toList(),
              timelines.of(
                  step.entries(),
                  subject == null ? "" : subject.value(),
                  "Step " + step.number() + ": " + step.title()),
              histories.stream().map(history -> history.after(step)).toList()));
    }
    return new ReportPage.ScenarioCard(
        mask.text(result.name()),
        zone.getId(),
        steps,
        histories.stream().map(TableHistory::initial).toList());
  }

  /** The tables that the steps are about come first. */
  private static List<String> tableNames(ScenarioResult result) {
    Set<String> names = new LinkedHashSet<>();
    Set<String> ofSubjects = new LinkedHashSet<>();
    for (StepResult step : result.steps()) {
      step.tables().forEach(table -> names.add(table.name()));
      Subject subject = step.subject();
      if (subject != null) {
        ofSubjects.add(subject.table());
      }
    }
    return names.stream().sorted(Comparator.comparing(name -> !ofSubjects.contains(name))).toList();
  }

  private static String status(StepResult.Status status) {
    return switch (status) {
      case PASSED -> "passed";
      case FAILED -> "failed";
      case ON_WRONG_STATE -> "wrong-state";
    };
  }

  private static String describe(Subject subject, ReportMask mask) {
    return subject.column() + " " + mask.cell(subject.column(), subject.value());
  }

  private static ReportPage.CheckLine compared(Check check, ReportMask mask) {
    String expected = check.expected();
    String actual = check.actual();
    return new ReportPage.CheckLine(
        describe(check.subject(), mask),
        check.column(),
        expected == null ? null : mask.cell(check.column(), expected),
        actual == null ? null : mask.cell(check.column(), actual),
        check.passed(),
        mask.text(check.note()),
        Objects.toString(check.origin(), ""));
  }
}
