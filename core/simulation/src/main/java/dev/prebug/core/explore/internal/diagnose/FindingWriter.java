package dev.prebug.core.explore.internal.diagnose;

import dev.prebug.core.explore.internal.model.ConsumerSnapshot;
import dev.prebug.core.explore.internal.model.StepSequence;
import dev.prebug.core.explore.internal.model.SymptomKind;
import dev.prebug.core.explore.internal.model.TableMismatch;
import dev.prebug.core.explore.internal.run.RunConditions;
import dev.prebug.core.explore.internal.run.RunIncident;
import dev.prebug.core.explore.internal.run.RunOutcome;
import dev.prebug.core.explore.internal.source.Claim;
import dev.prebug.core.explore.internal.source.Payloads;
import dev.prebug.core.explore.internal.source.Statement;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.journal.Origin;
import dev.prebug.core.producer.internal.PageMonitor.ServedPage;
import dev.prebug.core.report.Finding;
import dev.prebug.core.state.Row;
import dev.prebug.core.state.Write;
import dev.prebug.support.JsonText;
import dev.prebug.support.Wording;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes a group of symptoms that have one cause as one finding. */
public final class FindingWriter {
  private static final int DIFFERENCES_A_COLUMN = 5;
  private static final int LOG_LINES = 20;
  private static final int VALUES_SHOWN = 6;
  private static final int LONGEST_QUOTE = 300;

  private FindingWriter() {}

  public static Finding.Builder of(List<SymptomExample> group) {
    SymptomExample first = group.get(0);
    List<Symptom> shown =
        Stream.concat(Stream.of(first.symptom()), first.companions().stream())
            .filter(
                symptom ->
                    group.stream().anyMatch(each -> each.symptom().key().equals(symptom.key())))
            .sorted(Comparator.comparingInt(FindingWriter::rankOf))
            .toList();
    Finding.Builder finding =
        first.symptom().incidents().isEmpty()
            ? mismatches(first.showing(shown.get(0), List.of()), shown)
            : incidents(first);
    Set<String> others = new LinkedHashSet<>();
    for (SymptomExample other : group) {
      if (shown.stream().noneMatch(symptom -> symptom.key().equals(other.symptom().key()))) {
        others.add(
            (other.symptom().incidents().isEmpty()
                    ? other.symptom().key().effect()
                    : other.symptom().incidents().get(0).title())
                + " ("
                + other.kind()
                + ")");
      }
    }
    if (!first.awkwardness().isEmpty()) {
      finding.detail(
          "It rests on "
              + Wording.list(first.awkwardness())
              + ", which the finders added. If the real producer never allows that, make the emulator refuse it.");
    }
    if (!others.isEmpty()) {
      finding.detail(
          "Also seen, and taken to have the same cause: " + Wording.list(others, 4) + ".");
    }
    first.remarks().forEach(finding::detail);
    RunOutcome run = first.runs().outcome(first.symptom().check().actual());
    finding.log(lastLines(run.log())).secrets(run.secrets().values());
    if (first.needsHistory()) {
      finding.history(steps(first.runs()));
    }
    return finding;
  }

  /** A row's state or a text tells a reader more than a version or a time stamp beside it. */
  private static int rankOf(Symptom symptom) {
    if (symptom.mismatches().isEmpty()) {
      return 0;
    }
    TableMismatch first = symptom.first();
    String column = first.column();
    if (first.item().isActiveColumn(column)) {
      return 0;
    }
    return first.item().cell(column).matches("[-\\d :.]+") ? 2 : 1;
  }

