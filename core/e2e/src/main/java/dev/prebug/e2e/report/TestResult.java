package dev.prebug.e2e.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * All attempts of one test in a run.
 *
 * @param id the class and method, as {@code com.example.OrderTest#placesAnOrder}
 * @param name the name to show
 * @param knownError the reason in its known-error annotation, or empty
 * @param rerun the command that runs it again, on the same versions
 * @param attempts its attempts, in order
 */
public record TestResult(
    String id, String name, String knownError, String rerun, List<AttemptResult> attempts) {
  /** Copies the list. */
  public TestResult {
    attempts = List.copyOf(attempts);
  }

  /** What the attempts say together, the worst first. */
  public enum Status {
    /** Every attempt failed. */
    FAILED,
    /** Some attempts failed and some passed. */
    FLAKY,
    /** It is marked as a known error, but every attempt passed. */
    KNOWN_ERROR_PASSES,
    /** It failed only as its known error foretold. */
    KNOWN_ERROR,
    /** Every attempt passed. */
    PASSED,
    /** No attempt counts. */
    SKIPPED
  }

  /** What the attempts say together. */
  @JsonProperty
  public Status status() {
    FailureRate rate = failureRate();
    if (rate.attempts() == 0) {
      return Status.SKIPPED;
    }
    if (rate.failures() == 0) {
      return knownError.isEmpty() ? Status.PASSED : Status.KNOWN_ERROR_PASSES;
    }
    if (attempts.stream()
        .filter(AttemptResult::failed)
        .allMatch(a -> a.outcome() == AttemptResult.Outcome.KNOWN_ERROR)) {
      return Status.KNOWN_ERROR;
    }
    return rate.failures() == rate.attempts() ? Status.FAILED : Status.FLAKY;
  }

  /** The rate over every attempt that was not skipped, retries and time-outs included. */
  @JsonProperty
  public FailureRate failureRate() {
    return new FailureRate(
        (int) attempts.stream().filter(AttemptResult::failed).count(),
        (int) attempts.stream().filter(a -> a.outcome() != AttemptResult.Outcome.SKIPPED).count());
  }

  /**
   * For each {@linkplain Problem#label() label}, the number of attempts that had such a problem.
   */
  @JsonProperty
  public Map<String, Long> causes() {
    return attempts.stream()
        .flatMap(attempt -> attempt.problems().stream().map(Problem::label).distinct())
        .collect(Collectors.groupingBy(Function.identity(), TreeMap::new, Collectors.counting()));
  }
}
