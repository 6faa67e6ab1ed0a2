package dev.prebug.mutation.internal.run;

import dev.prebug.mutation.MutationException;
import dev.prebug.mutation.internal.Settings;
import dev.prebug.mutation.internal.process.Patience;
import dev.prebug.mutation.internal.process.Worker;
import dev.prebug.mutation.internal.process.Workers;
import dev.prebug.mutation.internal.worker.Messages.Code;
import dev.prebug.mutation.internal.worker.Messages.Ending;
import dev.prebug.mutation.internal.worker.Messages.Outcome;
import dev.prebug.mutation.internal.worker.Messages.Patch;
import dev.prebug.mutation.internal.worker.Messages.Run;
import dev.prebug.mutation.internal.worker.Messages.TestUnit;
import dev.prebug.mutation.internal.worker.Messages.Writes;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Proves that each test passes on the unchanged code, and learns what it covers.
 *
 * <p>Each test runs alone in a fresh class loader. In one long run, a test that reads what an
 * earlier one left in a static cache would seem not to cover the code that fills it.
 */
final class Baseline {
  /**
   * A test that passed, and how.
   *
   * @param writes whether it writes outside its JVM each time, and not just as a library starts
   */
  record Proven(TestUnit test, Outcome outcome, Writes writes) {}

  private final Settings settings;
  private final Workers workers;
  private final Code code;
  private final List<String> warnings;
  private final Patience patience;

  Baseline(Settings settings, Workers workers, Code code, List<String> warnings) {
    this.settings = settings;
    this.workers = workers;
    this.code = code;
    this.warnings = warnings;
    this.patience = Patience.firstRun(settings.patience);
  }

  /** Returns the tests that ran, those with the fewest steps first. */
  List<Proven> prove(List<String> classNames, int mutants) throws InterruptedException {
    List<TestUnit> tests = workers.discovered(patience);
    for (String name : settings.tests.stream().map(Class::getName).toList()) {
      if (tests.stream().noneMatch(test -> isIn(test, name))) {
        throw new MutationException("JUnit finds no test in " + name + ".");
      }
    }
    List<Proven> passed =
        runAll(tests, mutants).stream()
            .filter(each -> each.outcome().ending() == Ending.PASSED)
            .sorted(
                Comparator.comparingLong((Proven each) -> each.outcome().steps())
                    .thenComparing(each -> each.test().id()))
            .toList();
    if (passed.isEmpty()) {
      throw new MutationException(
          "No test ran in "
              + String.join(", ", classNames)
              + ": each is disabled, aborted, or a mutation run itself.");
    }
    long writers = passed.stream().filter(each -> each.writes() == Writes.SOME).count();
    if (writers > 0 && workers.isParallel()) {
      settings.console.accept(
          "Prebug: tests that write to files or sockets run one at a time ("
              + writers
              + " of "
              + passed.size()
              + ").");
    }
    return passed;
  }

  private List<Proven> runAll(List<TestUnit> tests, int mutants) throws InterruptedException {
    List<Proven> runs = workers.map(tests, tests.size() + mutants, this::run);
    Map<TestUnit, Proven> wholeClasses = new LinkedHashMap<>();
    for (Proven run : runs) {
      TestUnit group = run.test().group();
      if (run.outcome().isClean() || wholeClasses.containsKey(group)) {
        continue;
      }
      if (run.outcome().ending() == Ending.HUNG) {
        throw failure(run, "");
      }
      if (alone(run.test()).isClean()) {
        if (!workers.isParallel()) {
          throw failure(
              run, "\nIt passed when it ran again, and a flaky test would kill mutants by chance.");
        }
        warnings.add(
            run.test().name()
                + " failed beside other tests and passed alone, so one worker was used. It is flaky, or shares a file or port.");
        workers.goSerial();
        return runAll(tests, mutants);
      }
      Proven together = group == null ? run : run(workers.first(), group);
      if (group == null || !together.outcome().isClean()) {
        throw failure(run, "");
      }
      wholeClasses.put(group, together);
    }
    wholeClasses
        .keySet()
        .forEach(
            group ->
                warnings.add(
                    "The tests in " + group.name() + " depend on each other, so they ran as one."));
    // A class of ordered tests is among the runs already.
    Set<TestUnit> once = new HashSet<>();
    return Stream.concat(
            runs.stream().filter(run -> !wholeClasses.containsKey(run.test().group())),
            wholeClasses.values().stream())
        .filter(run -> once.add(run.test()))
        .toList();
  }

  private Proven run(Worker worker, TestUnit test) throws InterruptedException {
    Outcome outcome = worker.run(code, probed(test), patience);
    if (outcome.writes() != Writes.SOME || !outcome.isClean()) {
      return new Proven(test, outcome, outcome.writes());
    }
    Outcome again = worker.runExclusively(code, probed(test), patience);
    return new Proven(test, outcome, again.isClean() ? again.writes() : Writes.SOME);
  }

  private Outcome alone(TestUnit test) throws InterruptedException {
    return workers.first().run(code, probed(test), patience);
  }

  private static Run probed(TestUnit test) {
    return new Run(test.id(), Patch.PROBES, Long.MAX_VALUE);
  }

  /** An id names a nested test class as its outer class, followed by its own simple name. */
  private static boolean isIn(TestUnit test, String className) {
    int nested = className.lastIndexOf('$');
    return test.id().contains(":" + className + "]")
        || (nested > 0 && test.id().contains(":" + className.substring(nested + 1) + "]"));
  }

  private MutationException failure(Proven run, String more) {
    String heap =
        run.outcome().ending() == Ending.OUT_OF_MEMORY
            ? "\nThe heap cap is " + settings.heapMegabytes + " MB; heapMegabytes(...) raises it."
            : "";
    return new MutationException(
        run.test().name()
            + " fails on the unchanged code, so no mutant can be judged:\n"
            + run.outcome().detail()
            + heap
            + more);
  }
}
