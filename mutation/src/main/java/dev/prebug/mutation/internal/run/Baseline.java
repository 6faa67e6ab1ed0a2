package dev.prebug.mutation.internal.run;

import static dev.prebug.mutation.internal.model.MutationSetting.HEAP_MEGABYTES;
import static dev.prebug.mutation.internal.model.MutationSetting.PATIENCE;
import static dev.prebug.mutation.internal.model.MutationSetting.SCRIPTS;

import dev.prebug.mutation.MutationException;
import dev.prebug.mutation.internal.model.MutationPlan.PlannedMutant;
import dev.prebug.mutation.internal.model.MutationSettings;
import dev.prebug.mutation.internal.protocol.WorkerMessages.BaselineRecord;
import dev.prebug.mutation.internal.protocol.WorkerMessages.DiscoverTests;
import dev.prebug.mutation.internal.protocol.WorkerMessages.DiscoveredTests;
import dev.prebug.mutation.internal.protocol.WorkerMessages.RecordBaseline;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestEnding;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestFailure;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestRecord;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestUnit;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TrialOutcome;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TrialRules;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What the tests do on the unchanged code, in the order in which JUnit runs them. */
record Baseline(
    List<BaselineTest> tests, BaselineRecord record, boolean resetsStatics, boolean isScripts) {
  /** A test, and what it did. */
  record BaselineTest(TestUnit unit, TestRecord record) {
    boolean isLight() {
      return record.cost() <= TestRecord.HEAVY_COST;
    }

    boolean isAffectedBy(PlannedMutant mutant) {
      return record.affected().get(mutant.effectProbe());
    }

    /** Tells whether it leaves something behind that the tests of other classes can see. */
    boolean changesSharedState() {
      return record.changedStatics().stream().anyMatch(name -> !name.equals(unit.className()));
    }
  }

  /** Runs the tests, and tells every worker what it needs to know of that. */
  static Baseline of(CodeUnderTest subject, MutationSettings settings, WorkerPool workers)
      throws InterruptedException {
    RestartingWorker worker = workers.first();
    Duration patience = settings.get(PATIENCE);
    Object found = worker.ask(new DiscoverTests(subject.tests()), TimeLimits.firstRun(patience, 0));
    if (!(found instanceof DiscoveredTests discovered)) {
      throw new MutationException("The search for tests " + detailOf(found));
    }
    List<TestUnit> units = subject.select(discovered.tests());
    Baseline baseline = run(units, true, settings, worker);
    if (baseline.unrepeatable() > 0 && baseline.record.changesStatics()) {
      // The state may belong with something that stays, such as a context or a registry.
      worker.stop();
      Baseline keeping = run(units, false, settings, worker);
      if (keeping.unrepeatable() < baseline.unrepeatable()) {
        baseline = keeping;
      } else {
        worker.stop();
      }
    }
    if (baseline.tests.isEmpty()) {
      throw new MutationException(
          "No test ran in "
              + String.join(", ", subject.tests())
              + ": each is excluded, disabled, or a mutation run itself.");
    }
    workers.tellAll(
        new TrialRules(baseline.record.tests(), baseline.record.touched(), baseline.resetsStatics));
    return baseline;
  }

  private static Baseline run(
      List<TestUnit> units,
      boolean resetsStatics,
      MutationSettings settings,
      RestartingWorker worker)
      throws InterruptedException {
    Object reply =
        worker.ask(
            new RecordBaseline(units.stream().map(TestUnit::id).toList(), resetsStatics),
            TimeLimits.firstRun(settings.get(PATIENCE), units.size()));
    if (reply instanceof BaselineRecord record) {
      List<BaselineTest> tests = new ArrayList<>();
      for (TestUnit unit : units) {
        TestRecord ran = record.tests().get(unit.id());
        if (ran != null) {
          tests.add(new BaselineTest(unit, ran));
        }
      }
      return new Baseline(tests, record, resetsStatics, !settings.get(SCRIPTS).isEmpty());
    }
    TestFailure failure = ((TrialOutcome) reply).failures().get(0);
    throw new MutationException(
        nameOf(failure, units)
            + " fails on the unchanged code, so no mutant can be judged:\n"
            + failure.detail()
            + (failure.ending() == TestEnding.OUT_OF_MEMORY
                ? "\nThe heap cap is "
                    + settings.get(HEAP_MEGABYTES)
                    + " MB; heapMegabytes(...) raises it."
                : ""));
  }

  /** Names the test that failed; where its class did, the first test of that. */
  static String nameOf(TestFailure failure, List<TestUnit> ran) {
    return failure.testId().isEmpty() && ran.size() > 1
        ? "A test"
        : ran.stream()
            .filter(unit -> unit.id().startsWith(failure.testId()))
            .map(TestUnit::name)
            .findFirst()
            .orElse("A test");
  }

  private static String detailOf(Object fatal) {
    return ((TrialOutcome) fatal).failures().get(0).detail();
  }

  private long unrepeatable() {
    return tests.stream().filter(test -> !test.record.repeatable()).count();
  }

  /** Returns the tests that run a mutant's place. */
  List<BaselineTest> reaching(PlannedMutant mutant) {
    return tests.stream().filter(test -> test.record.reached().get(mutant.reachProbe())).toList();
  }

  /** Returns the tests in which a mutant changes a value or a branch. */
  List<BaselineTest> affectedBy(PlannedMutant mutant) {
    return tests.stream().filter(test -> test.isAffectedBy(mutant)).toList();
  }

  /** Tells whether a run leaves state behind that cannot be put back. */
  boolean keepsState() {
    return record.keepsObjects() || !resetsStatics;
  }

  /** Returns the least isolation in which a mutant meets the state that a new JVM would give it. */
  Isolation isolationOf(PlannedMutant mutant) {
    // A script's text is handed out for each instance, but a class is loaded only once.
    if ((mutant.isSwitchable() || isScripts) && !record.startUp().get(mutant.effectProbe())) {
      return Isolation.SHARED;
    }
    return above(Isolation.SHARED);
  }

  /** What a library keeps, a new class loader does not renew. */
  Isolation above(Isolation isolation) {
    return isolation == Isolation.SHARED && !keepsState()
        ? Isolation.NEW_LOADER
        : Isolation.NEW_JVM;
  }
}
