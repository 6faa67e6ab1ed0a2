package dev.prebug.mutation.internal.run;

import dev.prebug.mutation.MutationException;
import dev.prebug.mutation.internal.model.MutationPlan.PlannedMutant;
import dev.prebug.mutation.internal.protocol.WorkerMessages.Activation;
import dev.prebug.mutation.internal.protocol.WorkerMessages.ExternalWrites;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestEnding;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestFailure;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TrialOutcome;
import dev.prebug.mutation.internal.run.Baseline.BaselineTest;
import dev.prebug.mutation.internal.run.TrialSender.Manner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tries to judge one mutant in one {@link Isolation}. A kill is a failure that comes back after the
 * same tests have passed without the mutant. A survivor has passed, in one run, all the tests that
 * it affects and all that could see what those leave behind.
 */
final class MutantAttempt {
  /** What an attempt came to: a failure, or none if the mutant survived. */
  record Finding(@Nullable TestFailure failure, List<BaselineTest> tests) {}

  /** This isolation cannot judge the mutant. */
  static final class NeedsMoreIsolation extends Exception {
    private static final long serialVersionUID = 1L;
  }

  private final Baseline baseline;
  private final TrialSender sender;
  private final SuiteLessons lessons;
  private final PlannedMutant mutant;
  private final Isolation isolation;
  private final List<BaselineTest> usable;
  private @Nullable Finding unjudged;

  MutantAttempt(
      Baseline baseline,
      TrialSender sender,
      SuiteLessons lessons,
      PlannedMutant mutant,
      Isolation isolation) {
    this.baseline = baseline;
    this.sender = sender;
    this.lessons = lessons;
    this.mutant = mutant;
    this.isolation = isolation;
    usable = baseline.tests().stream().filter(test -> lessons.canRun(test, isolation)).toList();
  }

  Activation activation() {
    return mutant.isSwitchable() && (isolation != Isolation.NEW_JVM || !sender.isScripts())
        ? new Activation(Set.of(mutant.number()), Map.of(), isolation == Isolation.NEW_LOADER)
        : patched();
  }

  private Activation patched() {
    return new Activation(
        Set.of(mutant.number()), mutant.patch().get(), isolation == Isolation.NEW_LOADER);
  }

  Finding run() throws InterruptedException, NeedsMoreIsolation {
    if (isolation == Isolation.NEW_JVM) {
      return runInNewJvm();
    }
    List<BaselineTest> all = baseline.affectedBy(mutant);
    List<BaselineTest> affected =
        all.stream().filter(test -> lessons.canRun(test, isolation)).toList();
    if (affected.isEmpty()) {
      throw new NeedsMoreIsolation();
    }
    Activation activation = activation();
    // What start-up code leaves behind, any test can see.
    boolean reachesAll = baseline.record().startUp().get(mutant.effectProbe());
    List<BaselineTest> last = reachesAll ? usable : withClassMates(affected, false);
    Finding quick = searchCheapTests(affected, last, activation);
    if (quick != null) {
      return quick;
    }
    TrialOutcome outcome = sender.run(last, activation, Manner.QUICK);
    Finding found = confirm(outcome, last);
    List<BaselineTest> wider =
        outcome.decisive().isPresent() || reachesOtherClasses(outcome, last) || mayLeaveLess(last)
            ? usable
            : withPredecessors(last);
    if (found == null && wider.size() > last.size()) {
      last = wider;
      outcome = sender.run(last, activation, Manner.QUICK);
      found = confirm(outcome, last);
    }
    if (found != null) {
      return found;
    }
    if (!outcome.tookEffect() || affected.size() < all.size()) {
      throw new NeedsMoreIsolation();
    }
    return Objects.requireNonNullElse(unjudged, new Finding(null, last));
  }

