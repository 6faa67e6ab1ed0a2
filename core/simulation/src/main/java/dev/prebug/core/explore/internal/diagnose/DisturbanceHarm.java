package dev.prebug.core.explore.internal.diagnose;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.prebug.core.bus.Fault;
import dev.prebug.core.explore.internal.model.Circumstance;
import dev.prebug.core.explore.internal.model.ConsumerSnapshot;
import dev.prebug.core.explore.internal.model.ConsumerSnapshot.KeyedRow;
import dev.prebug.core.explore.internal.model.RecordValues;
import dev.prebug.core.explore.internal.model.StepSequence;
import dev.prebug.core.explore.internal.model.SymptomKind;
import dev.prebug.core.explore.internal.model.SyncPath;
import dev.prebug.core.explore.internal.model.TableMismatch;
import dev.prebug.core.explore.internal.run.RunConditions;
import dev.prebug.core.explore.internal.run.RunOutcome;
import dev.prebug.core.explore.internal.run.RunOutcome.PassingState;
import dev.prebug.core.journal.Entry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the harm that faults or other paths do to a run: at its end, or right after a fault. */
final class DisturbanceHarm {
  private final HistoryRuns runs;
  private final OutcomeCheck check;

  /** Harm that a later run repairs, and the number of states up to the one that shows it. */
  record Passing(int states, Instant time, List<TableMismatch> mismatches) {}

  DisturbanceHarm(HistoryRuns runs, OutcomeCheck check) {
    this.runs = runs;
    this.check = check;
  }

  List<TableMismatch> mismatches(ConsumerSnapshot expected, ConsumerSnapshot actual) {
    List<TableMismatch> lasting = lasting(expected, actual);
    return lasting.isEmpty() ? firstPassing().map(Passing::mismatches).orElse(List.of()) : lasting;
  }

  /** Returns the harm that the check reports, if the run does not end with it. */
  Optional<Passing> passing() {
    ConsumerSnapshot expected = runs.outcome(check.expected()).settled();
    ConsumerSnapshot actual = runs.outcome(check.actual()).settled();
    return expected != null && actual != null && lasting(expected, actual).isEmpty()
        ? firstPassing()
        : Optional.empty();
  }

  private List<TableMismatch> lasting(ConsumerSnapshot expected, ConsumerSnapshot actual) {
    // What a leaver's row holds depends on when the consumer last saw it, which is no harm.
    boolean eitherSide = !runs.history.faults().contains(Fault.DROP);
    List<TableMismatch> all =
        runs
            .integration
            .comparison()
            .forParity(expected.mismatchesIn(actual), expected, eitherSide)
            .stream()
            .filter(each -> each.isOfARowInUse() && !isKeptLeaver(each))
            .toList();
    if (all.isEmpty() || isKeptAsDeadLetter()) {
      return List.of();
    }
    Set<TableMismatch.Place> known = wrongAnyway();
    // Beside other paths, a row that one of them gets wrong may be wrong in any column.
    Set<List<String>> rows =
        known.stream()
            .filter(place -> check.actual().together() || place.column().isEmpty())
            .map(place -> List.of(place.table(), place.row()))
            .collect(toSet());
    return all.stream()
        .filter(each -> !known.contains(each.place()) && !rows.contains(rowOf(each)))
        .toList();
  }

  /**
   * Whether a sync saw a short-lived entity is chance, and it may leave that row to another path.
   */
  private boolean isKeptLeaver(TableMismatch mismatch) {
    SyncPath path = check.actual().path();
    if (mismatch.actual() == null && runs.wasRemoved(check.actual(), mismatch)) {
      return true;
    }
    return runs.integration.design().neverDeactivating().contains(path.name())
        && runs.integration.paths().stream()
            .filter(other -> !other.equals(path))
            .flatMap(
                other -> Stream.ofNullable(runs.outcome(RunConditions.prompt(other)).settled()))
            .anyMatch(state -> rowsLike(mismatch, state).allMatch(KeyedRow::isInactive));
  }

