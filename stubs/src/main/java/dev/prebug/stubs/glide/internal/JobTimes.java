package dev.prebug.stubs.glide.internal;

import dev.prebug.clock.Schedule;
import dev.prebug.stubs.load.ExportRecord;
import dev.prebug.stubs.store.internal.Dates;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Reads when a loaded job runs. */
final class JobTimes {
  private final Platform platform;
  private final ExportRecord record;

  JobTimes(Platform platform, ExportRecord record) {
    this.platform = platform;
    this.record = record;
  }

  void schedule(Jobs.Job job) {
    String type = record.get("run_type");
    switch (type) {
      case "", "on_demand" -> {}
      case "daily" -> onDays(job, day -> true);
      case "weekly" -> {
        int weekday = number("run_dayofweek", 7);
        onDays(job, day -> day.getDayOfWeek().getValue() == weekday);
      }
      case "monthly" -> {
        int dayOfMonth = number("run_dayofmonth", 31);
        onDays(job, day -> day.getDayOfMonth() == Math.min(dayOfMonth, day.lengthOfMonth()));
      }
      case "periodically" -> periodically(job);
      case "once" -> {
        // One whose time has passed has run on the instance that it was exported from.
        if (!time("run_start").isBefore(platform.now())) {
          platform.jobs().runAt(job, time("run_start"));
        }
      }
      default ->
          platform.observe(
              "job is not scheduled",
              record.name(),
              "the run type " + type + " is not modelled; use sn.schedule");
    }
  }

  private void periodically(Jobs.Job job) {
    long period = time("run_period").toEpochMilli();
    if (period <= 0) {
      platform.observe("job is not scheduled", record.name(), "it has no repeat interval");
      return;
    }
    long untilStart =
        record.get("run_start").isEmpty()
            ? 0
            : Duration.between(platform.now(), time("run_start")).toMillis();
    long delay = untilStart > 0 ? untilStart : period - Math.floorMod(-untilStart, period);
    platform.jobs().repeat(job, Duration.ofMillis(delay), Duration.ofMillis(period));
  }

  private void onDays(Jobs.Job job, Predicate<LocalDate> isRunDay) {
    ZoneId zone = zone();
    if (!zone.normalized().equals(ZoneOffset.UTC)) {
      platform.assume(Assumption.JOB_TIME);
    }
    Schedule daily = Schedule.daily(LocalTime.ofInstant(time("run_time"), zone));
    Schedule chosen =
        after -> {
          Optional<ZonedDateTime> next = daily.nextAfter(after);
          while (next.isPresent() && !isRunDay.test(next.get().toLocalDate())) {
            next = daily.nextAfter(next.get());
          }
          return next;
        };
    platform.jobs().schedule(job, chosen.in(zone));
  }

  private ZoneId zone() {
    for (String field : List.of("time_zone", "run_as_tz")) {
      if (ZoneId.getAvailableZoneIds().contains(record.get(field))) {
        return ZoneId.of(record.get(field));
      }
    }
    return platform.zone();
  }

  private Instant time(String field) {
    String text = record.get(field).strip();
    LocalDateTime time =
        Dates.parse(text.length() <= "HH:mm:ss".length() ? ("1970-01-01 " + text).strip() : text);
    if (time == null) {
      throw unreadable(field);
    }
    return time.toInstant(ZoneOffset.UTC);
  }

  private int number(String field, int most) {
    String text = record.get(field).isBlank() ? "1" : record.get(field).strip();
    if (!text.matches("[1-9]\\d?") || Integer.parseInt(text) > most) {
      throw unreadable(field);
    }
    return Integer.parseInt(text);
  }

  private RuntimeException unreadable(String field) {
    return new IllegalArgumentException(
        "The job "
            + record
            + " has the "
            + field
            + " '"
            + record.get(field)
            + "', which is not valid");
  }
}
