package dev.prebug.stubs.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.stubs.InstanceFixture;

class DateBehaviourTest extends InstanceFixture {
  @Behaviour(
      number = 46,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideDateTimeScoped.html")
  void theConstructorReadsUtc() {
    expect(
        "var t = new GlideDateTime('2026-07-01 10:00:00'); [t.getValue(), t.getDisplayValue()]",
        "2026-07-01 10:00:00,2026-07-01 12:00:00");
  }

  @Behaviour(
      number = 47,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideDateTimeScoped.html")
  void setDisplayValueReadsLocalTime() {
    expect(
        "var t = new GlideDateTime(); t.setDisplayValue('2026-01-15 12:00:00'); t.getValue()",
        "2026-01-15 11:00:00");
  }

  @Behaviour(
      number = 48,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideDateTimeScoped.html")
  void getDateIsUtcAndGetLocalDateIsNot() {
    expect(
        "var t = new GlideDateTime('2026-07-01 22:30:00'); [t.getDate(), t.getLocalDate()]",
        "2026-07-01,2026-07-02");
  }

  @Behaviour(
      number = 49,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideDateTimeScoped.html")
  void slashesPutTheMonthFirstAndDotsTheDay() {
    expect("new GlideDateTime('03/04/2026')", "2026-03-04 00:00:00");
    expect("new GlideDateTime('03.04.2026')", "2026-04-03 00:00:00");
    expect("new GlideDateTime('13/04/2026')", "2026-04-13 00:00:00");
  }

  @Behaviour(
      number = 50,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideDateTimeScoped.html")
  void anIsoTimestampLosesItsTimeAndThatIsListed() {
    expect("new GlideDateTime('2026-07-01T10:00:00.000+0200')", "2026-07-01 00:00:00");
    assertThat(sn.journal().assumptions()).singleElement().asString().contains("ISO");
  }

  @Behaviour(
      number = 51,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideDateTimeScoped.html")
  void rubbishIsInvalidAndThrowsNothing() {
    expect(
        "var t = new GlideDateTime('rubbish'); [t.isValid(), t.getErrorMsg()]",
        "false,Could not parse DateTime: rubbish");
  }

  @Behaviour(
      number = 52,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideDateTimeScoped.html")
  void aLocalDayIsShorterWhenSummerTimeStarts() {
    expect(
        "var t = new GlideDateTime('2026-03-28 11:00:00'); t.addDaysLocalTime(1); t",
        "2026-03-29 10:00:00");
    expect(
        "var t = new GlideDateTime('2026-03-28 11:00:00'); t.addDaysUTC(1); t",
        "2026-03-29 11:00:00");
  }

  @Behaviour(
      number = 53,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideDateTimeScoped.html")
  void sundayIsSevenJanuaryIsOneAndAddChangesTheObject() {
    expect(
        "var t = new GlideDateTime('2026-01-04 00:00:00'); [t.getDayOfWeekUTC(), t.getMonthUTC(), typeof t.add(1000), t]",
        "7,1,undefined,2026-01-04 00:00:01");
  }

  @Behaviour(
      number = 54,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideDateTimeScoped.html")
  void subtractGivesTheSecondMinusTheFirst() {
    expect(
        "var d = GlideDateTime.subtract(new GlideDateTime('2026-01-01 00:00:00'), new GlideDateTime('2026-01-03 01:00:00'));"
            + "[d instanceof GlideDuration, d.getNumericValue(), d.getDisplayValue()]",
        "true,176400000,2 Days 1 Hour");
  }

  @Behaviour(
      number = 55,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideSystemAPI.html")
  void gsCountsInTheSessionsZoneAndAnswersInUtc() {
    expect("[gs.daysAgo(-2), gs.beginningOfToday()]", "2026-07-03 10:00:00,2026-06-30 22:00:00");
  }

  @Behaviour(
      number = 56,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideSystemAPI.html")
  void nowDateTimeIsStoredTwoHoursLate() {
    js("u.user_name = 'ann'; u.setValue('last_login_time', gs.nowDateTime()); u.insert()");
    assertThat(stored("ann", "last_login_time")).isEqualTo("2026-07-01 12:00:00");
    assertThat(stored("ann", "sys_created_on")).isEqualTo("2026-07-01 10:00:00");
  }
}
