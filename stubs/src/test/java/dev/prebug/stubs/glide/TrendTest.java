package dev.prebug.stubs.glide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.stubs.InstanceFixture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The docs show the labels for month, quarter, dayofweek and calendars. The others are assumed. */
class TrendTest extends InstanceFixture {
  /** In Oslo: Thursday 10:05 and 10:20, Sunday 00:30, and Thursday 10:05 of the next year. */
  @BeforeEach
  void incidents() {
    for (String time :
        List.of(
            "2024-01-04 09:05:00",
            "2023-11-02 09:20:00",
            "2023-11-04 23:30:00",
            "2023-11-02 09:05:00")) {
      sn.insert("incident", Map.of("opened_at", time));
    }
  }

  private static String trend(String setUp, String label) {
    return """
        var g = new GlideAggregate('incident'), all = [];
        g.addAggregate('COUNT'); %s; g.query();
        while (g.next()) all.push(%s + ': ' + g.getAggregate('COUNT'));
        all.join(', ')
        """
        .formatted(setUp, label);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'month'      | 11/2023: 3, 1/2024: 1
          'quarter'    | 4/2023: 3, 1/2024: 1
          'week'       | 44/2023: 3, 1/2024: 1
          'dayofweek'  | Sunday/2023: 1, Thursday/2023: 2, Thursday/2024: 1
          'hour'       | 0/2023: 1, 10/2023: 2, 10/2024: 1
          'minute', 30 | 2023-11-02 10:00:00/2023: 2, 2023-11-05 00:30:00/2023: 1, 2024-01-04 10:00:00/2024: 1
          'value'      | 2023-11-02 10:05:00/2023: 1, 2023-11-02 10:20:00/2023: 1, 2023-11-05 00:30:00/2023: 1, 2024-01-04 10:05:00/2024: 1
          """)
  void aTrendCountsByPeriodInOrder(String interval, String counts) {
    expect(trend("g.addTrend('opened_at', " + interval + ")", "g.getValue('timeref')"), counts);
  }

  @Test
  void weekdaysCanBeCountedAcrossYears() {
    expect(
        trend(
            "g.addTrend('opened_at', 'dayofweek'); g.setIntervalYearIncluded(false)",
            "g.getValue('timeref')"),
        "Sunday: 1, Thursday: 3");
  }

  @Test
  void aBusinessCalendarGivesItsOwnPeriods() {
    String calendar = sn.insert("business_calendar", Map.of("calendar_name", "Month"));
    String script =
        trend(
            "g.addBizCalendarTrend('opened_at', '" + calendar + "')",
            "g.getValue('bizcalref') + ', ' + g.getValue('bizcalrefend')");
    assertThat(failure(script)).hasMessageContaining("business_calendar_span");
    sn.insert(
        "business_calendar_span",
        Map.of("calendar", calendar, "start", "2023-11-01 00:00:00", "end", "2023-12-01 00:00:00"));
    expect(script, "2023-11-01 00:00:00, 2023-12-01 00:00:00: 3");
  }
}
