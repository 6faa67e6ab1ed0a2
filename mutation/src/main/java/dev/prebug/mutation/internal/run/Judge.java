package dev.prebug.mutation.internal.run;

import dev.prebug.mutation.MutationException;
import dev.prebug.mutation.Verdict;
import dev.prebug.mutation.internal.Change;
import dev.prebug.mutation.internal.Plan;
import dev.prebug.mutation.internal.Result;
import dev.prebug.mutation.internal.process.Patience;
import dev.prebug.mutation.internal.process.Worker;
import dev.prebug.mutation.internal.worker.Messages.Code;
import dev.prebug.mutation.internal.worker.Messages.Ending;
import dev.prebug.mutation.internal.worker.Messages.Outcome;
import dev.prebug.mutation.internal.worker.Messages.Patch;
import dev.prebug.mutation.internal.worker.Messages.Run;
import dev.prebug.mutation.internal.worker.Messages.TestUnit;
import dev.prebug.mutation.internal.worker.Messages.Writes;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a mutant its verdict. A kill is a test that fails on the mutant alone in a fresh class
 * loader, and passes there on the unchanged code.
 */
final class Judge {
  private final Code code;
  private final List<Baseline.Proven> tests;
  private final Set<TestUnit> groups;
  private final Duration margin;
  private final Set<String> controlled = ConcurrentHashMap.newKeySet();
  private volatile boolean unsteady;

  Judge(Code code, List<Baseline.Proven> tests, Duration margin) {
    this.code = code;
    this.groups =
        tests.stream()
            .flatMap(test -> Stream.ofNullable(test.test().group()))
            .collect(Collectors.toSet());
    this.tests = tests.stream().sorted(Comparator.comparing(this::repeatsOthers)).toList();
    this.margin = margin;
  }

  Result judge(Worker worker, Plan.Planned mutant) throws InterruptedException {
    List<Baseline.Proven> covering =
        tests.stream().filter(test -> test.outcome().probes().get(mutant.probe())).toList();
    boolean onlyTogether = covering.stream().allMatch(this::repeatsOthers);
    List<String> names =
        covering.stream()
            .filter(test -> onlyTogether || !repeatsOthers(test))
            .map(test -> test.test().name())
            .distinct()
            .sorted()
            .toList();
    if (covering.isEmpty()) {
      return new Result(mutant.change(), Verdict.UNCOVERED, "", names, "");
    }
    Patch patch = mutant.patch().get();
    String unjudged = "";
    boolean loaded = false;
    for (int i = 0; i < covering.size(); i++) {
      Baseline.Proven test = covering.get(i);
      String name = test.test().name();
      boolean fresh = i == 0 || repeatsOthers(test);
      Outcome outcome = confirmed(worker, test, mutant.change(), patch, fresh);
      loaded |= outcome.loadedMutant();
      Verdict verdict =
          switch (outcome.ending()) {
            case PASSED, SKIPPED, UNJUDGED -> Verdict.SURVIVED;
            case FAILED, CONTENDED -> Verdict.KILLED;
            case LOOPED, HUNG -> Verdict.TIMED_OUT;
            case OUT_OF_MEMORY, EXITED -> Verdict.ERROR;
          };
      if (verdict == Verdict.KILLED) {
        return new Result(mutant.change(), verdict, outcome.detail(), names, name);
      }
      if (verdict != Verdict.SURVIVED) {
        return new Result(mutant.change(), verdict, name + ": " + outcome.detail(), names, "");
      }
      if (outcome.ending() == Ending.UNJUDGED && unjudged.isEmpty()) {
        // Another test may yet kill it on its merits.
        unjudged = name + ": " + outcome.detail();
      }
    }
    if (!loaded) {
      throw new MutationException(
          String.join(", ", names)
              + " reached "
              + mutant.change().unit().key()
              + " at first, but did not load it again for a mutant,"
              + " which would seem to survive. A library may keep what an earlier test built, or the test differs from run to run.");
    }
    return new Result(
        mutant.change(),
        unjudged.isEmpty() ? Verdict.SURVIVED : Verdict.ERROR,
        unjudged,
        names,
        "");
  }

  /** Tells whether this is a class of ordered tests, which runs last, after each of them alone. */
  private boolean repeatsOthers(Baseline.Proven test) {
    return groups.contains(test.test());
  }

  /** Runs a test, and runs it again wherever something other than the mutant may have failed it. */
  private Outcome confirmed(
      Worker worker, Baseline.Proven test, Change change, Patch patch, boolean fresh)
      throws InterruptedException {
    boolean writer = test.writes() == Writes.SOME;
    Outcome outcome = run(worker, test, fresh ? patch : null, writer);
    if (outcome.isClean() || outcome.ending() == Ending.UNJUDGED) {
      return outcome;
    }
    // Earlier Java mutants may have left threads, or state in a library. Scripts reach neither.
    boolean contained =
        !code.scripts().isEmpty()
            && !writer
            && !unsteady
            && (outcome.ending() == Ending.FAILED || outcome.ending() == Ending.LOOPED);
    boolean needsControl = controlled.add(test.test().id()) || !contained;
    if (needsControl) {
      control(worker, test, change, writer || outcome.ending() == Ending.CONTENDED);
    }
    boolean alone =
        test.writes() != Writes.NONE
            || outcome.writes() != Writes.NONE
            || outcome.ending() == Ending.CONTENDED;
    // In a loader that was not fresh, the test has met the static state of those before it.
    if (!needsControl && !alone && fresh) {
      return outcome;
    }
    Outcome again = run(worker, test, patch, alone);
    return again.ending() == Ending.CONTENDED && !alone ? run(worker, test, patch, true) : again;
  }

  /** Leaves the worker in a state in which the test has just passed without a mutant. */
  private void control(Worker worker, Baseline.Proven test, Change change, boolean alone)
      throws InterruptedException {
    if (run(worker, test, Patch.NONE, alone).isClean()) {
      return;
    }
    unsteady = true;
    worker.stop();
    // Twice, for a test that passes only once in each JVM.
    for (int i = 0; i < 2; i++) {
      Outcome outcome = run(worker, test, Patch.NONE, true);
      if (!outcome.isClean()) {
        throw new MutationException(
            test.test().name()
                + " passed on the unchanged code at first, but failed on it later, so its kills would prove nothing."
                + " It is flaky, cannot run twice in one JVM, or is upset by a file or data that was left behind,"
                + " at the latest by the mutant at "
                + change.unit().file()
                + ":"
                + change.line()
                + " ("
                + change.description()
                + "):\n"
                + outcome.detail());
      }
    }
  }

  private Outcome run(Worker worker, Baseline.Proven test, @Nullable Patch patch, boolean alone)
      throws InterruptedException {
    return alone
        ? worker.runExclusively(code, request(test, patch), patience(test))
        : worker.run(code, request(test, patch), patience(test));
  }

  /** A step of a script costs about a hundred times as much as one of Java. */
  private Run request(Baseline.Proven test, @Nullable Patch patch) {
    long normal = test.outcome().steps();
    return new Run(
        test.test().id(),
        patch,
        code.scripts().isEmpty() ? 1_000_000 + 100 * normal : 10_000 + 20 * normal);
  }

  private Patience patience(Baseline.Proven test) {
    return Patience.after(Duration.ofMillis(test.outcome().millis()), margin);
  }
}
