package dev.prebug.core.explore;

import dev.prebug.core.explore.Choices.Pick;
import dev.prebug.core.explore.Generator.Move;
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
final class Shrinker {
  private static final int MOST_ATTEMPTS = 1000;
  private static final Comparator<List<Move>> SIMPLER =
      Comparator.<List<Move>>comparingInt(List::size)
          .thenComparing(plan -> plan.stream().map(Move::gap).reduce(Duration.ZERO, Duration::plus))
          .thenComparingLong(
              plan -> plan.stream().flatMap(m -> m.picks().stream()).mapToLong(Pick::index).sum());

  private final BooleanSupplier outOfTime;
  private final Set<List<Move>> tried = new HashSet<>();
  private List<Move> moves;
  private Trial trial;
  private Symptom symptom;
  private boolean gaveUp;

  Shrinker(Trial trial, List<Move> moves, Symptom symptom, BooleanSupplier outOfTime) {
    this.trial = trial;
    this.moves = moves;
    this.symptom = symptom;
    this.outOfTime = outOfTime;
  }

  Trial trial() {
    return trial;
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
      shortenWaits();
      simplifyChoices();
    } while (!before.equals(moves));
  }

  private void removeSteps() {
    for (int size = moves.size(); size > 0; size = size > 3 ? size / 2 : size - 1) {
      for (int from = moves.size() - size; from >= 0; from -= size > 2 ? size : 1) {
        if (from + size <= moves.size() && !attemptMoved(without(from, size, false))) {
          attempt(without(from, size, true));
        }
      }
    }
  }

  /** The steps that remain either move up in time or keep their times. Either can matter. */
  private List<Move> without(int from, int size, boolean keepTimes) {
    List<Move> rest = new ArrayList<>(moves);
    List<Move> removed = rest.subList(from, from + size);
    Duration freed = removed.stream().map(Move::gap).reduce(Duration.ZERO, Duration::plus);
    removed.clear();
    if (keepTimes && from < rest.size()) {
      rest.set(from, rest.get(from).withGap(rest.get(from).gap().plus(freed)));
    }
    return rest;
  }

  private void shortenWaits() {
    for (int i = 0; i < moves.size(); i++) {
      Move move = moves.get(i);
      List<Duration> shorter = new ArrayList<>(Delays.upTo(move.gap()));
      shorter.add(0, Duration.ZERO);
      for (Duration gap : shorter) {
        if (attemptMoved(with(i, move.withGap(gap)))) {
          break;
        }
      }
    }
  }

  private void simplifyChoices() {
    // Steps that meet in one entity must move to the first one together.
    for (Object option : options()) {
      attempt(mapPicks(moves, pick -> option.equals(pick.option()) ? Pick.FIRST : pick));
    }
    // So must dates that are next to each other.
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
    Generator generator = Generator.repeating(candidate);
    boolean repeats = symptom.probe().kind() == Kind.IDEMPOTENCE;
    Trial next = Trial.generated(trial.integration, generator, new Run.Options(1, repeats, false));
    Optional<Symptom> same =
        SIMPLER.compare(generator.moves(), moves) < 0
            ? next.find(symptom.key(), symptom.probe())
            : Optional.empty();
    if (same.isPresent()) {
      moves = generator.moves();
      trial = next;
      symptom = same.get();
    }
    return same.isPresent();
  }
}
