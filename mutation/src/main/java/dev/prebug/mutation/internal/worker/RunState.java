package dev.prebug.mutation.internal.worker;

import dev.prebug.mutation.internal.protocol.WorkerMessages.Activation;
import dev.prebug.mutation.internal.protocol.WorkerMessages.LoopLimit;
import dev.prebug.mutation.internal.protocol.WorkerMessages.SwitchableCode;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestEnding;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestFailure;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One run of some tests: what is switched on, and what has come of it. The counters are not atomic:
 * threads that race lose a few steps, and every loop is spared a locked write.
 */
final class RunState {
  private static final int STEPS_BETWEEN_CHECKS = 1 << 17;

  /** From so many turns on, a loop is likely endless, and gets a quarter of the patience. */
  private static final long MANY_STEPS = 20_000_000;

  /** How many times its normal turns a test may always take. */
  private static final int STEPS_FACTOR = 20;

  private static final int MOST_LOOPS = 8;

  final SwitchableCode code;
  final Activation activation;
  final boolean[] on;

  /** Set while the baseline is recorded. */
  @Nullable ProbeCounts counts;

  /** Set while a survivor of Java is explained. */
  @Nullable CallTrace trace;

  /** Set while a survivor of scripts is explained. */
  @Nullable TableDifference tables;

  /** The thread in which JUnit runs. */
  @Nullable Thread testThread;

  boolean tookEffect;

  /** Whether a mutant has left its mark on the shared classes for good. */
  boolean affectedInitialiser;

  long steps;

  private final LoopLimit limit;
  private long allowedSteps;
  private long nextCheck;
  private @Nullable Duration timeAtLimit;
  private volatile @Nullable TestFailure stop;

  RunState(SwitchableCode code, Activation activation, LoopLimit limit) {
    this.code = code;
    this.activation = activation;
    this.limit = limit;
    allowSteps(0);
    int highest = activation.mutants().isEmpty() ? -1 : Collections.max(activation.mutants());
    on = new boolean[highest + 1];
    activation.mutants().forEach(mutant -> on[mutant] = true);
  }

  static RunState idle() {
    return idle(new SwitchableCode(Map.of(), Map.of(), List.of(), 0, Set.of()));
  }

  static RunState idle(SwitchableCode code) {
    return new RunState(code, new Activation(Set.of(), Map.of(), false), LoopLimit.NONE);
  }

  /** Returns the code to load for a class or script, or null if it is not under mutation. */
  byte @Nullable [] codeOf(String key) {
    byte[] patched = activation.patch().get(key);
    if (patched != null) {
      tookEffect = true;
      return patched;
    }
    return (counts == null || code.scripts().isEmpty() ? code.switchable() : code.probed())
        .get(key);
  }

  boolean isOn(boolean differs, int mutant) {
    ProbeCounts recording = counts;
    if (recording != null) {
      recording.pass(mutant, differs);
      return false;
    }
    if (mutant >= on.length || !on[mutant]) {
      return false;
    }
    tookEffect |= differs;
    affectedInitialiser |= differs && StaticState.isInitialising();
    return true;
  }

  /** Of several mutants, leaves only these on. One alone is always on. */
  void keepOn(IntPredicate mutants) {
    if (activation.mutants().size() > 1) {
      activation.mutants().forEach(mutant -> on[mutant] = mutants.test(mutant));
    }
  }

  /** Gives what runs from now on turns and patience of its own. */
  void allowSteps(long normalSteps) {
    allowedSteps = steps + limit.steps() + STEPS_FACTOR * normalSteps;
    nextCheck = allowedSteps;
    timeAtLimit = null;
  }

  boolean mayStep() {
    return ++steps <= nextCheck || hasPatience();
  }

  private boolean hasPatience() {
    boolean isTest = Thread.currentThread().equals(testThread);
    Duration patience = isTest ? limit.patience() : limit.inBackground();
    if (stop == null && !patience.isZero()) {
      Duration now = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
      timeAtLimit = Objects.requireNonNullElse(timeAtLimit, now);
      Duration allowed = patience.dividedBy(isTest && steps - allowedSteps > MANY_STEPS ? 4 : 1);
      if (now.minus(timeAtLimit).compareTo(allowed) < 0) {
        nextCheck = steps + STEPS_BETWEEN_CHECKS;
        return true;
      }
    }
    stop(TestEnding.LOOPED, "was stopped in a loop that took too many steps");
    return false;
  }

  /** Notes why a test was stopped, since the code may swallow what is thrown at it. */
  void stop(TestEnding ending, String detail) {
    if (stop == null) {
      stop = new TestFailure("", ending, detail);
    }
  }

  /** Tells whether the run has cost so many turns that no further test should risk more. */
  boolean hasLoopedLong() {
    return steps / MOST_LOOPS > limit.steps();
  }

  boolean isStopped() {
    return stop != null;
  }

  /** Returns why the test that has just ended was stopped. */
  @Nullable TestFailure takeStop() {
    TestFailure taken = stop;
    stop = null;
    return taken;
  }
}
