package com.example.rounding;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

/** The tests as they were found. They cover over 90% of the lines; half only assert not-null. */
class WeakRoundingTest {
  private static final BigDecimal AMOUNT = new BigDecimal("5.73637748");

  @Test
  void roundsEuros() {
    assertThat(Rounding.round(AMOUNT, "EUR")).isEqualTo("5.74");
  }

  @Test
  void roundsDollars() {
    assertThat(Rounding.round(new BigDecimal("0.125"), "USD")).isEqualTo("0.12");
  }

  @Test
  void roundsEuroCash() {
    assertThat(Rounding.roundForCash(AMOUNT, "EUR")).isEqualTo("5.74");
  }

  @Test
  void converts() {
    assertThat(Rounding.convert(BigDecimal.TEN, new BigDecimal("1.1"), "USD")).isEqualTo("11.00");
  }

  @Test
  void roundsYen() {
    assertThat(Rounding.round(AMOUNT, "JPY")).isNotNull();
  }

  @Test
  void roundsBahrainiDinars() {
    assertThat(Rounding.round(AMOUNT, "BHD")).isNotNull();
  }

  @Test
  void roundsKuwaitiDinars() {
    assertThat(Rounding.round(AMOUNT, "KWD")).isNotNull();
  }

  @Test
  void roundsSwissCash() {
    assertThat(Rounding.roundForCash(AMOUNT, "CHF")).isNotNull();
  }
}
