package dev.prebug.core.explore.internal.diagnose;

import dev.prebug.core.explore.internal.model.ConsumerSnapshot;
import dev.prebug.core.explore.internal.model.RecordValues;
import dev.prebug.core.explore.internal.model.SymptomKind;
import dev.prebug.core.explore.internal.model.TableMismatch;
import dev.prebug.core.explore.internal.run.RunConditions;
import dev.prebug.core.explore.internal.source.Claim;
import dev.prebug.core.explore.internal.source.SourceJudge;
import dev.prebug.core.producer.internal.PageMonitor;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Names what lies behind a symptom, so that symptoms with a cause in common make one finding. */
final class SymptomCauses {
  private SymptomCauses() {}

  static Set<String> of(SymptomExample example) {
    HistoryRuns runs = example.runs();
    Symptom symptom = example.symptom();
    RunConditions run = symptom.check().actual();
    Set<String> causes = new HashSet<>();
    if (example.kind() == SymptomKind.INVARIANT || example.kind() == SymptomKind.NONDETERMINISM) {
      return causes;
    }
    if (run.faulty()) {
      causes.add("meets " + runs.faultClasses() + run.path().takesMessages());
    }
    if (example.kind() == SymptomKind.INTERFERENCE) {
      causes.add("together");
    }
    if (unreadPage(runs, symptom).isPresent()) {
      causes.add("pages");
    }
    if (example.kind() == SymptomKind.DEAD_LETTER
        || (!run.together() && missedTheChange(runs, symptom))) {
      causes.add(run.path() + " misses changes");
    }

    example.awkwardness().stream()
        .map(words -> words.replaceFirst(" (in|on) [\\w-]+$", ""))
        .forEach(causes::add);
    if (!runs.history.actions().isEmpty() && example.kind() != SymptomKind.LATENESS) {
      symptom.rows().forEach(row -> causes.add(runs.history + row));
    }
    return causes;
  }

  /**
   * Returns a page after which the path stopped, if the rows that went wrong were not on one it
   * read.
   */
  static Optional<PageMonitor.ServedPage> unreadPage(HistoryRuns runs, Symptom symptom) {
    RunConditions run = symptom.check().actual();
    if (run.faulty() || symptom.mismatches().isEmpty()) {
      return Optional.empty();
    }
    TableMismatch first = symptom.first();
    List<String> key = runs.keyOf(first);
    List<PageMonitor.ServedPage> pages = runs.outcome(run).source().unreadAfter();
    return pages.stream()
        .filter(
            page -> first.column().isEmpty() || RecordValues.texts(page.rest()).containsAll(key))
        .findFirst();
  }

  /** Returns the last thing that the producer said about a mismatch, in either run of a check. */
  static Optional<Claim> claimOn(HistoryRuns runs, OutcomeCheck check, TableMismatch mismatch) {
    Function<RunConditions, Optional<Claim>> in =
        run -> runs.judge(run).claimOn(mismatch.table(), mismatch.column(), mismatch.item());
    return SourceJudge.newer(in.apply(check.actual()), in.apply(check.expected()));
  }

  /** Whether the row is missing, or was not written after the command that changed its entity. */
  static boolean missedTheChange(HistoryRuns runs, Symptom symptom) {
    if (symptom.mismatches().isEmpty() || symptom.key().kind() == SymptomKind.IDEMPOTENCE) {
      return false;
    }
    TableMismatch first = symptom.first();
    ConsumerSnapshot.KeyedRow actual = first.actual();
    if (actual == null || isActiveLeaver(runs, symptom.check().actual(), first)) {
      return true;
    }
    return !followedLastCommand(runs, symptom.check().actual(), first, actual);
  }

  /** Whether a row has changed since the last command that names it, if any does. */
  static boolean followedLastCommand(
      HistoryRuns runs, RunConditions run, TableMismatch mismatch, ConsumerSnapshot.KeyedRow row) {
    List<Record> commands = runs.history.actions();
    List<String> key = runs.keyOf(mismatch);
    int last =
        IntStream.range(0, commands.size())
            .filter(i -> RecordValues.texts(commands.get(i)).containsAll(key))
            .max()
            .orElse(-1);
    return last < 0
        || runs.outcome(run)
            .source()
            .changedSinceCommand(mismatch.table(), row.row(), commands.size() - last);
  }

  private static boolean isActiveLeaver(
      HistoryRuns runs, RunConditions run, TableMismatch mismatch) {
    ConsumerSnapshot.KeyedRow actual = mismatch.actual();
    return actual != null
        && !actual.isInactive()
        && (mismatch.expected() == null || mismatch.expected().isInactive())
        && runs.wasRemoved(run, mismatch);
  }
}
