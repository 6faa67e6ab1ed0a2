package dev.prebug.stubs.internal.glide.datetime;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.SessionFormats;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.StubType;
import dev.prebug.stubs.script.Stubs;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Locale;

/** The date functions of {@code gs}. They count in the session's zone and answer in UTC. */
public final class SystemDateStubs implements StubProvider {
  /** A stretch of the calendar. */
  private enum Period {
    MINUTE(ChronoUnit.MINUTES),
    HOUR(ChronoUnit.HOURS),
    DAY(ChronoUnit.DAYS),
    WEEK(ChronoUnit.WEEKS),
    MONTH(ChronoUnit.MONTHS),
    QUARTER(ChronoUnit.MONTHS),
    YEAR(ChronoUnit.YEARS);

    private final ChronoUnit unit;

    Period(ChronoUnit unit) {
      this.unit = unit;
    }

    String title() {
      return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }

    ZonedDateTime ago(Call call, long count) {
      return call.now().minus(this == QUARTER ? 3 * count : count, unit);
    }

    String start(Call call, long ago) {
      return DateFormats.utc(startOf(ago(call, ago), call));
    }

    String end(Call call, long ago) {
      return DateFormats.utc(startOf(ago(call, ago - 1), call).minusSeconds(1));
    }

    ZonedDateTime startOf(ZonedDateTime time, Call call) {
      LocalDate day = time.toLocalDate();
      return switch (this) {
        case MINUTE, HOUR -> time.truncatedTo(unit);
        case DAY -> day.atStartOfDay(time.getZone());
        case WEEK ->
            day.with(TemporalAdjusters.previousOrSame(firstDayOfWeek(call)))
                .atStartOfDay(time.getZone());
        case MONTH -> day.withDayOfMonth(1).atStartOfDay(time.getZone());
        case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1).atStartOfDay(time.getZone());
        case YEAR -> day.withDayOfYear(1).atStartOfDay(time.getZone());
      };
    }
  }

  @Override
  public void register(Stubs stubs) {
    StubType<Object> gs = stubs.type("gs");
    for (Period period : Period.values()) {
      if (period != Period.WEEK && period != Period.YEAR) {
        String name = period.name().toLowerCase(Locale.ROOT) + "sAgo";
        gs.staticMethod(name, call -> DateFormats.utc(period.ago(call, call.integer(0))))
            .staticMethod(name + "Start", call -> period.start(call, call.integer(0)))
            .staticMethod(name + "End", call -> period.end(call, call.integer(0)));
      }
    }
    for (Period period : List.of(Period.WEEK, Period.MONTH, Period.QUARTER, Period.YEAR)) {
      named(gs, "Last" + period.title(), period, 1);
      named(gs, "This" + period.title(), period, 0);
      named(gs, "Next" + period.title(), period, -1);
    }
    for (Period period : List.of(Period.MINUTE, Period.HOUR)) {
      named(gs, "Last" + period.title(), period, 1);
      named(gs, "Current" + period.title(), period, 0);
    }
    named(gs, "Yesterday", Period.DAY, 1);
    named(gs, "Today", Period.DAY, 0);
    named(gs, "Tomorrow", Period.DAY, -1);
    ranges(gs, Period.MINUTE, 15, 30, 45);
    ranges(gs, Period.HOUR, 2);
    ranges(gs, Period.DAY, 7, 30, 60, 90, 120);
    ranges(gs, Period.MONTH, 3, 6, 9, 12);
    for (Period period : List.of(Period.WEEK, Period.MONTH, Period.YEAR)) {
      gs.staticMethod("isFirstDayOf" + period.title(), call -> starts(period, call, 0))
          .staticMethod("isLastDayOf" + period.title(), call -> starts(period, call, 1));
    }
    gs.staticMethod("isLastDayofMonth", call -> starts(Period.MONTH, call, 1))
        .staticMethod("now", call -> GlideDate.today(call).display(call))
        .staticMethod("nowNoTZ", call -> DateFormats.utc(call.now()))
        .staticMethod("nowDateTime", call -> shown(call.now(), call))
        .staticMethod("nowGlideDateTime", GlideDateTime::now)
        .staticMethod("yesterday", call -> DateFormats.utc(call.now().minusHours(24)))
        .staticMethod("lastWeek", call -> DateFormats.utc(call.now().minusWeeks(1)))
        .staticMethod("yearsAgo", SystemDateStubs::yearsAgo)
        .staticMethod(
            "daysAgoLocal",
            call -> shown(Period.DAY.startOf(Period.DAY.ago(call, call.integer(0)), call), call))
        .staticMethod("dateGenerate", SystemDateStubs::dateGenerate)
        .staticMethod("dateDiff", SystemDateStubs::dateDiff)
        .staticMethod("getDateFormat", call -> Platform.of(call).formats().date())
        .staticMethod("getTimeFormat", call -> Platform.of(call).formats().time())
        .staticMethod("getDateTimeFormat", call -> Platform.of(call).formats().dateTime())
        .staticMethod("getSysTimeZone", call -> Platform.of(call).systemZone().getId())
        .staticMethod("getTimeZoneName", call -> call.now().getZone().getId())
        .globalOnly("now", "nowNoTZ", "nowDateTime", "nowGlideDateTime", "dateDiff");
  }

  private static String shown(ZonedDateTime time, Call call) {
    return Platform.of(call).formats().show(DateFormats.DATE_TIME.format(time));
  }

  /** The property counts from Sunday as 1. */
  private static DayOfWeek firstDayOfWeek(Call call) {
    String name = "glide.ui.filter.first_day_of_week";
    String day = requireNonNullElse(call.context(SystemProperties.class).get(name), "").strip();
    if (!day.matches("[1-7]?")) {
      throw call.notModelled("The property " + name + "=" + day, "It takes 1 to 7.");
    }
    return day.isEmpty() ? DayOfWeek.MONDAY : DayOfWeek.SATURDAY.plus(Long.parseLong(day));
  }

  private static void named(StubType<Object> gs, String name, Period period, int ago) {
    gs.staticMethod("beginningOf" + name, call -> period.start(call, ago))
        .staticMethod("endOf" + name, call -> period.end(call, ago));
  }

  private static void ranges(StubType<Object> gs, Period period, int... counts) {
    for (int count : counts) {
      String name = "Last" + count + period.title() + "s";
      gs.staticMethod(
              "beginningOf" + name,
              call -> {
                call.assume(PlatformAssumptions.DATE_RANGE);
                return period.start(call, count);
              })
          .staticMethod(
              "endOf" + name,
              call -> {
                call.assume(PlatformAssumptions.DATE_RANGE);
                return period.end(call, 0);
              });
    }
  }

  private static boolean starts(Period period, Call call, int daysLater) {
    ZonedDateTime day = GlideDateTime.argument(call, 0).in(ZoneOffset.UTC).plusDays(daysLater);
    // These weeks are ISO's, whichever day the filters start with.
    return period == Period.WEEK
        ? day.getDayOfWeek() == DayOfWeek.MONDAY
        : period.startOf(day, call).toLocalDate().equals(day.toLocalDate());
  }

  private static String yearsAgo(Call call) {
    call.assume(PlatformAssumptions.YEARS_AGO);
    return DateFormats.utc(Period.YEAR.ago(call, call.integer(0)));
  }

  private static String dateGenerate(Call call) {
    String time =
        switch (call.string(1, "start")) {
          case "start" -> "00:00:00";
          case "end" -> "23:59:59";
          default -> call.string(1);
        };
    return DateFormats.utc(local(call.string(0) + " " + time, call));
  }

  private static String dateDiff(Call call) {
    Duration length = Duration.between(inUsersFormat(call, 0), inUsersFormat(call, 1));
    return call.bool(2)
        ? Long.toString(length.toSeconds())
        : new GlideDuration(length.toMillis()).daysAndTime();
  }

  private static ZonedDateTime inUsersFormat(Call call, int index) {
    SessionFormats formats = Platform.of(call).formats();
    String text = call.string(index);
    String stored = formats.read(text);
    if (!formats.date().equals(SessionFormats.STORED_DATE) && stored.equals(text)) {
      Platform.of(call)
          .observe(
              ObservationKind.WARNED_AGAINST,
              "gs.dateDiff",
              "'" + text + "' is not in the user's format, " + formats.dateTime());
    }
    return local(stored, call);
  }

  private static ZonedDateTime local(String text, Call call) {
    LocalDateTime time = DateFormats.parse(text, call);
    if (time == null) {
      throw call.notModelled(
          "The date '" + text + "'", "No source says what the platform makes of it.");
    }
    return time.atZone(call.now().getZone()).withLaterOffsetAtOverlap();
  }
}
