package com.example.payroll;

import java.util.ArrayList;
import java.util.List;

/** Wages, tax and notice, in whole units of money and minutes. */
public final class Pay {
  private static final long[] BRACKETS = {200_000, 300_000, 700_000, 1_000_000};
  private static final int[] PER_MILLE = {17, 40, 136, 166};

  private final List<String> lines = new ArrayList<>();
  private long total;

  /** Returns the tax on the parts of an income that lie above each bracket. */
  public static long bracketTax(long income) {
    long tax = 0;
    for (int i = 0; i < BRACKETS.length && income > BRACKETS[i]; i++) {
      long top = i + 1 < BRACKETS.length ? Math.min(income, BRACKETS[i + 1]) : income;
      tax += (top - BRACKETS[i]) * PER_MILLE[i] / 1000;
    }
    return tax;
  }

  /** Returns the pay for a shift: half as much again after 9 hours, and double on a holiday. */
  public static long shift(int fromMinute, int toMinute, long hourly, boolean holiday) {
    if (fromMinute < 0 || toMinute < 0 || fromMinute >= 1440 || toMinute >= 1440) {
      throw new IllegalArgumentException("No such minute");
    }
    int minutes = toMinute >= fromMinute ? toMinute - fromMinute : toMinute + 1440 - fromMinute;
    if (minutes > 330) {
      minutes -= 30;
    }
    long pay = minutes * hourly / 60;
    if (holiday) {
      return pay * 2;
    }
    return minutes > 540 ? pay + (minutes - 540) * hourly / 120 : pay;
  }

  /** Returns the months of notice. */
  public static int noticeMonths(int age, int years, boolean probation) {
    if (probation) {
      return 0;
    }
    if (years < 10) {
      return years < 5 ? 1 : 2;
    }
    if (age < 50) {
      return 3;
    }
    return age < 55 ? 4 : age < 60 ? 5 : 6;
  }

  /** Splits an amount into parts that differ by one at most. */
  public static List<Long> split(long amount, int parts) {
    List<Long> shares = new ArrayList<>();
    long rest = amount % parts;
    while (shares.size() < parts) {
      shares.add(amount / parts + (shares.size() < rest ? 1 : 0));
    }
    return shares;
  }

  /** Adds a line to a payslip, unless its amount is zero. */
  public void add(String text, long amount) {
    if (amount != 0) {
      total += amount;
      note(amount < 0 ? text + " (" + -amount + ")" : text + " " + amount);
    }
  }

  private void note(String line) {
    lines.add(line);
  }

  /** Returns the payslip. */
  public String slip() {
    return lines.isEmpty() ? "nothing" : String.join(", ", lines) + " = " + total;
  }
}