  /** An outage may use up a message's deliveries. It is then kept, and not lost. */
  private boolean isKeptAsDeadLetter() {
    return check.actual().faulty()
        && runs.history.hasOutage()
        && runs.outcome(check.actual()).source().entries().stream()
            .anyMatch(
                entry ->
                    entry instanceof Entry.Message message
                        && message.event() == Entry.Message.Event.DEAD_LETTERED);
  }

  /** Where the paths disagree even when all goes well, a simpler check reports it. */
  private Set<TableMismatch.Place> wrongAnyway() {
    List<Duration> delays =
        check.actual().delay().isZero() ? List.of() : List.of(check.actual().delay());
    return OutcomeCheck.all(runs.integration, delays, StepSequence.EMPTY).stream()
        .filter(
            simpler ->
                simpler.kind() == SymptomKind.PARITY || simpler.kind() == SymptomKind.LATENESS)
        .filter(
            simpler ->
                check.actual().together() || simpler.actual().path().equals(check.actual().path()))
        .flatMap(simpler -> runs.suspects(simpler).stream())
        .flatMap(symptom -> symptom.mismatches().stream())
        .map(TableMismatch::place)
        .collect(toSet());
  }

  private Optional<Passing> firstPassing() {
    List<PassingState> states = runs.outcome(check.actual()).states();
    for (int i = 1; i < states.size(); i++) {
      if (states.get(i).disturbed()) {
        ConsumerSnapshot before = states.get(i - 1).snapshot();
        List<TableMismatch> harm =
            before.mismatchesIn(states.get(i).snapshot()).stream().filter(this::isHarm).toList();
        if (!harm.isEmpty()) {
          return Optional.of(new Passing(i + 1, states.get(i).time(), harm));
        }
      }
    }
    return Optional.empty();
  }

  /** A run that meets a fault may leave work undone, but not undo what was right. */
  private boolean isHarm(TableMismatch change) {
    KeyedRow before = change.expected();
    KeyedRow after = change.actual();
    String table = change.table();
    String column = change.column();
    if (before == null || before.isInactive() || (after != null && before.cell(column).isEmpty())) {
      return false;
    }
    String value = after == null ? "" : after.cell(column);
    boolean isBlunt = value.isEmpty() || value.equals("true") || value.equals("false");
    if (after != null
        && !isBlunt
        && (check.actual().path().takesMessages()
            || runs.judge(check.actual()).said(table, after, after.plain(column)))) {
      return false;
    }
    return !isNamedAfterTheFault(runs.keyOf(change)) && !happensWithoutFaults(change, value);
  }

  /** A run that is held up may see a change that the undisturbed one passes by. */
  private boolean isNamedAfterTheFault(List<String> key) {
    return runs.history.steps().stream()
        .map(StepSequence.Step::event)
        .dropWhile(event -> !(event instanceof Circumstance.Strike))
        .anyMatch(
            event ->
                !(event instanceof Circumstance) && RecordValues.texts(event).containsAll(key));
  }

  private boolean happensWithoutFaults(TableMismatch change, String value) {
    RunOutcome calm = runs.outcome(check.expected());
    List<Optional<KeyedRow>> rows =
        Stream.concat(
                calm.states().stream().map(PassingState::snapshot),
                Stream.ofNullable(calm.settled()))
            .map(state -> rowsLike(change, state).findFirst())
            .dropWhile(Optional::isEmpty)
            .toList();
    return rows.isEmpty()
        || rows.stream()
            .anyMatch(
                row ->
                    row.isEmpty()
                        || (change.actual() != null
                            && row.get().cell(change.column()).equals(value)));
  }

  private static List<String> rowOf(TableMismatch mismatch) {
    return List.of(mismatch.table(), mismatch.item().key());
  }

  private static Stream<KeyedRow> rowsLike(TableMismatch mismatch, ConsumerSnapshot state) {
    return requireNonNull(state.tables().get(mismatch.table())).rows().stream()
        .filter(row -> row.key().equals(mismatch.item().key()));
  }
}
