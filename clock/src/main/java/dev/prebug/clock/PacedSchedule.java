package dev.prebug.clock;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Optional;
import java.util.function.Function;

/** Runs whenever the wall clock shows a matching time: twice in a repeated hour, never in a gap. */
record PacedSchedule(String name, Function<LocalDateTime, Optional<LocalDateTime>> following)
    implements Schedule {

  @Override
  public Optional<ZonedDateTime> nextAfter(ZonedDateTime time) {
    ZoneRules rules = time.getZone().getRules();
    ZoneOffset offset = time.getOffset();
    ZoneOffsetTransition change = rules.nextTransition(time.toInstant());
    Optional<LocalDateTime> local = following.apply(time.toLocalDateTime());
    while (local.isPresent()) {
      Instant next = local.get().toInstant(offset);
      if (change == null || next.isBefore(change.getInstant())) {
        return Optional.of(next.atZone(time.getZone()));
      }
      offset = change.getOffsetAfter();
      local = following.apply(change.getDateTimeAfter().minusSeconds(1));
      change = rules.nextTransition(change.getInstant());
    }
    return Optional.empty();
  }

  @Override
  public String toString() {
    return name;
  }
}
