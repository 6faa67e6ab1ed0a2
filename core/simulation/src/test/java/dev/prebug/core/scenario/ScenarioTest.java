package dev.prebug.core.scenario;

import static dev.prebug.core.scenario.StepResult.Status.FAILED;
import static dev.prebug.core.scenario.StepResult.Status.ON_WRONG_STATE;
import static dev.prebug.core.scenario.StepResult.Status.PASSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.clock.Schedule;
import dev.prebug.clock.VirtualClock;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.journal.Journal;
import dev.prebug.core.state.Row;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

class ScenarioTest {
  private final VirtualClock clock =
      VirtualClock.at(ZonedDateTime.parse("2026-03-01T08:00+01:00[Europe/Oslo]"));
  private final Directory users = new Directory();

  private static Scenario.Builder about007() {
    return Scenario.builder("Story").about("users", "number", "007");
  }

  private ScenarioResult run(Scenario.Builder scenario) {
    return scenario.build().on(clock, users).runAll();
  }

  @Test
  void stepsShareOneStateAndJobsRunOnTheWay() {
    var unused =
        clock.schedule(
            () -> users.put("007", "active", "false"), Schedule.daily(LocalTime.of(2, 0)));

    ScenarioResult result =
        run(
            about007()
                .step("Hire", () -> users.put("007", "name", "Åse", "active", "true"))
                .expect("active", true)
                .at(LocalDate.of(2026, 3, 2))
                .step("A night passes")
                .expect("active", false)
                .expect("name", "Åse")
                .after(Duration.ofHours(3))
                .step("Erase", () -> users.remove("007"))
                .expectNoRow());

    result.assertPassed();
    assertThat(result)
        .hasToString(
            """
        Story: 3 of 3 steps passed
          Step 1, 2026-03-01 08:00, Hire: passed (users: 1 inserted)
          Step 2, 2026-03-02 12:00, A night passes: passed (users: 1 updated)
          Step 3, 2026-03-02 15:00, Erase: passed (users: 1 deleted)\
        """);
  }

  @Test
  void afterAFailureNoStepPassesThoughItsOwnChecksHold() {
    ScenarioResult result =
        run(
            about007()
                .step("Hire", () -> users.put("007", "active", "true"))
                .step("Leave")
                .expect("active", false)
                .step("Rename", () -> users.put("007", "name", "Åse"))
                .expect("name", "Åse"));

    assertThat(result.steps())
        .extracting(StepResult::status)
        .containsExactly(PASSED, FAILED, ON_WRONG_STATE);
    assertThat(result.steps().get(2).problems()).isEmpty();
    assertThat(result.passed()).isFalse();
    assertThatThrownBy(result::assertPassed)
        .hasMessageContaining(
            "active of users with number '007' is 'true', but should be 'false' (written at sync.js:12)")
        .isInstanceOfSatisfying(
            AssertionFailedError.class,
            e -> assertThat(e.getActual().getValue()).isEqualTo("active = true"));
  }

  @Test
  void dynamicTestsRunEachStepOnceAndInOrderWhateverOrderTheyAreCalledIn() throws Throwable {
    List<String> ran = new ArrayList<>();
    List<DynamicTest> tests =
        about007()
            .step("One", () -> ran.add("one"))
            .step(
                "Two",
                () ->
                    Journal.of(clock)
                        .record(
                            new Entry.Log(clock.instant(), Entry.Log.Level.WARN, "skipped", null)))
            .expect("name", "Åse")
            .step("Three", () -> ran.add("three"))
            .build()
            .on(clock, users)
            .dynamicTests()
            .toList();
    assertThat(tests)
        .extracting(DynamicTest::getDisplayName)
        .containsExactly("1. One", "2. Two", "3. Three");
    assertThat(ran).isEmpty();

    assertThatThrownBy(tests.get(2).getExecutable()::execute)
        .isInstanceOf(TestAbortedException.class)
        .hasMessageContainingAll("wrong state", "Step 2");
    assertThatThrownBy(tests.get(1).getExecutable()::execute)
        .isInstanceOf(AssertionFailedError.class)
        .hasMessageContainingAll("no such row", "WARN skipped");
    tests.get(0).getExecutable().execute();
    assertThat(ran).containsExactly("one", "three");
  }

