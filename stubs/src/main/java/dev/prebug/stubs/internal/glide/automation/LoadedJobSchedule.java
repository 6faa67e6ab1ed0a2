package dev.prebug.stubs.internal.glide.automation;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.clock.Schedule;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.schema.StoredDates;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.SessionFormats;
import dev.prebug.stubs.load.ExportRecord;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads the run_type and times of a loaded job, and schedules it by them. */
public final class LoadedJobSchedule {
  /** A higher week could mean "the last" or "the fifth". The docs do not say which. */
  private static final int LAST_CLEAR_WEEK = 4;

  private static final int MOST_REPEAT = 999;

  private final Platform platform;
  private final JobScheduler scheduler;
  private final Map<String, String> fields;
  private final String place;
  private final JobScheduler.Job job;

  public LoadedJobSchedule(
      Platform platform, JobScheduler scheduler, ExportRecord record, JobScheduler.Job job) {
    this(platform, scheduler, record.fields(), record.toString(), job);
  }

  /** Takes the fields of a job's record, and what to call that record in an error. */
  public LoadedJobSchedule(
      Platform platform,
      JobScheduler scheduler,
      Map<String, String> fields,
      String place,
      JobScheduler.Job job) {
    this.platform = platform;
    this.scheduler = scheduler;
    this.fields = fields;
    this.place = place;
    this.job = job;
  }

  private String text(String field) {
    return fields.getOrDefault(field, "");
  }

  public void schedule() {
    String type = text("run_type");
    switch (type) {
      case "", "on_demand", "parent" -> {}
      case "daily" -> onDays(day -> true, ChronoUnit.DAYS);
      case "weekly" -> onDays(weekdays(), ChronoUnit.WEEKS);
      case "monthly" -> onDays(dayOfMonth(), ChronoUnit.MONTHS);
      case "day_and_month_in_year" -> onDays(month().and(dayOfMonth()), ChronoUnit.YEARS);
      case "week_in_month" -> inWeek(weekdays(), ChronoUnit.MONTHS);
      case "day_week_month_year" -> inWeek(month().and(weekday()), ChronoUnit.YEARS);
      case "periodically" -> periodically();
      case "once" -> {
        // A job that was due before the start has already run on the real instance.
        if (time("run_start").isBefore(platform.now())) {
          noteEnded("run_start");
        } else {
          scheduler.runAt(job, time("run_start"));
        }
      }
      default -> refuse("The run type " + type);
    }
  }

  private void refuse(String timing) {
    scheduler.refuse(job, timing, job.script().name());
  }

  private void periodically() {
    long period = text("run_period").isBlank() ? 0 : time("run_period").toEpochMilli();
    if (period <= 0) {
      refuse("The missing repeat interval");
      return;
    }
    if (repeatEvery() > 1) {
      refuse("A 'Repeat every' beside the repeat interval");
      return;
    }
    long untilStart =
        text("run_start").isEmpty()
            ? 0
            : Duration.between(platform.now(), time("run_start")).toMillis();
    long delay = untilStart > 0 ? untilStart : period - Math.floorMod(-untilStart, period);
    Instant end = advancedTime("run_end");
    if (end == null) {
      scheduler.repeat(job, Duration.ofMillis(delay), Duration.ofMillis(period));
      return;
    }
    Instant first = platform.now().plusMillis(delay);
    Schedule ticks =
        after -> {
          long passed =
              after.toInstant().isBefore(first)
                  ? 0
                  : Duration.between(first, after.toInstant()).toMillis() / period + 1;
          return Optional.of(first.plusMillis(passed * period).atZone(after.getZone()));
        };
    follow(until(end, ticks));
  }

  private Predicate<LocalDate> weekday() {
    int weekday = number("run_dayofweek", 7);
    return day -> day.getDayOfWeek().getValue() == weekday;
  }

  private Predicate<LocalDate> weekdays() {
    String days = text("run_daysofweek").strip();
    if (days.isEmpty()) {
      return weekday();
    }
    if (!days.matches("[1-7][1-7, ]*")) {
      throw unreadable("run_daysofweek");
    }
    return day -> days.contains(Integer.toString(day.getDayOfWeek().getValue()));
  }

  private Predicate<LocalDate> dayOfMonth() {
    int dayOfMonth = number("run_dayofmonth", 31);
    return day -> day.getDayOfMonth() == Math.min(dayOfMonth, day.lengthOfMonth());
  }

  private Predicate<LocalDate> month() {
    int month = number("run_month", 12);
    return day -> day.getMonthValue() == month;
  }

