package dev.prebug.stubs.glide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.stubs.InstanceFixture;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Office hours are 08:00 to 16:00 in Oslo, which in July is 06:00 to 14:00 UTC. */
class ScheduleStubsTest extends InstanceFixture {
  private static final String OFFICE =
      "var s = new GlideSchedule('office'); function t(text) { return new GlideDateTime('2026-07-' + text); }";

  @BeforeEach
  void officeHoursWithAHolidayOnMondayTheSixth() {
    sn.insert("cmn_schedule", Map.of("sys_id", "office", "name", "Office"));
    span("office", "20260105T080000", "20260105T160000", Map.of("repeat_type", "weekdays"));
    sn.insert(
        "cmn_other_schedule",
        Map.of("schedule", "office", "child_schedule", "holidays", "type", "include"));
    span(
        "holidays",
        "20200706T000000",
        "20200706T235959",
        Map.of("repeat_type", "yearly", "type", "exclude"));
  }

  private void span(String schedule, String start, String end, Map<String, String> more) {
    var fields = new HashMap<>(more);
    fields.putAll(Map.of("schedule", schedule, "start_date_time", start, "end_date_time", end));
    sn.insert("cmn_schedule_span", fields);
  }

  @Test
  void knowsWhenItIsOpen() {
    expect(
        OFFICE
            + "['01 05:59:59', '01 06:00:00', '01 14:00:00', '04 10:00:00', '06 10:00:00'].map(x => s.isInSchedule(t(x)))",
        "false,true,false,false,false");
    expect(
        OFFICE + "[s.getName(), s.isValid(), new GlideSchedule().isValid()]", "Office,true,false");
    expect(OFFICE + "s.setTimeZone('UTC'); s.isInSchedule(t('01 15:00:00'))", true);
  }

  @Test
  void countsAndAddsOnlyOpenTime() {
    expect(
        OFFICE + "s.duration(t('03 13:00:00'), t('07 08:00:00')).getNumericValue() / 3600000", 3);
    expect(
        OFFICE + "s.add(t('03 13:00:00'), new GlideDuration(3 * 3600000)).getValue()",
        "2026-07-07 08:00:00");
    expect(OFFICE + "s.whenNext(t('01 14:00:00')) / 3600000", 16);
  }

  @ParameterizedTest
  @CsvSource({
    "'', 1, '', '1'",
    "daily, 5, '', '1,6,11'",
    "weekly, 2, 35, '1,3'",
    "weekends, 1, '', '4,5,11,12'",
    "monthly, 1, '', '1'"
  })
  void repeats(String type, String every, String weekdays, String openDays) {
    sn.insert("cmn_schedule", Map.of("sys_id", "s", "time_zone", "UTC"));
    span(
        "s",
        "20260701T220000",
        "20260702T020000",
        Map.of(
            "repeat_type",
            type,
            "repeat_count",
            every,
            "days_of_week",
            weekdays,
            "repeat_until",
            "20260712"));

    expect(
        """
        var s = new GlideSchedule('s', 'Europe/Oslo'), at = new GlideDateTime('2026-07-02 01:00:00'), days = [];
        for (var day = 1; day < 20; day++) { if (s.isInSchedule(at)) days.push(day); at.addDaysUTC(1); } days""",
        openDays);
  }

  @Test
  void neverGuesses() {
    assertThat(failure("new GlideSchedule('other')")).hasMessageContaining("The schedule other");
    span(
        "office",
        "20260105T080000",
        "20260105T160000",
        Map.of("repeat_type", "monthly", "monthly_type", "nth"));
    assertThat(failure(OFFICE)).hasMessageContaining("repeats");
  }
}
