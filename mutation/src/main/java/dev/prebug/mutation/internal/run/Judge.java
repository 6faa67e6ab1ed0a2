package dev.prebug.mutation.internal.run;

import dev.prebug.mutation.MutationException;
import dev.prebug.mutation.Verdict;
import dev.prebug.mutation.internal.Plan;
import dev.prebug.mutation.internal.Result;
import dev.prebug.mutation.internal.process.Patience;
import dev.prebug.mutation.internal.process.Worker;
import dev.prebug.mutation.internal.worker.Messages.Code;
import dev.prebug.mutation.internal.worker.Messages.Ending;
import dev.prebug.mutation.internal.worker.Messages.Outcome;
import dev.prebug.mutation.internal.worker.Messages.Patch;
import dev.prebug.mutation.internal.worker.Messages.Run;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives a mutant its verdict. A kill is a test that fails on the mutant alone in a fresh class
 * loader, and passes there on the unchanged code.
 */
final class Judge {
  private final Code code;
  private final List<Baseline.Proven> tests;
  private final Duration margin;
  private final Set<String> controlled = ConcurrentHashMap.newKeySet();

  Judge(Code code, List<Baseline.Proven> tests, Duration margin) {
    this.code = code;
    this.tests = tests;
    this.margin = margin;
  }

  Result judge(Worker worker, Plan.Planned mutant) throws InterruptedException {
    List<Baseline.Proven> covering =
        tests.stream().filter(test -> test.outcome().probes().get(mutant.probe())).toList();
    List<String> names =
        covering.stream().map(test -> test.test().name()).distinct().sorted().toList();
    if (covering.isEmpty()) {
      return new Result(mutant.change(), Verdict.UNCOVERED, "", names, "");
    }
    Patch patch = mutant.patch().get();
    String unjudged = "";
    boolean loaded = false;
    for (int i = 0; i < covering.size(); i++) {
      Baseline.Proven test = covering.get(i);
      String name = test.test().name();
      Outcome outcome = confirmed(worker, test, patch, i == 0);
      loaded |= outcome.loadedMutant();
      Verdict verdict =
          switch (outcome.ending()) {
            case PASSED, SKIPPED, UNJUDGED -> Verdict.SURVIVED;
            case FAILED, CONTENDED -> Verdict.KILLED;
            case LOOPED, HUNG -> Verdict.TIMED_OUT;
            case OUT_OF_MEMORY, EXITED -> Verdict.ERROR;
          };
      if (verdict == Verdict.KILLED) {
        control(worker, test);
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

  /** Runs a test, and runs it again wherever something other than the mutant may have failed it. */
  private Outcome confirmed(Worker worker, Baseline.Proven test, Patch patch, boolean first)
      throws InterruptedException {
    Outcome outcome = worker.run(code, request(test, first ? patch : null), patience(test));
    // Earlier tests have left static state in this loader, and earlier mutants may have leaked
    // memory.
    boolean doubtful =
        switch (outcome.ending()) {
          case PASSED, SKIPPED, CONTENDED, UNJUDGED -> false;
          case FAILED, LOOPED, HUNG, EXITED -> !first;
          case OUT_OF_MEMORY -> true;
        };
    if (doubtful) {
      outcome = worker.run(code, request(test, patch), patience(test));
    }
    return outcome.ending() == Ending.CONTENDED
        ? worker.runExclusively(code, request(test, patch), patience(test))
        : outcome;
  }

  /** After a test's first kill, shows that it still passes without the mutant. */
  private void control(Worker worker, Baseline.Proven test) throws InterruptedException {
    if (!controlled.add(test.test().id())) {
      return;
    }
    Outcome outcome = worker.run(code, request(test, Patch.NONE), patience(test));
    if (outcome.ending() == Ending.CONTENDED) {
      outcome = worker.runExclusively(code, request(test, Patch.NONE), patience(test));
    }
    if (!outcome.isClean()) {
      throw new MutationException(
          test.test().name()
              + " passed on the unchanged code at first, but failed on it later, so its kills would prove nothing."
              + " It is flaky, keeps state outside the project's classes, or shares a file with a test in another worker (try workers(1)):\n"
              + outcome.detail());
    }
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
