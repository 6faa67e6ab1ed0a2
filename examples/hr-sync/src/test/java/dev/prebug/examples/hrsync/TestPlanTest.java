package dev.prebug.examples.hrsync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.scenario.StepResult;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class TestPlanTest {
  @TestFactory
  Stream<DynamicTest> theCorrectedScriptsPassEveryStep() {
    var sync = new HrSync(VirtualClock.at(HrSync.START), HrSync.first(8), Scripts.CORRECTED);
    return TestPlan.on(sync).dynamicTests();
  }

  @Test
  void theDeliveredScriptsFailOnTheMorningBetweenTwoContracts() {
    try (var sync =
        new HrSync(VirtualClock.at(HrSync.START), HrSync.first(8), Scripts.AS_DELIVERED)) {
      var statuses = TestPlan.on(sync).runAll().steps().stream().map(StepResult::status).toList();
      assertThat(statuses).hasSize(12);
      assertThat(statuses.subList(0, 9)).containsOnly(StepResult.Status.PASSED);
      assertThat(statuses.get(9)).isEqualTo(StepResult.Status.FAILED);
      assertThat(statuses.subList(10, 12)).containsOnly(StepResult.Status.ON_WRONG_STATE);
    }
  }
}
