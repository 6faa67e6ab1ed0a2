package dev.prebug.e2e;

import dev.prebug.e2e.report.FailureRate;
import org.assertj.core.api.AbstractAssert;

/** Assertions on a {@link FailureRate}. */
public final class FailureRateAssert extends AbstractAssert<FailureRateAssert, FailureRate> {
  FailureRateAssert(FailureRate actual) {
    super(actual, FailureRateAssert.class);
  }

  /**
   * Checks that the attempts show, with 95% confidence, a true rate below the limit.
   *
   * <pre>{@code
   * assertThat(new FailureRate(0, 59)).isShownBelow(0.05); // passes
   * assertThat(new FailureRate(0, 10)).isShownBelow(0.05); // fails: 26% is still possible
   * }</pre>
   *
   * @param limit a share between 0 and 1
   */
  public FailureRateAssert isShownBelow(double limit) {
    if (!(limit > 0 && limit < 1)) {
      throw new IllegalArgumentException("The limit is a share between 0 and 1, not " + limit);
    }
    isNotNull();
    if (actual.upperBound() >= limit) {
      long needed = (long) Math.floor(Math.log(0.05) / Math.log1p(-limit)) + 1;
      throw failure(
          "Expected a failure rate shown to be below %s, but %s. It takes %s passes with no failure to show that.",
          limit, actual, needed);
    }
    return this;
  }
}
