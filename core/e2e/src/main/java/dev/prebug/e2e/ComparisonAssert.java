package dev.prebug.e2e;

import dev.prebug.e2e.report.Comparison;
import org.assertj.core.api.AbstractAssert;

/** Assertions on a {@link Comparison}. */
public final class ComparisonAssert extends AbstractAssert<ComparisonAssert, Comparison> {
  ComparisonAssert(Comparison actual) {
    super(actual, ComparisonAssert.class);
  }

  /**
   * Checks that the candidate is shown to be better in some test, and worse in none. From 8
   * failures in 20 to none in 20 passes; from 2 in 20 to none in 20 fails, as chance could explain
   * it.
   */
  public ComparisonAssert showsImprovement() {
    isNotNull();
    if (actual.verdict() != Comparison.Verdict.BETTER) {
      throw failure("Expected the candidate to be shown better:%n%s", actual);
    }
    return this;
  }

  /**
   * Checks that the candidate is not shown to be worse in any test. From no failures in 20 to 2 in
   * 20 passes; to 8 in 20 fails.
   */
  public ComparisonAssert showsNoRegression() {
    isNotNull();
    if (actual.verdict() == Comparison.Verdict.WORSE) {
      throw failure("Expected the candidate to be no worse:%n%s", actual);
    }
    return this;
  }
}
