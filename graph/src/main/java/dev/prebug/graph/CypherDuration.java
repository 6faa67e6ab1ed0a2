package dev.prebug.graph;

import java.time.Duration;

/**
 * Cypher's duration, which unlike Java's holds months, days and seconds side by side.
 *
 * @param months whole months
 * @param days whole days
 * @param seconds whole seconds, rounded down
 * @param nanos the rest, from 0 to 999,999,999
 */
public record CypherDuration(long months, long days, long seconds, long nanos) {
  /** Carries whole seconds over from the nanoseconds. */
  public CypherDuration {
    seconds = Math.addExact(seconds, Math.floorDiv(nanos, 1_000_000_000L));
    nanos = Math.floorMod(nanos, 1_000_000_000L);
  }

  /** Returns the ISO 8601 form, as Cypher's {@code toString()} does. */
  @Override
  public String toString() {
    String date = part(months / 12, "Y") + part(months % 12, "M") + part(days, "D");
    if (seconds == 0 && nanos == 0) {
      return date.isEmpty() ? "PT0S" : "P" + date;
    }
    return "P" + date + Duration.ofSeconds(seconds, nanos).toString().substring(1);
  }

  private static String part(long amount, String unit) {
    return amount == 0 ? "" : amount + unit;
  }
}
