package dev.prebug.core.explore;

import java.time.Duration;

/**
 * The conditions under which one world lives through a history.
 *
 * @param delay how late every message arrives
 * @param faulty whether the history's faults strike
 * @param copy tells apart runs that are otherwise the same
 */
record Variant(SyncPath path, Duration delay, boolean faulty, int copy) {
  static Variant prompt(SyncPath path) {
    return new Variant(path, Duration.ZERO, false, 0);
  }

  @Override
  public String toString() {
    return path
        + (delay.isZero() ? "" : " " + Words.of(delay) + " late")
        + (faulty ? " with faults" : "");
  }
}
