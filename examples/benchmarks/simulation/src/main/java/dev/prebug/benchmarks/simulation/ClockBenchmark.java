package dev.prebug.benchmarks.simulation;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MINUTES;

import dev.prebug.clock.VirtualClock;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import org.jmock.lib.concurrent.DeterministicScheduler;

/** A virtual year of a job that runs every minute. */
final class ClockBenchmark {
  private static final int MINUTES_A_YEAR = 365 * 24 * 60;

  private ClockBenchmark() {}

  public static void main(String[] args) {
    double[] millis = Measure.medians(30, 31, ClockBenchmark::prebug, ClockBenchmark::jmock);
    Measure.compare("A year of a job every minute", millis[0], "jMock", millis[1], 1);
  }

  private static double prebug() {
    var clock = VirtualClock.at(ZonedDateTime.parse("2026-01-01T00:00Z"));
    return year(clock, () -> clock.advance(Duration.ofDays(365)));
  }

  private static double jmock() {
    var scheduler = new DeterministicScheduler();
    return year(scheduler, () -> scheduler.tick(365, DAYS));
  }

  private static double year(ScheduledExecutorService executor, Runnable advance) {
    int[] runs = {0};
    Future<?> job = executor.scheduleAtFixedRate(() -> runs[0]++, 1, 1, MINUTES);
    double millis = Measure.millis(advance);
    job.cancel(false);
    if (runs[0] != MINUTES_A_YEAR) {
      throw new IllegalStateException("The job ran " + runs[0] + " times");
    }
    return millis;
  }
}
