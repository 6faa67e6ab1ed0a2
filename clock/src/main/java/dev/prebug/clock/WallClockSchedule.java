package dev.prebug.clock;

import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.Optional;
import java.util.function.Function;

/** Runs once for each wall-clock time, also when daylight saving skips or repeats that time. */
record WallClockSchedule(String name, Function<LocalDateTime, Optional<LocalDateTime>> following)
    implements Schedule {

  static Schedule daily(LocalTime at) {
    return new WallClockSchedule(
        "Daily at " + at,
        time -> Optional.of(time.plusDays(time.toLocalTime().isBefore(at) ? 0 : 1).with(at)));
  }

  @Override
  public Optional<ZonedDateTime> nextAfter(ZonedDateTime time) {
    Optional<LocalDateTime> local = following.apply(time.toLocalDateTime());
    while (local.isPresent()) {
      ZonedDateTime next = firstOccurrence(local.get(), time.getZone());
      if (next.isAfter(time)) {
        return Optional.of(next);
      }
      local = following.apply(local.get());
    }
    return Optional.empty();
  }

  private static ZonedDateTime firstOccurrence(LocalDateTime local, ZoneId zone) {
    ZoneOffsetTransition change = zone.getRules().getTransition(local);
    return change != null && change.isGap() ? change.getInstant().atZone(zone) : local.atZone(zone);
  }

  @Override
  public String toString() {
    return name;
  }
}
