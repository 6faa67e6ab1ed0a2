package dev.prebug.stubs.internal.glide.datetime;

import static java.time.ZoneOffset.UTC;

import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.StubType;
import dev.prebug.stubs.script.Stubs;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;

/** GlideDateTime. */
public final class DateTimeStubs implements StubProvider {
  @Override
  public void register(Stubs stubs) {
    StubType<GlideDateTime> type =
        stubs
            .type("GlideDateTime", GlideDateTime.class)
            .constructor(
                call ->
                    call.size() == 0 ? GlideDateTime.now(call) : GlideDateTime.argument(call, 0))
            .staticMethod("subtract", DateTimeStubs::between);
    reading(type);
    setting(type);
    comparing(type);
    arithmetic(type);
    calendar(type, "UTC", (time, call) -> UTC);
    calendar(type, "LocalTime", (time, call) -> time.displayZone());
    calendar(type, "", DateTimeStubs::unnamedZone);
    type.method("getDayOfMonth", (time, call) -> at(time, UTC, call).getDayOfMonth())
        .method(
            "getDayOfWeek",
            (time, call) -> at(time, time.displayZone(), call).getDayOfWeek().getValue());
    type.globalOnly("addDays", "addWeeks", "addMonths", "addYears");

    stubs
        .type("TimeZone", ZoneId.class)
        .method("getID", (zone, call) -> zone.getId())
        .method("toString", (zone, call) -> zone.getId());
    stubs
        .type("Packages.java.util.TimeZone")
        .staticMethod("getTimeZone", call -> TimeZone.getTimeZone(call.string(0)).toZoneId())
        .globalOnly("getTimeZone");
  }

  private static ZoneId unnamedZone(GlideDateTime time, Call call) {
    if (!time.displayZone().normalized().equals(UTC)) {
      call.assume(PlatformAssumptions.SYSTEM_ZONE);
    }
    return time.displayZone();
  }

  static GlideDuration between(Call call) {
    return new GlideDuration(
        GlideDateTime.argument(call, 1).millis(call)
            - GlideDateTime.argument(call, 0).millis(call));
  }

  private static void reading(StubType<GlideDateTime> type) {
    type.method("getValue", (time, call) -> time.isSet ? time.toString() : null)
        .method("toString", (time, call) -> time.toString())
        .method("getNumericValue", GlideDateTime::millis)
        .method("getDisplayValue", GlideDateTime::display)
        .method(
            "getDisplayValueInternal",
            (time, call) -> time instanceof GlideDuration ? time.display(call) : time.local())
        .method("isValid", (time, call) -> time.isSet)
        .method("hasDate", (time, call) -> time.isSet)
        .method("getErrorMsg", (time, call) -> time.error)
        .method("getDate", (time, call) -> day(time, UTC))
        .method("getLocalDate", (time, call) -> day(time, time.displayZone()))
        .method("getTime", (time, call) -> GlideTime.of(at(time, UTC, call), time.zone))
        .method("getLocalTime", (time, call) -> GlideTime.of(at(time, time.zone, call), time.zone))
        .method("getInternalFormattedLocalTime", DateTimeStubs::localTime)
        .method(
            "getUserFormattedLocalTime",
            (time, call) -> Platform.of(call).formats().show(localTime(time, call)))
        .method("getUserTimeZone", (time, call) -> call.now().getZone())
        .method(
            "getTZOffset",
            (time, call) -> at(time, time.zone, call).getOffset().getTotalSeconds() * 1000)
        .method("getDSTOffset", DateTimeStubs::daylightSaving)
        .method("isDST", (time, call) -> daylightSaving(time, call) != 0)
        .method(
            "getUTCMidnight", (time, call) -> new GlideDateTime(midnight(time, call), time.zone))
        .method(
            "getInternalMidnight",
            (time, call) -> new GlideDateTime(midnight(time, call) + 1000, time.zone))
        .method(
            "getSpanTime", (time, call) -> new GlideTime(time.millis - midnight(time, call), UTC));
  }

  private static ZonedDateTime at(GlideDateTime time, ZoneId zone, Call call) {
    return Instant.ofEpochMilli(time.millis(call)).atZone(zone);
  }

  private static GlideDate day(GlideDateTime time, ZoneId zone) {
    var day = new GlideDate(time.in(zone).toLocalDate(), time.zone);
    day.isSet = time.isSet;
    return day;
  }

  private static String localTime(GlideDateTime time, Call call) {
    return DateFormats.TIME.format(at(time, time.zone, call));
  }

  private static long daylightSaving(GlideDateTime time, Call call) {
    return time.zone.getRules().getDaylightSavings(at(time, UTC, call).toInstant()).toMillis();
  }

  private static long midnight(GlideDateTime time, Call call) {
    ZonedDateTime day = at(time, UTC, call).truncatedTo(ChronoUnit.DAYS);
    return day.plusDays(call.integer(0) - day.getDayOfWeek().getValue()).toInstant().toEpochMilli();
  }

