package dev.prebug.mutation.internal.worker;

import dev.prebug.mutation.internal.protocol.WorkerMessages.StopAt;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestEnding;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestFailure;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestRecord;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.opentest4j.TestAbortedException;

/** Collects the failures of a run, at most one for each test, and can end it at the first. */
class FailureListener implements EngineExecutionListener {
  final Map<String, TestFailure> failures = new LinkedHashMap<>();

  private final RunState run;
  private final Set<String> testIds;
  private final StopAt stopAt;
  private final Map<String, TestRecord> baseline;
  private final long mostSteps;
  private boolean stopped;

  FailureListener(
      RunState run, List<String> testIds, StopAt stopAt, Map<String, TestRecord> baseline) {
    this.run = run;
    this.testIds = new HashSet<>(testIds);
    this.stopAt = stopAt;
    this.baseline = baseline;
    mostSteps =
        testIds.stream()
            .flatMap(id -> Stream.ofNullable(baseline.get(id)))
            .mapToLong(TestRecord::steps)
            .max()
            .orElse(0);
    run.allowSteps(mostSteps);
  }

  @Override
  public void executionStarted(TestDescriptor test) {
    TestRecord normal = baseline.get(test.getUniqueId().toString());
    if (normal != null) {
      run.allowSteps(normal.steps());
      run.keepOn(normal.affected()::get);
    }
  }

  @Override
  public void executionFinished(TestDescriptor test, TestExecutionResult result) {
    TestFailure stop = run.takeStop();
    if (stop != null || isUnit(test.getUniqueId().toString())) {
      // Set-up runs before the next test is known.
      run.allowSteps(mostSteps);
      run.keepOn(mutant -> true);
    }
    if (!stopped && stop != null) {
      boolean passed = result.getStatus() != TestExecutionResult.Status.FAILED;
      add(unitOf(test), stop.ending(), stop.detail(), passed);
    } else if (!stopped && result.getStatus() == TestExecutionResult.Status.FAILED) {
      failed(unitOf(test), result.getThrowable().orElseGet(() -> new AssertionError("failed")));
    }
    // JUnit 5 cannot be cancelled. Jupiter takes this for the parent's failure, and tidies it up.
    if (stopped
        && !test.isRoot()
        && test.getUniqueId().getEngineId().orElse("").equals("junit-jupiter")) {
      throw new TestAbortedException("An earlier test has failed.");
    }
  }

  void failed(String testId, Throwable thrown) {
    add(
        testId,
        FailureClassifier.endingOf(thrown, !run.code.scripts().isEmpty()),
        FailureClassifier.describe(thrown),
        false);
  }

  /** Returns the id of the test that an invocation is part of, or else the descriptor's own. */
  String unitOf(TestDescriptor test) {
    for (TestDescriptor each = test; each != null; each = each.getParent().orElse(null)) {
      if (testIds.contains(each.getUniqueId().toString())) {
        return each.getUniqueId().toString();
      }
    }
    return test.getUniqueId().toString();
  }

  boolean isUnit(String id) {
    return testIds.contains(id);
  }

  private void add(String testId, TestEnding ending, String detail, boolean wasCaught) {
    failures.merge(
        testId,
        new TestFailure(testId, ending, detail, wasCaught),
        (first, later) -> first.ending() == TestEnding.UNJUDGED ? later : first);
    if (stopAt == StopAt.FIRST_BUT_LOOPS && ending == TestEnding.LOOPED) {
      stopped |= run.hasLoopedLong();
    } else {
      // After an unjudged test, another may still kill the mutant.
      stopped |= stopAt != StopAt.NONE && ending != TestEnding.UNJUDGED;
    }
  }
}
