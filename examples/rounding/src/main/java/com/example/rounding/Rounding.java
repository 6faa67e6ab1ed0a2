package com.example.rounding;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Set;

/** Rounds amounts of money to the smallest unit of their currency. It has one bug, on purpose. */
public final class Rounding {
  private static final Set<String> WITHOUT_DECIMALS = Set.of("JPY", "KRW", "ISK");
  private static final Set<String> WITH_THREE_DECIMALS = Set.of("BHD", "JOD", "OMR", "TND");
  private static final BigDecimal FIVE_RAPPEN = new BigDecimal("0.05");

  private Rounding() {}

  /** Returns an amount as it is booked. */
  public static BigDecimal round(BigDecimal amount, String currency) {
    return amount.setScale(decimals(currency), RoundingMode.HALF_EVEN);
  }

  /** Returns an amount as it is paid in coins. */
  public static BigDecimal roundForCash(BigDecimal amount, String currency) {
    if (currency.equals("CHF")) {
      return amount.divide(FIVE_RAPPEN, 0, RoundingMode.HALF_UP).multiply(FIVE_RAPPEN);
    }
    return round(amount, currency);
  }

  /** Returns an amount in another currency. */
  public static BigDecimal convert(BigDecimal amount, BigDecimal rate, String currency) {
    if (rate.signum() <= 0) {
      throw new IllegalArgumentException("A rate must be positive: " + rate);
    }
    return round(amount.multiply(rate), currency);
  }

  private static int decimals(String currency) {
    if (WITHOUT_DECIMALS.contains(currency)) {
      return 0;
    }
    if (WITH_THREE_DECIMALS.contains(currency)) {
      return 3;
    }
    return 2;
  }
}
