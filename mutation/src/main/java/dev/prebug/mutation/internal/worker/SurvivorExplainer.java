package dev.prebug.mutation.internal.worker;

import dev.prebug.mutation.internal.protocol.WorkerMessages.Activation;
import dev.prebug.mutation.internal.protocol.WorkerMessages.ExplainSurvivor;
import dev.prebug.mutation.internal.protocol.WorkerMessages.Explanation;
import dev.prebug.mutation.internal.protocol.WorkerMessages.LoopLimit;
import dev.prebug.mutation.internal.protocol.WorkerMessages.StopAt;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestUnit;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TrialOutcome;
import dev.prebug.support.secrets.Secrets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Runs tests with and without a survivor, and finds the first thing that they could have checked.
 */
final class SurvivorExplainer {
  /** By test, so that a survivor which changes no table costs one run and not two. */
  private static final Map<String, Long> UNCHANGED_TABLES = new HashMap<>();

  /** Only the first calls of a test are traced, so a long one need not run to its end. */
  private static final LoopLimit LIMIT = new LoopLimit(1_000_000, Duration.ZERO);

  private final ExplainSurvivor survivor;
  private final TrialRunner runner;
  private boolean changedStatics;

  private SurvivorExplainer(ExplainSurvivor survivor, TrialRunner runner) {
    this.survivor = survivor;
    this.runner = runner;
  }

  static Explanation explain(ExplainSurvivor survivor, TrialRunner runner)
      throws InterruptedException {
    SurvivorExplainer explainer = new SurvivorExplainer(survivor, runner);
    for (TestUnit test : survivor.tests()) {
      Explanation found = explainer.explain(test);
      if (!found.text().isEmpty()) {
        return masked(found, new Secrets());
      }
    }
    return Explanation.NONE;
  }

  /** Returns an explanation without secrets. An assertion that holds one is left out. */
  static Explanation masked(Explanation found, Secrets secrets) {
    String assertion = found.assertion();
    return new Explanation(
        secrets.mask(found.text()), secrets.mask(assertion).equals(assertion) ? assertion : "");
  }

  private Explanation explain(TestUnit test) throws InterruptedException {
    Activation unchanged = survivor.activation().withoutMutants();
    RunState mutated = observe(test, survivor.activation());
    if (mutated.tables != null
        && Objects.equals(UNCHANGED_TABLES.get(test.id()), mutated.tables.fingerprint())) {
      return Explanation.NONE;
    }
    RunState plain = observe(test, unchanged);
    if (plain.tables != null) {
      UNCHANGED_TABLES.put(test.id(), plain.tables.fingerprint());
    }
    Explanation found = difference(plain, mutated);
    // A value that differs from run to run is no work of the mutant's.
    if (found.text().isEmpty() || !found.equals(difference(observe(test, unchanged), mutated))) {
      return Explanation.NONE;
    }
    return new Explanation(
        "In " + test.name() + ", " + found.text() + ", and the test does not check that.",
        changedStatics ? "" : found.assertion());
  }

  private RunState observe(TestUnit test, Activation activation) throws InterruptedException {
    boolean isJava = runner.code().scripts().isEmpty();
    RunState run = new RunState(runner.code(), activation, isJava ? LIMIT : LoopLimit.NONE);
    if (isJava) {
      run.trace = new CallTrace(survivor.owner(), survivor.method());
    } else {
      run.tables = new TableDifference();
    }
    List<String> ids = List.of(test.id());
    TrialOutcome outcome =
        runner.execute(run, ids, new FailureListener(run, ids, StopAt.FIRST, Map.of()));
    // Then the call may give another result when it stands alone.
    changedStatics |=
        outcome.changedStatics().stream().anyMatch(name -> !name.equals(test.className()));
    return run;
  }

  private static Explanation difference(RunState unchanged, RunState mutated) {
    return unchanged.trace != null
        ? CallDifference.between(unchanged.trace, Objects.requireNonNull(mutated.trace))
        : Objects.requireNonNull(unchanged.tables).to(Objects.requireNonNull(mutated.tables));
  }
}
