package com.example.payroll;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DaysTest {
  @ParameterizedTest
  @CsvSource({"2024,29", "2026,28", "2100,28", "2000,29"})
  void knowsFebruary(int year, int days) {
    assertEquals(days, Days.inMonth(year, 2));
  }

  @Test
  void refusesMonthThirteen() {
    assertThrows(IllegalArgumentException.class, () -> Days.inMonth(2026, 13));
  }

  @Test
  void countsTheDayOfTheYear() {
    assertEquals(365, Days.ofYear(2026, 12, 31));
  }

  @Test
  void knowsTheWeekday() {
    assertEquals(LocalDate.of(2026, 3, 2).getDayOfWeek().getValue(), Days.ofWeek(2026, 3, 2));
  }

  @Test
  void countsWorkdays() {
    assertEquals(22, Days.workdays(2026, 3));
  }

  @Test
  void paysBeforeTheWeekend() {
    assertEquals(10, Days.payday(2026, 4));
    assertEquals(12, Days.payday(2026, 3));
  }

  @Test
  void countsWholeYears() {
    assertEquals(35, Days.years(19900601, 20260302));
    assertEquals(36, Days.years(19900101, 20260302));
  }
}
