package dev.prebug.core.explore;

import dev.prebug.core.bus.Fault;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.journal.Origin;
import dev.prebug.core.report.Finding;
import dev.prebug.core.state.Row;
import dev.prebug.core.state.Write;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words a group of cases as one finding. */
final class Writeup {
  private static final int DIFFERENCES_A_COLUMN = 5;
  private static final int LOG_LINES = 20;

  private Writeup() {}

  static Finding of(List<Case> group) {
    Case first = group.get(0);
    List<Symptom> shown =
        Stream.concat(Stream.of(first.symptom()), first.companions().stream())
            .filter(
                symptom ->
                    group.stream().anyMatch(each -> each.symptom().key().equals(symptom.key())))
            .toList();
    Finding.Builder finding =
        first.symptom().incidents().isEmpty() ? mismatches(first, shown) : incidents(first);
    Set<String> others = new LinkedHashSet<>();
    for (Case other : group) {
      if (shown.stream().noneMatch(symptom -> symptom.key().equals(other.symptom().key()))) {
        others.add(other.symptom().key().effect() + " (" + other.kind() + ")");
      }
    }
    if (!others.isEmpty()) {
      finding.detail("Also seen, and taken to have the same cause: " + Words.list(others) + ".");
    }
    first.remarks().forEach(finding::detail);
    finding.log(lastLines(first.trial().outcome(first.symptom().probe().actual()).log()));
    if (first.needsHistory()) {
      finding.history(steps(first.trial()));
      try {
        finding.replay(first.trial().history.toJava());
      } catch (IllegalArgumentException e) {
        finding.detail("The history cannot be printed as Java. " + e.getMessage() + ".");
      }
    }
    return finding.build();
  }

  /** Adds how many rows an effect hits, a few of them, and the line that wrote or should have. */
  static void addEvidence(
      Finding.Builder finding, List<Mismatch> mismatches, Outcome expected, Outcome actual) {
    Mismatch first = mismatches.get(0);
    Mismatch.Effect effect = first.effect();
    Snapshot settled = expected.settled();
    Snapshot.Sheet sheet = settled == null ? null : settled.sheets().get(effect.table());
    String extent =
        sheet == null || effect.column().isEmpty()
            ? ": " + mismatches.size()
            : " in " + mismatches.size() + " of " + Words.count(sheet.items().size(), "row");
    Optional<Origin> wrong = lastWriter(actual, effect, first.actual());
    Optional<Origin> right = lastWriter(expected, effect, first.expected());
    finding.detail(
        effect
            + extent
            + (wrong.isEmpty() && right.isPresent()
                ? "; never written, where the other run writes it at " + right.get() + "."
                : "."));
    wrong.ifPresent(finding::origin);
    for (Mismatch each : mismatches.subList(0, Math.min(DIFFERENCES_A_COLUMN, mismatches.size()))) {
      finding.difference(each.toDifference()).mentions(each.rows());
    }
  }

  /** Returns the end of a log, where each text stands once. */
  static List<Entry.Log> lastLines(List<Entry.Log> log) {
    Set<String> seen = new HashSet<>();
    return log.subList(Math.max(0, log.size() - LOG_LINES), log.size()).stream()
        .filter(line -> seen.add(line.text()))
        .toList();
  }

  private static Finding.Builder mismatches(Case first, List<Symptom> shown) {
    Probe probe = first.symptom().probe();
    Trial trial = first.trial();
    String effects =
        Mismatch.Effect.inWords(
            shown.stream().map(symptom -> symptom.mismatches().get(0).effect()).toList());
    SyncPath path = probe.actual().path();
    String title =
        switch (probe.kind()) {
          case PARITY -> "By " + path + ", unlike by " + probe.expected().path() + ", " + effects;
          case LATENESS ->
              "When " + path + " is " + Words.of(probe.actual().delay()) + " late, " + effects;
          case IDEMPOTENCE ->
              (path.takesMessages() ? "After a second delivery to " : "After a second run of ")
                  + (path + ", " + effects);
          case FAULT ->
              "When "
                  + path
                  + " meets "
                  + Words.list(new TreeSet<>(trial.history.faults()))
                  + (", " + effects);
          default -> "In the second of two identical runs of " + path + ", " + effects;
        };
    Finding.Builder finding =
        Finding.builder(probe.kind().toString(), title).count(first.symptom().rows().size());
    for (Symptom symptom : shown) {
      addEvidence(
          finding,
          symptom.mismatches(),
          trial.outcome(probe.expected()),
          trial.outcome(probe.actual()));
    }
    if (probe.kind() == Kind.LATENESS) {
      finding.detail("That is the smallest delay found to do this in this history.");
    } else if (probe.kind() == Kind.NONDETERMINISM) {
      finding.detail(
          "The other finders skip it. Take time from the world's clock and chance from a seed, keep"
              + " no static state, or ignore(...) the column.");
    }
    return finding;
  }

  private static Finding.Builder incidents(Case first) {
    List<Incident> all = first.symptom().incidents();
    Incident incident = all.get(0);
    Finding.Builder finding =
        Finding.builder(incident.kind().toString(), incident.title())
            .count(all.size())
            .mentions(incident.rows())
            .detail(
                "At "
                    + time(incident.time(), first.trial())
                    + (" on " + first.symptom().probe().actual())
                    + (incident.moment() == Incident.Moment.ON_REPEATING ? " the second time" : "")
                    + (": " + incident.account()));
    String lead = incident.messages().size() > 1 ? "Perhaps while handling " : "While handling ";
    for (Entry.Message message : incident.messages()) {
      finding.detail(lead + (message.label() + " " + Words.quoteIfShort(message.body())).strip());
    }
    if (incident.origin() != null) {
      finding.origin(incident.origin());
    }
    return finding;
  }

  private static Optional<Origin> lastWriter(
      Outcome outcome, Mismatch.Effect effect, Snapshot.@Nullable Item item) {
    List<Write> writes = outcome.writes();
    for (int i = writes.size() - 1; item != null && i >= 0; i--) {
      Write write = writes.get(i);
      Row after = write.after();
      Row before = write.before();
      if (after != null
          && write.table().equals(effect.table())
          && after.id().equals(item.row().id())) {
        boolean changed =
            effect.column().isEmpty()
                ? before == null
                : !cell(after, effect.column()).equals(cell(before, effect.column()));
        if (changed) {
          return Optional.ofNullable(write.origin());
        }
      }
    }
    return Optional.empty();
  }

  private static String cell(@Nullable Row row, String column) {
    return row == null ? "" : row.values().getOrDefault(column, "");
  }

  private static List<String> steps(Trial trial) {
    List<String> lines = new ArrayList<>();
    Instant time = trial.integration.start.toInstant();
    for (History.Step step : trial.history.steps()) {
      time = time.plus(step.gap());
      if (step.event() != null) {
        lines.add(
            time(time, trial) + (step.event() instanceof Fault ? " fault " : " ") + step.event());
      }
    }
    return lines;
  }

  private static String time(Instant time, Trial trial) {
    return Words.of(time, trial.integration.start.getZone());
  }
}