  @Test
  void whatAnActionOrAnAssertionThrowsFailsItsStep() {
    RuntimeException broken = new IllegalStateException("no such unit");
    ScenarioResult result =
        run(
            about007()
                .step(
                    "Move",
                    () -> {
                      throw broken;
                    })
                .step("Count")
                .check(tables -> assertThat(tables.tableNames()).as("tables").isNotEmpty()));

    assertThatThrownBy(result::assertPassed)
        .hasMessageContaining("IllegalStateException: no such unit")
        .hasCause(broken);
    assertThat(result.steps().get(1).problems()).singleElement().asString().contains("[tables]");
  }

  @Test
  void aMissingRowNamesTheNearestAndADuplicateIsNoMatch() {
    users.put("7");
    ScenarioResult result =
        run(
            about007()
                .step("Missing")
                .expect("name", "")
                .step(
                    "Twice", () -> List.of("a", "b").forEach(id -> users.put(id, "number", "007")))
                .expect("name", "")
                .step("Not gone")
                .expectNoRow());

    assertThat(result.steps().get(0).problems().get(0))
        .contains("'7', which differs only in leading zeros");
    assertThat(result.steps().get(1).problems().get(0)).contains("there are 2 such rows");
    assertThat(result.steps().get(2).problems()).isNotEmpty();
  }

  @Test
  void followsReferences() {
    users.put("001", "name", "Kari");
    assertThat(
            run(about007()
                    .step("Hire", () -> users.put("007", "manager", "id-001"))
                    .expect("manager.name", "Kari")
                    .expect("manager.manager.name", null))
                .passed())
        .isTrue();
  }

  @Test
  void aDiffLeavesOutBookkeepingAndSnapshotsShareTheirRows() {
    for (int i = 0; i < 7_804; i++) {
      users.put("n" + i, "name", "Same");
    }
    ScenarioResult result =
        run(
            about007()
                .step(
                    "Sync",
                    () -> {
                      users.put("n1", "name", "Same");
                      users.put("n2", "name", "New");
                    })
                .step("Idle"));

    StepResult sync = result.steps().get(0);
    assertThat(sync.changes())
        .singleElement()
        .satisfies(write -> assertThat(write.after().get("name")).isEqualTo("New"));
    List<Row> before = result.initialTables().get(0).rows();
    assertThat(before.get(2).get("name")).isEqualTo("Same");
    assertThat(sync.tables().get(0).rows().get(3)).isSameAs(before.get(3));
    assertThat(result.steps().get(1).tables().get(0)).isSameAs(sync.tables().get(0));
  }

  @Test
  void refusesAWrongColumnOrTimeBeforeAnyStepRuns() {
    assertThatThrownBy(
            () ->
                run(
                    about007()
                        .step("Hire", () -> users.put("007"))
                        .step("Check")
                        .expect("manager.nmae", "x")))
        .hasMessageContainingAll("Step 'Check'", "The nearest is 'name'");
    assertThatThrownBy(
            () ->
                run(
                    about007()
                        .step("Hire", () -> users.put("007"))
                        .at(LocalDate.of(2026, 2, 1))
                        .step("Past")))
        .hasMessageContainingAll("Step 'Past'", "cannot go back");
    assertThat(users.tableNames()).isEmpty();
  }

  @Test
  void theBuilderRefusesWhatWouldTestNothing() {
    assertThatThrownBy(() -> about007().build()).hasMessageContaining("no steps");
    assertThatThrownBy(() -> about007().step("x").after(Duration.ofDays(1)).expect("name", ""))
        .hasMessageContaining("followed by the step");
    assertThatThrownBy(() -> Scenario.builder("x").step("x").expect("name", ""))
        .hasMessageContaining("about(");
  }
}
