package com.example.rounding;

import static dev.prebug.mutation.MutationAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.mutation.Mutant;
import dev.prebug.mutation.MutationReport;
import dev.prebug.mutation.MutationTest;
import dev.prebug.mutation.Mutations;
import org.junit.jupiter.api.Test;

/** Would these tests notice? First the weak ones, then the strong. */
class RoundingMutationTest {
  @Test
  void theWeakTestsMissEveryCurrencyRule() {
    MutationReport report =
        Mutations.ofClasses(Rounding.class).testedBy(WeakRoundingTest.class).run();

    assertThat(report.survivors())
        .extracting(Mutant::description)
        .containsExactlyInAnyOrder(
            "currency.equals(\"CHF\") -> false",
            "rate.signum() <= 0 -> rate.signum() < 0",
            "rate.signum() <= 0 -> false",
            "WITHOUT_DECIMALS.contains(currency) -> false",
            "WITH_THREE_DECIMALS.contains(currency) -> false",
            "3 -> 0");
  }

  @MutationTest(classes = Rounding.class, testedBy = StrongRoundingTest.class)
  void theStrongTestsNoticeEveryMutant(MutationReport report) {
    assertThat(report).noticesEveryRemovedCondition().hasNoSurvivors();
  }
}
