package dev.prebug.benchmarks.simulation;

import dev.prebug.core.explore.Finders;
import dev.prebug.core.explore.Findings;
import dev.prebug.examples.hrsync.BugHunt;
import dev.prebug.examples.hrsync.HrSync;
import dev.prebug.examples.hrsync.Scripts;
import java.util.Locale;

/**
 * How many ten-step histories of hr-sync the explorer checks in a second. Each runs in three fresh
 * worlds (events, late events, full sync) with every check on, and no history is run twice.
 */
public final class HistoriesBenchmark {
  private static final int HISTORIES_A_ROUND = 200;
  private static final int WARM_UP_ROUNDS = 7;
  private static final int TARGET = 100;

  private final Finders finders =
      Finders.on(BugHunt.of(Scripts.CORRECTED, HrSync.everyone()))
          .steps(10)
          .histories(HISTORIES_A_ROUND)
          .progress(progress -> {});
  private long nextSeed;

  private HistoriesBenchmark() {}

  /** Takes no arguments. */
  public static void main(String[] args) {
    HistoriesBenchmark benchmark = new HistoriesBenchmark();
    int cores = Runtime.getRuntime().availableProcessors();
    // On one thread, which leaves a core to the JIT compiler.
    for (int round = 0; round < WARM_UP_ROUNDS; round++) {
      benchmark.rate(1);
    }
    double[] rates = Measure.medians(0, 3, () -> benchmark.rate(1), () -> benchmark.rate(cores));
    print("1 thread", rates[0]);
    print(cores + " threads", rates[1]);
  }

  private double rate(int threads) {
    nextSeed += HISTORIES_A_ROUND;
    double millis =
        Measure.millis(
            () -> {
              Findings findings = finders.seed(nextSeed).threads(threads).explore();
              if (!findings.list().isEmpty()) {
                throw new IllegalStateException(findings.toString());
              }
            });
    return HISTORIES_A_ROUND * 1000 / millis;
  }

  private static void print(String threads, double rate) {
    System.out.printf(
        Locale.ROOT,
        "%-42s %9.0f /s | target %d or more: %s%n",
        "Ten-step hr-sync histories, " + threads,
        rate,
        TARGET,
        rate >= TARGET ? "met" : "MISSED");
  }
}
