package dev.prebug.core.explore.internal.diagnose;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.prebug.core.explore.internal.model.ConsumerSnapshot;
import dev.prebug.core.explore.internal.model.ConsumerSnapshot.KeyedRow;
import dev.prebug.core.explore.internal.model.SyncPath;
import dev.prebug.core.explore.internal.model.TableMismatch;
import dev.prebug.core.explore.internal.run.RunConditions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of two paths is wrong where they differ: by what the producer said, else by the
 * other paths, else by their order.
 */
final class PathBlame {
  private final HistoryRuns runs;
  private final OutcomeCheck check;
  private final Map<SyncPath, Set<TableMismatch.Place>> unlikeExpected = new HashMap<>();
  private final Map<SyncPath, Set<TableMismatch.Place>> unlikeActual = new HashMap<>();

  PathBlame(HistoryRuns runs, OutcomeCheck check) {
    this.runs = runs;
    this.check = check;
  }

  /** Returns the mismatches for which the check's actual path is to blame. */
  List<TableMismatch> mismatches(ConsumerSnapshot expected, ConsumerSnapshot actual) {
    // Both directions of a check judge the same list, so that each mismatch has one culprit.
    boolean forward = check.expected().path().equals(runs.integration.paths().get(0));
    RunConditions first = forward ? check.expected() : check.actual();
    RunConditions second = forward ? check.actual() : check.expected();
    ConsumerSnapshot one = forward ? expected : actual;
    ConsumerSnapshot other = forward ? actual : expected;
    // Where both are wrong, neither value is the expected one, and the source reports it.
    Set<TableMismatch.Place> bothWrong = flawedPlaces(first);
    bothWrong.retainAll(flawedPlaces(second));
    return runs.integration.comparison().forParity(one.mismatchesIn(other), one, true).stream()
        .filter(each -> !bothWrong.contains(each.place()))
        .filter(
            each ->
                !isLeftToAnother(second, each.expected()) && !isLeftToAnother(first, each.actual()))
        .filter(
            each ->
                forward
                    == runs.judge(first)
                        .sidesWithExpected(each, runs.judge(second))
                        .or(() -> isFresher(each, first, second))
                        .orElseGet(
                            () ->
                                votesFor(each, one, unlikeExpected)
                                    >= votesFor(each, other, unlikeActual)))
        .map(each -> forward ? each : each.reversed())
        .toList();
  }

  private Set<TableMismatch.Place> flawedPlaces(RunConditions run) {
    return runs.flaws(run).map(TableMismatch::place).collect(toCollection(HashSet::new));
  }

  private boolean isLeftToAnother(RunConditions run, @Nullable KeyedRow onTheOtherPath) {
    return runs.integration.design().neverDeactivating().contains(run.path().name())
        && (onTheOtherPath == null || onTheOtherPath.isInactive());
  }

  /** If only one side has followed the last command to a row, says whether that is the first. */
  private Optional<Boolean> isFresher(
      TableMismatch mismatch, RunConditions first, RunConditions second) {
    KeyedRow one = mismatch.expected();
    KeyedRow other = mismatch.actual();
    if (one == null || other == null) {
      return Optional.empty();
    }
    boolean followed = SymptomCauses.followedLastCommand(runs, first, mismatch, one);
    return followed == SymptomCauses.followedLastCommand(runs, second, mismatch, other)
        ? Optional.empty()
        : Optional.of(followed);
  }

  private long votesFor(
      TableMismatch mismatch,
      ConsumerSnapshot side,
      Map<SyncPath, Set<TableMismatch.Place>> differences) {
    TableMismatch.Place wholeRow =
        new TableMismatch.Place(mismatch.table(), "", mismatch.item().key());
    return runs.integration.paths().stream()
        .filter(
            path -> !path.equals(check.expected().path()) && !path.equals(check.actual().path()))
        .map(path -> differences.computeIfAbsent(path, unused -> placesUnlike(side, path)))
        .filter(places -> !places.contains(mismatch.place()) && !places.contains(wholeRow))
        .count();
  }

  private Set<TableMismatch.Place> placesUnlike(ConsumerSnapshot side, SyncPath third) {
    ConsumerSnapshot state = runs.outcome(RunConditions.prompt(third)).settled();
    return state == null
        ? Set.of()
        : side.mismatchesIn(state).stream().map(TableMismatch::place).collect(toSet());
  }
}
