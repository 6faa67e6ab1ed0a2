package dev.prebug.e2e;

import dev.prebug.e2e.report.Comparison;
import dev.prebug.e2e.report.FailureRate;

/** AssertJ entry points for the results of end-to-end runs. */
public final class E2eAssertions {
  private E2eAssertions() {}

  /** Starts an assertion on a failure rate. */
  public static FailureRateAssert assertThat(FailureRate rate) {
    return new FailureRateAssert(rate);
  }

  /** Starts an assertion on the comparison of two runs. */
  public static ComparisonAssert assertThat(Comparison comparison) {
    return new ComparisonAssert(comparison);
  }
}
