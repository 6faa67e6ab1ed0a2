package com.example.payroll;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PayTest {
  @Test
  void taxesNothingBelowTheFirstBracket() {
    assertEquals(0, Pay.bracketTax(150_000));
  }

  @Test
  void taxesEachBracket() {
    assertEquals(1_700 + 4_000, Pay.bracketTax(400_000));
    assertEquals(1_700 + 16_000 + 40_800 + 16_600, Pay.bracketTax(1_100_000));
  }

  @Test
  void paysADayLessItsBreak() {
    assertEquals(1_800, Pay.shift(480, 960, 240, false));
  }

  @Test
  void paysANightWithOvertime() {
    assertEquals(2_760 + 300, Pay.shift(1_200, 480, 240, false));
  }

  @Test
  void paysDoubleOnAHoliday() {
    assertEquals(960, Pay.shift(600, 720, 240, true));
  }

  @Test
  void refusesAMinuteOutsideTheDay() {
    assertThrows(IllegalArgumentException.class, () -> Pay.shift(-1, 60, 240, false));
  }

  @ParameterizedTest
  @CsvSource({
    "30,1,true,0",
    "30,1,false,1",
    "30,5,false,2",
    "45,12,false,3",
    "52,12,false,4",
    "62,12,false,6"
  })
  void givesNotice(int age, int years, boolean probation, int months) {
    assertEquals(months, Pay.noticeMonths(age, years, probation));
  }

  @Test
  void splitsEvenly() {
    assertEquals(List.of(34L, 33L, 33L), Pay.split(100, 3));
  }

  @Test
  void writesASlip() {
    Pay pay = new Pay();
    pay.add("wage", 100);
    pay.add("bonus", 0);
    pay.add("tax", -30);
    assertEquals("wage 100, tax (30) = 70", pay.slip());
  }
}