  /** Adds how many rows an effect hits, a few of them, and the line that wrote or should have. */
  public static void addEvidence(
      Finding.Builder finding,
      List<TableMismatch> mismatches,
      RunOutcome expected,
      RunOutcome actual,
      boolean namesWriter) {
    finding.secrets(expected.secrets().values()).secrets(actual.secrets().values());
    TableMismatch first = mismatches.get(0);
    TableMismatch.Effect effect = first.effect();
    ConsumerSnapshot settled = expected.settled();
    ConsumerSnapshot.ComparedTable table =
        settled == null ? null : settled.tables().get(effect.table());
    String extent =
        table == null || effect.column().isEmpty()
            ? ": " + mismatches.size()
            : " in " + mismatches.size() + " of " + count(table.rows().size(), "row");
    Optional<Origin> wrong = lastWriter(actual, effect, first.actual()).filter(line -> namesWriter);
    Optional<Origin> right =
        lastWriter(expected, effect, first.expected())
            .filter(line -> namesWriter && first.flaw() == null);
    finding.detail(
        effect
            + extent
            + (wrong.isEmpty() && right.isPresent()
                ? "; never written, where the other run writes it at " + right.get() + "."
                : "."));
    wrong.ifPresent(finding::origin);
    for (TableMismatch each :
        mismatches.subList(0, Math.min(DIFFERENCES_A_COLUMN, mismatches.size()))) {
      finding.difference(each.toDifference()).mentions(each.rows());
    }
  }

  /**
   * Returns a count as findings spell it, with no grouped thousands: users' tests match the text.
   */
  public static String count(long number, String noun) {
    return number + " " + (number == 1 ? noun : Wording.plural(noun));
  }

  /** Returns the end of a log, where each text stands once. */
  public static List<Entry.Log> lastLines(List<Entry.Log> log) {
    Set<String> seen = new HashSet<>();
    return log.subList(Math.max(0, log.size() - LOG_LINES), log.size()).stream()
        .filter(line -> seen.add(line.text()))
        .toList();
  }

  private static Finding.Builder mismatches(SymptomExample first, List<Symptom> shown) {
    OutcomeCheck check = first.symptom().check();
    HistoryRuns runs = first.runs();
    Finding.Builder finding =
        Finding.builder(check.kind().toString(), FindingTitle.of(first, shown))
            .count(first.symptom().rows().size());
    SymptomCauses.unreadPage(runs, first.symptom())
        .map(FindingWriter::describe)
        .ifPresent(finding::detail);
    if (check.kind() != SymptomKind.NONDETERMINISM) {
      SymptomCauses.claimOn(runs, check, first.symptom().first())
          .ifPresent(claim -> addClaim(finding, runs, first.symptom(), claim));
    }
    addStruckRequests(finding, runs.outcome(check.actual()));
    boolean namedLines = LineFinder.addTo(finding, first);
    for (Symptom symptom : shown) {
      addEvidence(
          finding,
          symptom.mismatches(),
          runs.outcome(check.expected()),
          runs.outcome(check.actual()),
          !namedLines);
    }
    if (check.kind() == SymptomKind.PARITY) {
      finding.detail("Expected is what " + check.expected().path() + " stores.");
    } else if (check.kind() == SymptomKind.SOURCE) {
      String column = first.symptom().first().column();
      finding.detail(
          "Expected is what the producer said. If the difference is meant, add .derives(\""
              + first.symptom().first().table()
              + (column.isEmpty() ? "" : "\", \"" + column)
              + "\").");
    } else if (check.kind() == SymptomKind.FAULT) {
      new DisturbanceHarm(runs, check)
          .passing()
          .map(harm -> "That is the state right after the run at " + time(harm.time(), runs))
          .ifPresent(state -> finding.detail(state + ". A later run repairs it."));
    } else if (check.kind() == SymptomKind.LATENESS) {
      finding.detail("That is the smallest delay found to do this in this history.");
      if (runs.judge(check.expected())
          .sidesWithExpected(first.symptom().first(), runs.judge(check.actual()))
          .equals(Optional.of(false))) {
        finding.detail(
            "The producer agrees with the late run, so it is the prompt one that is wrong.");
      }
    } else if (check.kind() == SymptomKind.NONDETERMINISM) {
      finding.detail(
          "The other finders skip it. Take time from the world's clock and chance from a seed, keep"
              + " no static state, or ignore(...) the column.");
    }
    return finding;
  }

