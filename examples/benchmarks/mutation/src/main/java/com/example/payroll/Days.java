package com.example.payroll;

/** Calendar arithmetic for pay periods. */
public final class Days {
  private Days() {}

  /** Tells whether a year has 366 days. */
  public static boolean isLeap(int year) {
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  }

  /** Returns the length of a month. */
  public static int inMonth(int year, int month) {
    if (month < 1 || month > 12) {
      throw new IllegalArgumentException("No such month");
    }
    return switch (month) {
      case 2 -> isLeap(year) ? 29 : 28;
      case 4, 6, 9, 11 -> 30;
      default -> 31;
    };
  }

  /** Returns the day of the year, from 1. */
  public static int ofYear(int year, int month, int day) {
    int days = day;
    for (int earlier = 1; earlier < month; earlier++) {
      days += inMonth(year, earlier);
    }
    return days;
  }

  /** Returns the day of the week, from 1 for Monday. */
  public static int ofWeek(int year, int month, int day) {
    int before = year - 1;
    int days = before * 365 + before / 4 - before / 100 + before / 400 + ofYear(year, month, day);
    return (days - 1) % 7 + 1;
  }

  /** Returns the number of Mondays to Fridays in a month. */
  public static int workdays(int year, int month) {
    int count = 0;
    for (int day = 1; day <= inMonth(year, month); day++) {
      if (ofWeek(year, month, day) <= 5) {
        count++;
      }
    }
    return count;
  }

  /** Returns the 12th, or the Friday before it if that is in a weekend. */
  public static int payday(int year, int month) {
    int weekday = ofWeek(year, month, 12);
    return weekday > 5 ? 12 - (weekday - 5) : 12;
  }

  /** Returns the whole years between two dates that are written as yyyymmdd. */
  public static int years(int from, int to) {
    int years = to / 10_000 - from / 10_000;
    return to % 10_000 < from % 10_000 ? years - 1 : years;
  }
}
