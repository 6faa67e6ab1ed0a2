package dev.prebug.mutation.internal.run;

import dev.prebug.mutation.internal.protocol.WorkerMessages.Activation;
import dev.prebug.mutation.internal.protocol.WorkerMessages.ExternalWrites;
import dev.prebug.mutation.internal.protocol.WorkerMessages.LoopLimit;
import dev.prebug.mutation.internal.protocol.WorkerMessages.StopAt;
import dev.prebug.mutation.internal.protocol.WorkerMessages.Trial;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TrialOutcome;
import dev.prebug.mutation.internal.run.Baseline.BaselineTest;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;

/** Has a worker run some tests, within limits that follow from their normal cost. */
record TrialSender(
    RestartingWorker worker, boolean isScripts, Duration patience, Duration startUp) {
  private static final long TURNS = 100_000;

  /** How a run treats loops, failures and the other workers. */
  enum Manner {
    /** Stops a loop as soon as it is suspect, which proves nothing yet. */
    QUICK,
    /** Gives a loop all its time. */
    PATIENT,
    /** The same, while no other worker runs a test. */
    ALONE,
    /** Like QUICK, but goes on after a failure. */
    EVERY_TEST
  }

  TrialOutcome run(List<BaselineTest> tests, Activation activation, Manner manner)
      throws InterruptedException {
    LoopLimit limit =
        switch (manner) {
          // A turn of a script's loop costs about a hundred times as much as one of Java.
          case QUICK, EVERY_TEST -> new LoopLimit(isScripts ? 200 : TURNS, Duration.ZERO);
          // A script is stopped by the sandbox, as in the project's own run.
          case PATIENT, ALONE -> isScripts ? LoopLimit.NONE : new LoopLimit(TURNS, patience);
        };
    return run(tests, activation, limit, manner);
  }

  /** Runs tests, and stops a loop after so many extra turns. */
  TrialOutcome runCounted(List<BaselineTest> tests, Activation activation, long turns)
      throws InterruptedException {
    return run(
        tests,
        activation,
        new LoopLimit(turns, Duration.ZERO, isScripts ? Duration.ZERO : patience),
        Manner.PATIENT);
  }

  private TrialOutcome run(
      List<BaselineTest> tests, Activation activation, LoopLimit limit, Manner manner)
      throws InterruptedException {
    List<String> ids = tests.stream().map(test -> test.unit().id()).toList();
    StopAt stopAt =
        switch (manner) {
          case QUICK -> StopAt.FIRST_BUT_LOOPS;
          case PATIENT, ALONE -> StopAt.FIRST;
          case EVERY_TEST -> StopAt.NONE;
        };
    return (TrialOutcome) ask(new Trial(ids, activation, limit, stopAt), tests, manner);
  }

  TrialOutcome runInNewJvm(List<BaselineTest> suite, Activation activation)
      throws InterruptedException {
    worker.stop();
    try {
      return run(
          suite, activation, writes(suite, ExternalWrites.UNKNOWN) ? Manner.ALONE : Manner.PATIENT);
    } finally {
      worker.stop();
    }
  }

  /** Sends a request that runs these tests. */
  Object ask(Serializable request, List<BaselineTest> tests, Manner manner)
      throws InterruptedException {
    Duration normal =
        Duration.ofMillis(tests.stream().mapToLong(test -> test.record().millis()).sum());
    TimeLimits limits = TimeLimits.after(normal, patience.plus(startUp));
    limits = isScripts ? limits.forScripts() : limits;
    return manner == Manner.ALONE || writes(tests, ExternalWrites.SOME)
        ? worker.askExclusively(request, limits)
        : worker.ask(request, limits);
  }

  static boolean writes(List<BaselineTest> tests, ExternalWrites kind) {
    return tests.stream().anyMatch(test -> test.record().writes() == kind);
  }
}
