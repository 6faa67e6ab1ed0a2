package dev.prebug.examples.shop;

import static dev.prebug.e2e.E2eAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.e2e.report.AttemptResult;
import dev.prebug.e2e.report.Comparison;
import dev.prebug.e2e.report.RunSummary;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The fixtures catch the race, the repeat run measures it, and the comparison proves the fix. */
class RaceStoryTest {
  @Test
  void theFixIsShownToBeBetter() {
    RunSummary latest = repeatOn("latest", "");
    RunSummary fix = repeatOn("fix-1", "latest");

    List<AttemptResult> failed =
        latest.test("confirmsAnOrder").attempts().stream().filter(AttemptResult::failed).toList();
    assertThat(failed).isNotEmpty();
    for (AttemptResult attempt : failed) {
      // The page looked fine, so the log is the only witness.
      assertThat(attempt.problems())
          .singleElement()
          .satisfies(
              problem -> {
                assertThat(problem.category()).isEqualTo("race");
                assertThat(problem.detail())
                    .contains("OptimisticLockException", "\tat " + OrderSaga.class.getName());
              });
      assertThat(attempt.files()).contains("trace.zip", "video.webm", "screenshot.png");
      assertThat(Runs.OUTPUT.resolve("latest").resolve(attempt.folder()).resolve("timeline.jsonl"))
          .content(UTF_8)
          .containsSubsequence(
              "POST http://127.0.0.1", "/orders -> 303", "OptimisticLockException", "confirmed");
    }

    assertThat(fix.test("confirmsAnOrder").failureRate()).isShownBelow(0.15);
    assertThat(Comparison.of(latest, fix)).showsImprovement();
    assertThat(Runs.OUTPUT.resolve("fix-1/comparison.md")).content(UTF_8).contains(": better");
  }

  private static RunSummary repeatOn(String version, String baseline) {
    return Runs.launch(
        version,
        OrderTest.class,
        Map.of(
            "prebug.versions",
            "shop:" + version,
            "prebug.filter",
            "confirmsAnOrder",
            "prebug.repeat",
            "20",
            "prebug.e2e.baseline",
            baseline));
  }
}