  /** Returns a failure of one of the cheapest tests, and a loop only if none of them fails. */
  private @Nullable Finding searchCheapTests(
      List<BaselineTest> affected, List<BaselineTest> last, Activation activation)
      throws InterruptedException, NeedsMoreIsolation {
    TrialOutcome loop = null;
    List<BaselineTest> loopedIn = List.of();
    for (List<BaselineTest> cheap : CheapTests.batchesOf(affected, last)) {
      // A heavy test takes long even to suspect a loop.
      boolean hasLooped = loop != null;
      List<BaselineTest> batch =
          withClassMates(
              cheap.stream().filter(test -> !hasLooped || test.isLight()).toList(), true);
      TrialOutcome outcome = sender.run(batch, activation, Manner.QUICK);
      TestEnding ending = outcome.decisive().map(TestFailure::ending).orElse(null);
      if (ending == TestEnding.LOOPED && loop == null) {
        loop = outcome;
        loopedIn = batch;
      } else if (ending != null && ending != TestEnding.LOOPED) {
        Finding found = confirm(outcome, batch);
        if (found != null) {
          return found;
        }
      }
    }
    return loop == null ? null : confirm(loop, loopedIn);
  }

  /**
   * Returns tests in the suite's order, with those of their classes that they need or can reach.
   */
  private List<BaselineTest> withClassMates(List<BaselineTest> tests, boolean onlyIfNeeded) {
    Set<String> ids = new HashSet<>();
    Set<String> classes = new HashSet<>();
    for (BaselineTest test : tests) {
      ids.add(test.unit().id());
      boolean shares = test.unit().sharesState() || test.record().writes() == ExternalWrites.SOME;
      if (lessons.needsItsClass(test) || (shares && !onlyIfNeeded)) {
        classes.add(test.unit().className());
      }
    }
    return usable.stream()
        .filter(test -> ids.contains(test.unit().id()) || classes.contains(test.unit().className()))
        .toList();
  }

  /** Returns tests in the suite's order, with the earlier ones whose state they can meet there. */
  private List<BaselineTest> withPredecessors(List<BaselineTest> tests) {
    Set<String> ids = new HashSet<>();
    tests.forEach(test -> ids.add(test.unit().id()));
    Set<String> laterClasses = new HashSet<>();
    List<BaselineTest> found = new ArrayList<>();
    for (int i = usable.size() - 1; i >= 0; i--) {
      BaselineTest test = usable.get(i);
      if (ids.contains(test.unit().id())
          || (!found.isEmpty() && test.changesSharedState())
          || (test.unit().sharesState() && laterClasses.contains(test.unit().className()))) {
        found.add(test);
      }
      if (ids.contains(test.unit().id())) {
        laterClasses.add(test.unit().className());
      }
    }
    Collections.reverse(found);
    return found;
  }

  private static boolean reachesOtherClasses(TrialOutcome outcome, List<BaselineTest> ran) {
    return outcome.changedStatics().stream()
        .anyMatch(name -> ran.stream().noneMatch(test -> test.unit().className().equals(name)));
  }

  /**
   * Tells whether the mutant may have kept back a change that a later test needs. Work that is
   * handed to another thread shows only while some later test runs.
   */
  private boolean mayLeaveLess(List<BaselineTest> ran) {
    String owner = mutant.change().owner();
    return ran.stream().anyMatch(BaselineTest::changesSharedState)
        || usable.stream().anyMatch(test -> test.record().changedStatics().contains(owner));
  }

