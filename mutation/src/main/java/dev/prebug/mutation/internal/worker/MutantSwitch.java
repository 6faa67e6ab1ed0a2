package dev.prebug.mutation.internal.worker;

import java.util.Arrays;

/**
 * What switchable code calls. Bytecode and a service-loaded interceptor can only find the current
 * run through a static field, which is set in a worker and never in the user's JVM.
 */
public final class MutantSwitch {
  private static final Current CURRENT = new Current();

  private static final int SLOTS = 1 << 12;

  /**
   * By the low bits of a probe, whether the current run may care about it. All other code then pays
   * one read for each switch, in a method that is short enough to be inlined.
   */
  private static final boolean[] WATCHED = new boolean[SLOTS];

  private static final class Current {
    volatile RunState run = RunState.idle();
  }

  private MutantSwitch() {}

  static RunState current() {
    return CURRENT.run;
  }

  static void begin(RunState run) {
    Arrays.fill(WATCHED, run.counts != null);
    run.activation.mutants().forEach(mutant -> WATCHED[mutant % SLOTS] = true);
    CURRENT.run = run;
  }

  /** Tells whether a mutant is on, given whether it would make a difference this time. */
  public static boolean isOn(boolean differs, int mutant) {
    return WATCHED[mutant & (SLOTS - 1)] && CURRENT.run.isOn(differs, mutant);
  }

  /** Notes the operands of a comparison. */
  public static void compares(double left, double right, int probe) {
    ProbeCounts counts = CURRENT.run.counts;
    if (counts != null) {
      counts.compare(probe, left, right);
    }
  }

  /** Counts a turn of a Java loop, and throws from the first one too many on. */
  public static void step() {
    if (!CURRENT.run.mayStep()) {
      throw new Stopped("The mutant took too many steps.");
    }
  }

  /** An Error, so that code which catches Exception does not carry on. */
  static final class Stopped extends Error {
    private static final long serialVersionUID = 1L;

    Stopped(String message) {
      super(message, null, false, false);
    }
  }
}