  private void inWeek(Predicate<LocalDate> isRunDay, ChronoUnit cycle) {
    int week = number("run_weekinmonth", 6);
    if (week > LAST_CLEAR_WEEK) {
      refuse("Week " + week + " of the month");
      return;
    }
    if (cycle == ChronoUnit.MONTHS) {
      platform.assume(PlatformAssumptions.JOB_WEEK);
    }
    onDays(isRunDay.and(day -> day.get(ChronoField.ALIGNED_WEEK_OF_MONTH) == week), cycle);
  }

  private void onDays(Predicate<LocalDate> isRunDay, ChronoUnit cycle) {
    ZoneId zone = zone();
    // With a zone, the platform calculates run_time from the time that was entered.
    boolean isEntered = !text("time_zone").isBlank() && !text("entered_time").isBlank();
    if (!isEntered && !zone.normalized().equals(ZoneOffset.UTC)) {
      platform.assume(PlatformAssumptions.JOB_TIME);
    }
    Schedule daily =
        Schedule.daily(
            isEntered
                ? LocalTime.ofInstant(time("entered_time"), ZoneOffset.UTC)
                : LocalTime.ofInstant(time("run_time"), zone));
    Schedule runs = only(isRunDay, daily);
    Instant start = advancedTime("run_start");
    ZonedDateTime from = (start == null ? platform.now() : start.minusNanos(1)).atZone(zone);
    int every = cycle == ChronoUnit.YEARS ? 1 : repeatEvery();
    if (every > 1) {
      platform.assume(PlatformAssumptions.JOB_REPEAT);
      LocalDate first = startOf(cycle, runs.nextAfter(from).orElseThrow().toLocalDate());
      runs = only(day -> cycle.between(first, startOf(cycle, day)) % every == 0, runs);
    }
    Schedule unbounded = runs;
    Schedule started = after -> unbounded.nextAfter(after.isBefore(from) ? from : after);
    Instant end = advancedTime("run_end");
    follow((end == null ? started : until(end, started)).in(zone));
  }

  private void follow(Schedule schedule) {
    if (schedule.nextAfter(platform.time()).isPresent()) {
      scheduler.schedule(job, schedule);
    } else {
      noteEnded("run_end");
    }
  }

  private void noteEnded(String field) {
    platform.observe(
        ObservationKind.JOB_HAS_NO_RUN_LEFT, job.script().name(), field + " is " + text(field));
  }

  private static Schedule only(Predicate<LocalDate> isRunDay, Schedule all) {
    return after -> {
      Optional<ZonedDateTime> next = all.nextAfter(after);
      while (next.isPresent() && !isRunDay.test(next.get().toLocalDate())) {
        next = all.nextAfter(next.get());
      }
      return next;
    };
  }

  private static Schedule until(Instant end, Schedule all) {
    return after -> all.nextAfter(after).filter(next -> !next.toInstant().isAfter(end));
  }

  private static LocalDate startOf(ChronoUnit cycle, LocalDate day) {
    return switch (cycle) {
      case WEEKS -> day.with(DayOfWeek.MONDAY);
      case MONTHS -> day.withDayOfMonth(1);
      default -> day;
    };
  }

  /** An export has values in the advanced fields even when "Advanced" is off. */
  private boolean isAdvanced(String field) {
    return List.of("true", "1").contains(text("advanced")) && !text(field).isBlank();
  }

  private @Nullable Instant advancedTime(String field) {
    return isAdvanced(field) ? time(field) : null;
  }

  private int repeatEvery() {
    return isAdvanced("repeat_every") ? number("repeat_every", MOST_REPEAT) : 1;
  }

  private ZoneId zone() {
    for (String field : List.of("time_zone", "run_as_tz")) {
      if (!text(field).isBlank()) {
        return requireNonNullElse(
            SessionFormats.zone(platform, text(field), "the job " + job.script().name()),
            platform.systemZone());
      }
    }
    return platform.systemZone();
  }

  private Instant time(String field) {
    String text = text(field).strip();
    LocalDateTime time =
        StoredDates.parse(
            text.length() <= "HH:mm:ss".length() ? ("1970-01-01 " + text).strip() : text);
    if (time == null) {
      throw unreadable(field);
    }
    return time.toInstant(ZoneOffset.UTC);
  }

  private int number(String field, int most) {
    String text = text(field).isBlank() ? "1" : text(field).strip();
    if (!text.matches("[1-9]\\d{0,2}") || Integer.parseInt(text) > most) {
      throw unreadable(field);
    }
    return Integer.parseInt(text);
  }

  private RuntimeException unreadable(String field) {
    return new IllegalArgumentException(
        "The job " + place + " has the " + field + " '" + text(field) + "', which is not valid");
  }
}
