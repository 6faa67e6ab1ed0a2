package com.example.rounding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tests after the survivors were reviewed: each one says what the amount must be. */
class StrongRoundingTest {
  private static final BigDecimal AMOUNT = new BigDecimal("5.73637748");

  @ParameterizedTest
  @CsvSource({"EUR, 5.74", "JPY, 6", "BHD, 5.736"})
  void roundsToTheSmallestUnit(String currency, String expected) {
    assertThat(Rounding.round(AMOUNT, currency)).isEqualTo(expected);
  }

  /**
   * The same assertion for Kuwait, whose dinar has 1,000 fils, fails. The example keeps the bug, so
   * this test pins the failure; the cure is to add KWD to the currencies with three decimals.
   */
  @Test
  void exposesTheKuwaitBug() {
    assertThatThrownBy(() -> roundsToTheSmallestUnit("KWD", "5.736"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("expected: 5.736")
        .hasMessageContaining("but was: 5.74");
  }

  @ParameterizedTest
  @CsvSource({"CHF, 5.75", "EUR, 5.74"})
  void roundsCashToTheSmallestCoin(String currency, String expected) {
    assertThat(Rounding.roundForCash(AMOUNT, currency)).isEqualTo(expected);
  }

  @Test
  void converts() {
    assertThat(Rounding.convert(BigDecimal.TEN, new BigDecimal("1.1"), "USD")).isEqualTo("11.00");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-1"})
  void refusesARateThatIsNotPositive(BigDecimal rate) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Rounding.convert(BigDecimal.TEN, rate, "USD"));
  }
}