  private static void setting(StubType<GlideDateTime> type) {
    for (String name : List.of("setValue", "setGlideDateTime", "setInitialValue")) {
      type.voidMethod(
          name,
          (time, call) -> {
            if (call.value(0) instanceof Instant) {
              throw call.notModelled(
                  name + " with a JavaScript Date",
                  "The platform does not accept one. Pass its getTime().");
            }
            time.set(call, 0);
          });
    }
    type.voidMethod("setDisplayValue", DateTimeStubs::setDisplayValue);
    for (String suffix : List.of("Internal", "InternalWithAlternates")) {
      type.voidMethod(
          "setDisplayValue" + suffix,
          (time, call) -> time.parse(call.string(0, ""), time.displayZone(), call));
    }
    type.voidMethod("setNumericValue", (time, call) -> time.setMillis(call.integer(0)))
        .voidMethod("setValueUTC", (time, call) -> setByFormat(time, UTC, call))
        .voidMethod(
            "setTZ",
            (time, call) -> {
              ZoneId zone = call.state(0, ZoneId.class);
              if (zone == null) {
                throw call.notModelled(
                    "setTZ with '" + call.string(0) + "'", "It takes a TimeZone.");
              }
              time.zone = zone;
            });
  }

  private static void setDisplayValue(GlideDateTime time, Call call) {
    if (call.isMissing(1)) {
      time.parseDisplayed(call.string(0, ""), call);
    } else {
      setByFormat(time, time.displayZone(), call);
    }
  }

  private static void setByFormat(GlideDateTime time, ZoneId zone, Call call) {
    time.parse(call.string(0), call.string(1), zone, call);
    if (time.error != null) {
      throw call.error(time.error);
    }
  }

  private static void comparing(StubType<GlideDateTime> type) {
    type.method("compareTo", DateTimeStubs::compare)
        .method("equals", (time, call) -> compare(time, call) == 0)
        .method("before", (time, call) -> compare(time, call) < 0)
        .method("after", (time, call) -> compare(time, call) > 0)
        .method("onOrBefore", (time, call) -> compare(time, call) <= 0)
        .method("onOrAfter", (time, call) -> compare(time, call) >= 0);
  }

  private static int compare(GlideDateTime time, Call call) {
    return Long.compare(time.millis(call), GlideDateTime.argument(call, 0).millis(call));
  }

  private static void arithmetic(StubType<GlideDateTime> type) {
    type.voidMethod("add", (time, call) -> time.millis = time.millis(call) + amount(call))
        .voidMethod(
            "addSeconds", (time, call) -> time.millis = time.millis(call) + call.integer(0) * 1000)
        .method(
            "subtract",
            (time, call) -> {
              if (call.size() > 1) {
                return between(call);
              }
              time.millis = time.millis(call) - amount(call);
              return call.undefined();
            });
  }

  static long amount(Call call) {
    GlideDateTime length = call.state(0, GlideDateTime.class);
    return length == null ? call.integer(0) : length.millis(call);
  }

  /** Adds the methods that exist once for each zone, such as addDaysUTC and addDaysLocalTime. */
  private static void calendar(
      StubType<GlideDateTime> type, String suffix, BiFunction<GlideDateTime, Call, ZoneId> zone) {
    Map<String, ToIntFunction<ZonedDateTime>> getters =
        Map.of(
            "getYear",
            ZonedDateTime::getYear,
            "getMonth",
            ZonedDateTime::getMonthValue,
            "getDayOfMonth",
            ZonedDateTime::getDayOfMonth,
            "getDayOfWeek",
            time -> time.getDayOfWeek().getValue(),
            "getDaysInMonth",
            time -> time.toLocalDate().lengthOfMonth(),
            "getWeekOfYear",
            time -> time.get(WeekFields.SUNDAY_START.weekOfWeekBasedYear()));
    getters.forEach(
        (name, getter) ->
            type.method(
                name + suffix,
                (time, call) -> getter.applyAsInt(at(time, zone.apply(time, call), call))));

    Map<String, BiFunction<ZonedDateTime, Long, ZonedDateTime>> changes =
        Map.of(
            "addDays", ZonedDateTime::plusDays,
            "addWeeks", ZonedDateTime::plusWeeks,
            "addMonths", ZonedDateTime::plusMonths,
            "addYears", ZonedDateTime::plusYears,
            "setYear", (time, year) -> time.plusYears(year - time.getYear()),
            "setMonth", (time, month) -> time.plusMonths(month - time.getMonthValue()),
            "setDayOfMonth",
                (time, day) ->
                    time.with(
                        ChronoField.DAY_OF_MONTH,
                        Math.min(day, time.toLocalDate().lengthOfMonth())));
    changes.forEach(
        (name, change) ->
            type.voidMethod(
                name + suffix,
                (time, call) -> {
                  ZonedDateTime start = at(time, zone.apply(time, call), call);
                  try {
                    time.millis = change.apply(start, call.integer(0)).toInstant().toEpochMilli();
                  } catch (DateTimeException | ArithmeticException e) {
                    throw call.notModelled(
                        name + suffix + "(" + call.string(0) + ")", "The value is out of range.");
                  }
                }));
  }
}
