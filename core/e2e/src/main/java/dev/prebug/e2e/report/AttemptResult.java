package dev.prebug.e2e.report;

import java.time.Instant;
import java.util.List;

/**
 * One execution of a test.
 *
 * @param number its number among the test's attempts, from 1
 * @param outcome how it ended
 * @param startedAt when it began, resets included
 * @param durationMillis how long it took
 * @param problems why it failed
 * @param warnings errors logged between the previous test and this one, which fail no test
 * @param folder its evidence folder, relative to the run's
 * @param files the names of the files in that folder
 */
public record AttemptResult(
    int number,
    Outcome outcome,
    Instant startedAt,
    long durationMillis,
    List<Problem> problems,
    List<Problem> warnings,
    String folder,
    List<String> files) {

  /** Copies the lists. */
  public AttemptResult {
    problems = List.copyOf(problems);
    warnings = List.copyOf(warnings);
    files = List.copyOf(files);
  }

  /** How an attempt ended. */
  public enum Outcome {
    /** Nothing went wrong. */
    PASSED,
    /** It failed. */
    FAILED,
    /** It ran out of time, which counts as a failure. */
    TIMED_OUT,
    /** It failed as its known error foretold, which counts as a failure. */
    KNOWN_ERROR,
    /** An assumption did not hold, so it counts neither way. */
    SKIPPED
  }

  /** Whether it counts as a failure in the rate. */
  public boolean failed() {
    return outcome != Outcome.PASSED && outcome != Outcome.SKIPPED;
  }
}