  /** Returns the failure if it is the mutant's doing, or null if the tests pass after all. */
  private @Nullable Finding confirm(TrialOutcome outcome, List<BaselineTest> ran)
      throws InterruptedException, NeedsMoreIsolation {
    TestFailure failure = outcome.decisive().orElse(null);
    if (failure == null) {
      if (unjudged == null && !outcome.failures().isEmpty()) {
        unjudged = new Finding(outcome.failures().get(0), ran);
      }
      return null;
    }
    List<BaselineTest> failed =
        ran.stream().filter(test -> test.unit().id().startsWith(failure.testId())).toList();
    if (failure.ending() == TestEnding.REFUSED || isSelfContained(failure, failed, ran)) {
      return new Finding(failure, ran);
    }
    // It may take several tests to fail one, and an earlier test may keep it from failing.
    for (List<BaselineTest> tests :
        new LinkedHashSet<>(
            List.of(withPredecessors(withClassMates(failed, true)), withPredecessors(ran)))) {
      Finding found = tests.isEmpty() ? null : repeat(failure, tests);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  /** Scripts leave nothing behind, so one pass without a mutant vouches for a test. */
  private boolean isSelfContained(
      TestFailure failure, List<BaselineTest> failed, List<BaselineTest> ran) {
    return sender.isScripts()
        && !baseline.keepsState()
        && (failure.ending() == TestEnding.FAILED || failure.ending() == TestEnding.CRASHED)
        && ran.stream().allMatch(test -> test.record().writes() == ExternalWrites.NONE)
        && failed.size() == 1
        && withPredecessors(failed).size() == 1
        && lessons.hasPassedAlone(failed.get(0), isolation);
  }

  private @Nullable Finding repeat(TestFailure first, List<BaselineTest> failed)
      throws InterruptedException, NeedsMoreIsolation {
    Manner manner =
        first.ending() == TestEnding.CONTENDED || TrialSender.writes(failed, ExternalWrites.UNKNOWN)
            ? Manner.ALONE
            : Manner.PATIENT;
    List<BaselineTest> tests = passWithoutMutant(failed, manner);
    // Only the script's own text meets the sandbox's limit where the project's run would.
    boolean loops = first.ending() == TestEnding.LOOPED;
    TrialOutcome again =
        loops && mutant.steersLoop()
            ? sender.runCounted(tests, activation(), mutant.endlessAfter())
            : sender.run(tests, loops && sender.isScripts() ? patched() : activation(), manner);
    if (sender.isScripts() && again.decisive().filter(TestFailure::wasCaught).isPresent()) {
      // A test that expects a failure may take the sandbox's for it, too.
      again = sender.run(tests, patched(), manner);
    }
    TestFailure failure = again.decisive().orElse(null);
    if (failure == null) {
      confirm(again, tests);
      return null;
    }
    boolean loopFilledHeap =
        first.ending() == TestEnding.LOOPED && failure.ending() == TestEnding.OUT_OF_MEMORY;
    return new Finding(loopFilledHeap ? first : failure, tests);
  }

  /**
   * Returns these tests, or more of their classes, which have just passed on the unchanged code.
   */
  private List<BaselineTest> passWithoutMutant(List<BaselineTest> tests, Manner manner)
      throws InterruptedException, NeedsMoreIsolation {
    if (passes(tests, manner)) {
      lessons.passed(tests, isolation);
      return tests;
    }
    lessons.sawFailureWithoutMutant();
    // An earlier mutant may have left something in a library. Twice, for what passes only once.
    sender.worker().stop();
    boolean passesOnce = passes(tests, Manner.ALONE);
    if (passesOnce && passes(tests, Manner.ALONE)) {
      return tests;
    }
    lessons.needTheirClasses(tests);
    List<BaselineTest> classes = withClassMates(tests, true);
    if (classes.size() > tests.size() && passes(classes, Manner.ALONE)) {
      return classes;
    }
    lessons.cannotRun(classes, isolation);
    throw new NeedsMoreIsolation();
  }

  private boolean passes(List<BaselineTest> tests, Manner manner) throws InterruptedException {
    Activation unchanged = new Activation(Set.of(), Map.of(), isolation == Isolation.NEW_LOADER);
    return sender.run(tests, unchanged, manner).failures().isEmpty();
  }

  private Finding runInNewJvm() throws InterruptedException {
    List<BaselineTest> suite = baseline.tests();
    TrialOutcome outcome = sender.runInNewJvm(suite, activation());
    TestFailure failure =
        outcome.decisive().or(() -> outcome.failures().stream().findFirst()).orElse(null);
    // The baseline passed in a new JVM, so only what lies outside one can have changed.
    if (failure != null && lessons.mayFailWithoutMutant()) {
      for (TestFailure other :
          sender.runInNewJvm(suite, activation().withoutMutants()).failures()) {
        throw new MutationException(
            Baseline.nameOf(other, suite.stream().map(BaselineTest::unit).toList())
                + " passed on the unchanged code at first, but failed on it later, so its kills would"
                + " prove nothing. It is flaky, or is upset by a file or data that was left behind,"
                + " at the latest by the mutant at %s:%s (%s):\n%s"
                    .formatted(
                        mutant.change().unit().file(),
                        mutant.change().line(),
                        mutant.change().description(),
                        other.detail()));
      }
    }
    return new Finding(failure, suite);
  }
}
