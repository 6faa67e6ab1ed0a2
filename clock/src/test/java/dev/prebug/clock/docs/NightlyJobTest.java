package dev.prebug.clock.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.clock.Schedule;
import dev.prebug.clock.VirtualClock;
import dev.prebug.clock.VirtualTime;
import java.time.Duration;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

@VirtualTime(start = "2026-03-28T00:00", zone = "Europe/Oslo")
class NightlyJobTest {
  @Test
  void runsOnceANightAcrossDaylightSaving(VirtualClock clock) {
    var runs = new ArrayList<String>();
    clock.schedule(
        () -> runs.add(clock.now().toLocalTime().toString()), Schedule.cron("30 2 * * *"));

    clock.advance(Duration.ofDays(3));

    assertThat(runs).containsExactly("02:30", "03:00", "02:30");
  }
}
