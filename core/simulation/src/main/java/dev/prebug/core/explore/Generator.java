package dev.prebug.core.explore;

import static java.util.Objects.requireNonNull;

import dev.prebug.core.bus.Fault;
import dev.prebug.core.explore.Choices.Pick;
import dev.prebug.core.explore.Integration.Action;
import dev.prebug.core.producer.CommandRejectedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Makes up a history against a running world, from dice or from the moves of an earlier one. The
 * commands are generated anew each time, so a history stays valid when it is shrunk.
 */
final class Generator implements Script {
  private static final int TRIES_A_STEP = 50;
  private static final int FAVOUR = 6;

  private final List<Action> actions;
  private final List<Move> plan;
  private final @Nullable SplittableRandom dice;
  private final List<Move> moves = new ArrayList<>();
  private final List<Object> earlierOptions = new ArrayList<>();
  private final Map<Class<?>, String> rejections = new LinkedHashMap<>();
  private final List<History.Step> steps = new ArrayList<>();
  private Duration waited = Duration.ZERO;

  /** A wait, then a fault or an action with the choices that made its command. */
  record Move(Duration gap, @Nullable Fault fault, @Nullable Action action, List<Pick> picks) {
    Move withGap(Duration other) {
      return new Move(other, fault, action, picks);
    }

    Move withPicks(List<Pick> others) {
      return new Move(gap, fault, action, others);
    }
  }

  private Generator(List<Action> actions, List<Move> plan, @Nullable SplittableRandom dice) {
    this.actions = actions;
    this.plan = plan;
    this.dice = dice;
  }

  /** Each history meets one kind of fault, so that a finding can name it. */
  static Generator seeded(
      Integration integration, SplittableRandom dice, int steps, List<Fault> faults) {
    SplittableRandom faultDice = dice.split();
    Fault fault = faults.isEmpty() ? null : faults.get(faultDice.nextInt(faults.size()));
    int surelyAt = faultDice.nextInt(steps);
    List<Move> plan = new ArrayList<>();
    boolean inBurst = false;
    for (int i = 0; i < steps; i++) {
      Duration gap = inBurst ? Duration.ZERO : gap(dice, integration.longestGap);
      inBurst = false;
      if (fault != null && (i == surelyAt || faultDice.nextInt(5) == 0)) {
        plan.add(new Move(gap, fault, null, List.of()));
        gap = Duration.ZERO;
        // It takes two waiting messages for one to overtake the other.
        inBurst = fault == Fault.REORDER;
      }
      plan.add(new Move(gap, null, null, List.of()));
    }
    // Half the histories favour a few actions, which then meet far more often.
    List<Action> weighted = new ArrayList<>(integration.actions);
    if (dice.nextBoolean()) {
      for (Action action : integration.actions) {
        weighted.addAll(Collections.nCopies(dice.nextInt(3) == 0 ? FAVOUR : 0, action));
      }
    }
    return new Generator(weighted, plan, dice);
  }

  static Generator repeating(List<Move> moves) {
    return new Generator(List.of(), moves, null);
  }

  /** Bursts, short pauses and long ones: each finds bugs that the others miss. */
  private static Duration gap(SplittableRandom dice, Duration longest) {
    Duration unit = Delays.unitOf(longest);
    long units = longest.toSeconds() / unit.toSeconds();
    return switch (dice.nextInt(3)) {
      case 0 -> Duration.ZERO;
      case 1 -> unit.multipliedBy(1 + dice.nextLong(Math.max(1, units / 8)));
      default -> unit.multipliedBy(1 + dice.nextLong(units));
    };
  }

  @Override
  public List<Duration> gaps() {
    return plan.stream().map(Move::gap).toList();
  }

  @Override
  public void perform(int step, Stage stage) {
    Move move = plan.get(step);
    waited = waited.plus(move.gap());
    if (move.fault() != null) {
      keep(move, move.fault());
    } else if (dice == null) {
      attempt(requireNonNull(move.action()), move.picks(), stage);
    } else {
      int tries = 0;
      while (tries < TRIES_A_STEP
          && !attempt(actions.get(dice.nextInt(actions.size())), List.of(), stage)) {
        tries++;
      }
    }
  }

  List<Move> moves() {
    return List.copyOf(moves);
  }

  /** Returns what has happened, with the time of the steps that were skipped. */
  History history() {
    return new History(steps).after(waited);
  }

  /** Returns the producer's last reason for rejecting each type of command. */
  Map<Class<?>, String> rejections() {
    return rejections;
  }

  private boolean attempt(Action action, List<Pick> picks, Stage stage) {
    Choices choices = new Choices(stage.today(), dice, picks, earlierOptions);
    stage.begin("the generator of " + action.type().getSimpleName());
    Record command;
    try {
      command =
          (Record)
              requireNonNull(
                  action.generator().apply(stage.world(), choices),
                  "It returned null. To skip an action, call Choices.assume(false)");
    } catch (Choices.Unsuitable e) {
      return false;
    } catch (RuntimeException | Error e) {
      moves.add(new Move(waited, null, action, choices.made()));
      throw e;
    }
    Duration gap = waited;
    keep(new Move(gap, null, action, choices.made()), command);
    try {
      stage.apply(command);
    } catch (CommandRejectedException e) {
      moves.remove(moves.size() - 1);
      steps.remove(steps.size() - 1);
      waited = gap;
      rejections.put(action.type(), String.valueOf(e.getMessage()));
      return false;
    }
    choices.made().stream().map(Pick::option).filter(Objects::nonNull).forEach(earlierOptions::add);
    return true;
  }

  private void keep(Move move, Object event) {
    moves.add(move.withGap(waited));
    steps.add(new History.Step(waited, event));
    waited = Duration.ZERO;
  }
}
