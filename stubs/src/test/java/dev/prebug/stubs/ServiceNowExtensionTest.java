package dev.prebug.stubs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.clock.VirtualClock;
import dev.prebug.clock.VirtualTime;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.Stubs;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

@VirtualTime(start = "2026-03-02T08:00", zone = "Europe/Oslo")
@ServiceNowTest(seed = 7, stubs = ServiceNowExtensionTest.Answer.class)
class ServiceNowExtensionTest {
  static final class Answer implements StubProvider {
    @Override
    public void register(Stubs stubs) {
      stubs.value("answerToAll", 42);
    }
  }

  private final ServiceNow fromConstructor;

  ServiceNowExtensionTest(ServiceNow sn) {
    fromConstructor = sn;
  }

  @BeforeEach
  void addUser(ServiceNow sn) {
    sn.insert("sys_user", Map.of("user_name", "ann"));
  }

  @RepeatedTest(2)
  void eachTestHasOneFreshInstanceOnItsClock(ServiceNow sn, VirtualClock clock) {
    assertThat(sn).isSameAs(fromConstructor);
    assertThat(sn.clock()).isSameAs(clock);
    assertThat(sn.table("sys_user").rows()).hasSize(1);
    assertThat(sn.eval("gs.nowDateTime() + ' ' + answerToAll")).isEqualTo("2026-03-02 08:00:00 42");
  }

  @Test
  @ServiceNowTest
  void theNearestAnnotationCounts(ServiceNow sn) {
    assertThat(sn.eval("typeof answerToAll")).isEqualTo("undefined");
  }
}