  private static String describe(ServedPage page) {
    return "After %s it had %s of %s, and never asked for %s."
        .formatted(
            Payloads.describe(page.request()),
            page.to(),
            count(page.all().size(), "item"),
            page.next());
  }

  /** Shows the key and the value as the producer sent them. */
  private static void addClaim(
      Finding.Builder finding, HistoryRuns runs, Symptom symptom, Claim claim) {
    TableMismatch mismatch = symptom.first();
    String table = mismatch.table();
    RunConditions run = symptom.check().actual();
    Statement said = claim.statement();
    List<String> key = runs.integration.comparison().keyValues(table, mismatch.item().row());
    Set<String> shown = new LinkedHashSet<>();
    said.values().keySet().stream()
        .filter(property -> key.contains(said.value(property)))
        .limit(key.size())
        .forEach(shown::add);
    // With no property to point at, all that it said is of interest.
    if (shown.contains(claim.property())) {
      said.values().keySet().stream().limit(VALUES_SHOWN).forEach(shown::add);
    }
    boolean isSaid = said.values().containsKey(claim.property());
    if (isSaid) {
      shown.add(claim.property());
    }
    boolean neverFetched =
        !runs.judge(run).wasToldOf(table, mismatch.item(), claim)
            && !runs.wasRemoved(run, mismatch)
            && SymptomCauses.missedTheChange(runs, symptom);
    finding.excerpt(
        ("The producer said at " + time(said.entry().time(), runs) + ", in " + said.carrier())
            + (isSaid ? "" : ", without " + claim.property())
            + (neverFetched ? ". " + run.path() + " never fetched this" : ""),
        shown.stream()
            .map(property -> JsonText.compact(property) + ":" + quoteIfShort(said.json(property)))
            .collect(Collectors.joining(",", "{", "}")));
  }

  private static void addStruckRequests(Finding.Builder finding, RunOutcome run) {
    run.source().entries().stream()
        .filter(Entry.Note.class::isInstance)
        .map(note -> ((Entry.Note) note).text() + ".")
        .filter(text -> text.startsWith("Fault "))
        .distinct()
        .limit(2)
        .forEach(finding::detail);
  }

  private static Finding.Builder incidents(SymptomExample first) {
    List<RunIncident> all = first.symptom().incidents();
    RunIncident incident = all.get(0);
    Finding.Builder finding =
        Finding.builder(incident.kind().toString(), FindingTitle.fit(incident.title()))
            .count(all.size())
            .mentions(incident.rows())
            .detail(
                "At "
                    + time(incident.time(), first.runs())
                    + (" on " + first.symptom().check().actual())
                    + (incident.moment() == RunIncident.Moment.ON_REPEATING
                        ? " the second time"
                        : "")
                    + (": " + incident.account()));
    String lead = incident.messages().size() > 1 ? "Perhaps while handling " : "While handling ";
    for (Entry.Message message : incident.messages()) {
      finding.detail(lead + (message.label() + " " + quoteIfShort(message.body())).strip());
    }
    if (!LineFinder.addTo(finding, first) && incident.origin() != null) {
      finding.origin(incident.origin());
    }
    return finding;
  }

  private static Optional<Origin> lastWriter(
      RunOutcome outcome, TableMismatch.Effect effect, ConsumerSnapshot.@Nullable KeyedRow item) {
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

  private static List<String> steps(HistoryRuns runs) {
    List<String> lines = new ArrayList<>();
    Instant time = runs.history.startOr(runs.integration.start()).toInstant();
    for (StepSequence.Step step : runs.history.steps()) {
      time = time.plus(step.gap());
      if (step.event() != null) {
        lines.add(time(time, runs) + " " + step.event());
      }
    }
    return lines;
  }

  private static String time(Instant time, HistoryRuns runs) {
    ZonedDateTime local = time.atZone(runs.integration.start().getZone());
    return local.toLocalDate() + " " + local.toLocalTime();
  }

  /** Leaves a long text out rather than cut it, as half a value would escape masking. */
  private static String quoteIfShort(String text) {
    return text.length() > LONGEST_QUOTE ? "(" + text.length() + " characters)" : text;
  }
}
