package dev.prebug.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;

@VirtualTime(start = "2026-03-02T08:00", zone = "Europe/Oslo")
class VirtualTimeTest {
  private final Clock fromConstructor;

  VirtualTimeTest(Clock clock) {
    fromConstructor = clock;
  }

  @RepeatedTest(2)
  void eachTestHasOneFreshClock(VirtualClock clock) {
    assertThat(clock).isSameAs(fromConstructor);
    assertThat(clock.now()).hasToString("2026-03-02T08:00+01:00[Europe/Oslo]");
    clock.advance(Duration.ofDays(1));
  }

  @RepeatedTest(1)
  @VirtualTime(start = "2027-05-01")
  void theMethodOverridesTheClass(VirtualClock clock) {
    assertThat(clock.now()).hasToString("2027-05-01T00:00Z[UTC]");
  }

  @Test
  @VirtualTime(start = "2026-07-01T10:00Z", zone = "Europe/Oslo")
  void anOffsetFixesTheInstant(VirtualClock clock) {
    assertThat(clock.now().getHour()).isEqualTo(12);
  }

  @Test
  void otherParametersAreLeftToTheirOwnResolvers(TestInfo test, VirtualClock clock) {
    assertThat(test.getTestClass()).contains(VirtualTimeTest.class);
    assertThat(clock).isSameAs(fromConstructor);
  }

  @Nested
  class Inner {
    @Test
    void inheritsTheSettings(VirtualClock clock) {
      assertThat(clock.getZone()).hasToString("Europe/Oslo");
    }
  }

  @Test
  void badSettingsAreNamed() {
    assertThat(failuresOf(BadSettings.class))
        .hasSize(3)
        .allMatch(message -> message.contains("is not valid"));
  }

  @Test
  void thereIsNoClockForTheWholeClass() {
    assertThat(failuresOf(ClassWide.class)).singleElement().asString().contains("of its own");
  }

  private static List<String> failuresOf(Class<?> tests) {
    return EngineTestKit.engine("junit-jupiter")
        .selectors(selectClass(tests))
        .execute()
        .allEvents()
        .failed()
        .map(event -> event.getRequiredPayload(TestExecutionResult.class))
        .map(result -> result.getThrowable().orElseThrow().getMessage())
        .toList();
  }

  static class BadSettings {
    @Test
    @VirtualTime(start = "02.03.2026")
    void start(VirtualClock clock) {}

    @Test
    @VirtualTime(zone = "Oslo")
    void zone(VirtualClock clock) {}

    @Test
    @VirtualTime(start = "2026-03-29T02:30", zone = "Europe/Oslo")
    void skipped(VirtualClock clock) {}
  }

  @VirtualTime
  static class ClassWide {
    @BeforeAll
    static void once(VirtualClock clock) {}

    @Test
    void neverReached() {}
  }
}
