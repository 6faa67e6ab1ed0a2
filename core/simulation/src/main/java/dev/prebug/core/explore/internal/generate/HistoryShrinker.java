package dev.prebug.core.explore.internal.generate;

import dev.prebug.core.explore.internal.diagnose.HistoryRuns;
import dev.prebug.core.explore.internal.diagnose.Symptom;
import dev.prebug.core.explore.internal.model.ChoiceMaker.Pick;
import dev.prebug.core.explore.internal.model.Circumstance;
import dev.prebug.core.explore.internal.model.RoundDelays;
import dev.prebug.core.explore.internal.model.SymptomKind;
import dev.prebug.core.explore.internal.run.RunOptions;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/** Cuts a failing history down until no step can go, and no wait or choice can be smaller. */
final class HistoryShrinker {
  private static final int MOST_ATTEMPTS = 1000;
  private static final Comparator<List<Move>> SIMPLER =
      Comparator.<List<Move>>comparingInt(List::size)
          .thenComparingInt(plan -> plan.stream().mapToInt(HistoryShrinker::oddities).sum())
          .thenComparing(HistoryShrinker::totalWait)
          .thenComparingLong(
              plan -> plan.stream().flatMap(m -> m.picks().stream()).mapToLong(Pick::index).sum());

  private final BooleanSupplier outOfTime;
  private final Set<List<Move>> tried = new HashSet<>();
  private List<Move> moves;
  private HistoryRuns runs;
  private Symptom symptom;
  private boolean gaveUp;

  HistoryShrinker(HistoryRuns runs, List<Move> moves, Symptom symptom, BooleanSupplier outOfTime) {
    this.runs = runs;
    this.moves = moves;
    this.symptom = symptom;
    this.outOfTime = outOfTime;
  }

  HistoryRuns runs() {
    return runs;
  }

  Symptom symptom() {
    return symptom;
  }

  List<Move> moves() {
    return moves;
  }

  boolean gaveUp() {
    return gaveUp;
  }

  void shrink() {
    List<Move> before;
    do {
      before = moves;
      removeSteps();
      removeOddities();
      shortenWaits();
      simplifyChoices();
    } while (!before.equals(moves));
  }

  private void removeSteps() {
    for (int size = moves.size(); size > 0; size = size > 3 ? size / 2 : size - 1) {
      for (int from = moves.size() - size; from >= 0; from -= size > 2 ? size : 1) {
        if (from + size <= moves.size() && !attemptMoved(without(from, size))) {
          attempt(withoutButKeepingTimes(from, size));
        }
      }
    }
  }

  /** Removes steps and their waits, so that the later steps happen earlier. */
  private List<Move> without(int from, int size) {
    List<Move> rest = new ArrayList<>(moves);
    rest.subList(from, from + size).clear();
    return rest;
  }

  /** Removes steps, and lets the later steps keep their times. */
  private List<Move> withoutButKeepingTimes(int from, int size) {
    List<Move> rest = without(from, size);
    if (from < rest.size()) {
      rest.set(from, rest.get(from).withGap(totalWait(moves.subList(from, from + size + 1))));
    }
    return rest;
  }

  private static Duration totalWait(List<Move> plan) {
    return plan.stream().map(Move::gap).reduce(Duration.ZERO, Duration::plus);
  }

  private static int oddities(Move move) {
    return move.variations().size()
        + (move.circumstance() instanceof Circumstance.Strike strike ? strike.times() - 1 : 0);
  }

  private void removeOddities() {
    for (int i = 0; i < moves.size(); i++) {
      Move move = moves.get(i);
      if (move.circumstance() instanceof Circumstance.Strike strike) {
        attempt(
            with(
                i, Move.of(move.gap(), new Circumstance.Strike(strike.fault(), strike.skip(), 1))));
      }
      for (Variation variation : move.variations()) {
        if (i < moves.size()) {
          Move now = moves.get(i);
          List<Variation> rest =
              now.variations().stream().filter(other -> !other.equals(variation)).toList();
          attempt(with(i, now.withVariations(rest)));
        }
      }
    }
  }

  private void shortenWaits() {
    for (int i = 0; i < moves.size(); i++) {
      Move move = moves.get(i);
      List<Duration> shorter = new ArrayList<>(RoundDelays.upTo(move.gap()));
      shorter.add(0, Duration.ZERO);
      for (Duration gap : shorter) {
        if (attemptMoved(with(i, move.withGap(gap)))) {
          break;
        }
      }
    }
  }

  private void simplifyChoices() {
    // Steps that picked the same option must all change to the first option at once.
    for (Object option : options()) {
      attempt(mapPicks(moves, pick -> option.equals(pick.option()) ? Pick.FIRST : pick));
    }
    // Dates also move together, so that neighbouring dates stay neighbours.
    attempt(
        mapPicks(
            moves, pick -> isDate(pick) ? new Pick(Math.max(0, pick.index() - 1), null) : pick));
    for (int i = 0; i < moves.size(); i++) {
      for (int j = 0; i < moves.size() && j < moves.get(i).picks().size(); j++) {
        lower(i, j);
      }
    }
  }

  private void lower(int step, int choice) {
    Move move = moves.get(step);
    long index = move.picks().get(choice).index();
    LongStream nearer = LongStream.iterate(index / 2, cut -> cut > 0, cut -> cut / 2);
    for (long lower :
        LongStream.concat(LongStream.of(0), nearer.map(cut -> index - cut)).toArray()) {
      List<Pick> picks = new ArrayList<>(move.picks());
      picks.set(choice, new Pick(lower, null));
      if (attempt(with(step, move.withPicks(picks)))) {
        return;
      }
    }
  }

  private List<Object> options() {
    return moves.stream()
        .flatMap(move -> move.picks().stream())
        .map(Pick::option)
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  private static List<Move> mapPicks(List<Move> plan, UnaryOperator<Pick> change) {
    return plan.stream()
        .map(move -> move.withPicks(move.picks().stream().map(change).toList()))
        .toList();
  }

  private static boolean isDate(Pick pick) {
    return pick.option() instanceof LocalDate;
  }

  /** When steps move in time, their dates either move with them or stay. Either can matter. */
  private boolean attemptMoved(List<Move> candidate) {
    return attempt(mapPicks(candidate, pick -> isDate(pick) ? new Pick(pick.index(), null) : pick))
        || attempt(candidate);
  }

  private List<Move> with(int step, Move move) {
    List<Move> changed = new ArrayList<>(moves);
    changed.set(step, move);
    return changed;
  }

  private boolean attempt(List<Move> candidate) {
    if (SIMPLER.compare(candidate, moves) >= 0 || !tried.add(candidate)) {
      return false;
    }
    gaveUp = gaveUp || tried.size() > MOST_ATTEMPTS || outOfTime.getAsBoolean();
    if (gaveUp) {
      return false;
    }
    HistoryGenerator generator = HistoryGenerator.repeating(candidate);
    boolean repeats = symptom.check().kind() == SymptomKind.IDEMPOTENCE;
    HistoryRuns next =
        generator.run(runs.integration, RunOptions.standard().withSecondDelivery(repeats));
    Optional<Symptom> same =
        SIMPLER.compare(generator.moves(), moves) < 0
            ? next.find(symptom.key(), symptom.check())
            : Optional.empty();
    if (same.isPresent()) {
      moves = generator.moves();
      runs = next;
      symptom = same.get();
    }
    return same.isPresent();
  }
}
