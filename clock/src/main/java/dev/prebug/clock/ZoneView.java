package dev.prebug.clock;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;

/** A virtual clock's time, seen from another zone. */
final class ZoneView extends Clock {
  private final VirtualClock source;
  private final ZoneId zone;

  ZoneView(VirtualClock source, ZoneId zone) {
    this.source = source;
    this.zone = zone;
  }

  @Override
  public ZoneId getZone() {
    return zone;
  }

  @Override
  public Clock withZone(ZoneId other) {
    return source.withZone(other);
  }

  @Override
  public Instant instant() {
    return source.instant();
  }
}
