package dev.prebug.mutation.internal.run;

import static dev.prebug.mutation.internal.model.MutationSetting.CONSOLE;
import static dev.prebug.mutation.internal.model.MutationSetting.FULL_MATRIX;
import static dev.prebug.mutation.internal.model.MutationSetting.PATIENCE;

import dev.prebug.mutation.Verdict;
import dev.prebug.mutation.internal.model.MutantResult;
import dev.prebug.mutation.internal.model.MutantResult.Kill;
import dev.prebug.mutation.internal.model.MutationPlan.PlannedMutant;
import dev.prebug.mutation.internal.model.MutationSettings;
import dev.prebug.mutation.internal.model.SourceChange;
import dev.prebug.mutation.internal.protocol.WorkerMessages.Activation;
import dev.prebug.mutation.internal.protocol.WorkerMessages.ExplainSurvivor;
import dev.prebug.mutation.internal.protocol.WorkerMessages.Explanation;
import dev.prebug.mutation.internal.protocol.WorkerMessages.Operands;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestEnding;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestFailure;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestUnit;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TrialOutcome;
import dev.prebug.mutation.internal.run.Baseline.BaselineTest;
import dev.prebug.mutation.internal.run.MutantAttempt.Finding;
import dev.prebug.mutation.internal.run.TrialSender.Manner;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives each mutant its verdict, in the least isolation that can be trusted with it. */
final class MutantRunner {
  /** Each explanation costs up to three runs of a test, so only the first few are asked. */
  private static final int MOST_EXPLAINING_TESTS = 3;

  private final Baseline baseline;
  private final SuiteLessons lessons;
  private final MutationSettings settings;
  private final DoubtfulKills doubtful;

  /** The survivors of runs that may have met what earlier runs left in a library. */
  private final Set<PlannedMutant> unconfirmed = ConcurrentHashMap.newKeySet();

  MutantRunner(Baseline baseline, MutationSettings settings) {
    this.baseline = baseline;
    this.lessons = new SuiteLessons(baseline);
    this.settings = settings;
    this.doubtful = new DoubtfulKills(baseline);
  }

  List<MutantResult> runAll(List<PlannedMutant> mutants, WorkerPool workers)
      throws InterruptedException {
    var progress = new ProgressPrinter(mutants.size(), settings.get(CONSOLE), System::nanoTime);
    Map<Integer, MutantResult> results = new ConcurrentHashMap<>();
    WorkerPool.Job<PlannedMutant> judge =
        (worker, mutant) ->
            results.put(
                mutant.number(),
                progress.count(judge(worker, mutant, baseline.isolationOf(mutant))));
    // Those that end their JVM come last, so that a warm one serves all the others.
    Map<Boolean, List<PlannedMutant>> byNewJvm =
        mutants.stream()
            .collect(
                Collectors.partitioningBy(each -> baseline.isolationOf(each) == Isolation.NEW_JVM));
    // A further worker pays about as much to get warm as the suite took at first.
    Duration warmUp = Duration.ofMillis(baseline.record().millis());
    workers.forEach(byNewJvm.getOrDefault(false, List.of()), warmUp, judge);
    List<List<PlannedMutant>> groups =
        new SurvivorGroups(baseline, sender(workers.first()))
            .of(mutants.stream().filter(unconfirmed::contains).toList());
    workers.forEach(byNewJvm.getOrDefault(true, List.of()), Duration.ZERO, judge);
    workers.forEach(
        groups, Duration.ZERO, (worker, group) -> confirmSurvivors(worker, group, results));
    confirmKills(mutants, workers, results);
    return List.copyOf(results.values());
  }

  private MutantResult judge(RestartingWorker worker, PlannedMutant mutant, Isolation isolation)
      throws InterruptedException {
    List<String> covering = namesOf(baseline.reaching(mutant));
    if (covering.isEmpty()) {
      return MutantResult.of(mutant.change(), Verdict.UNCOVERED, "", covering);
    }
    MutantResult survived = MutantResult.of(mutant.change(), Verdict.SURVIVED, "", covering);
    if (baseline.affectedBy(mutant).isEmpty()) {
      Operands nearest = baseline.record().nearest().get(mutant.effectProbe());
      return survived.explained(MissingInput.describe(mutant.change(), nearest), "");
    }
    TrialSender sender = sender(worker);
    MutantAttempt attempt = new MutantAttempt(baseline, sender, lessons, mutant, isolation);
    Finding found;
    try {
      found = attempt.run();
    } catch (MutantAttempt.NeedsMoreIsolation e) {
      return judge(worker, mutant, baseline.above(isolation));
    }
    TestFailure failure = found.failure();
    List<BaselineTest> affected =
        isolation == Isolation.NEW_JVM ? List.of() : baseline.affectedBy(mutant);
    if (failure == null) {
      if (isolation != Isolation.NEW_JVM && baseline.keepsState()) {
        unconfirmed.add(mutant);
      }
      return explain(survived, sender, attempt.activation(), affected);
    }
    String name = Baseline.nameOf(failure, unitsOf(found.tests()));
    Verdict verdict = verdictOf(failure.ending());
    if (verdict == Verdict.KILLED && isolation != Isolation.NEW_JVM) {
      doubtful.add(
          mutant, failure, () -> sender.run(found.tests(), attempt.activation(), Manner.PATIENT));
    }
    MutantResult result =
        verdict == Verdict.KILLED
            ? MutantResult.of(mutant.change(), verdict, failure.detail(), covering)
                .withKills(List.of(killOf(failure, found.tests())), false)
            : MutantResult.of(mutant.change(), verdict, name + ": " + failure.detail(), covering);
    return verdict == Verdict.KILLED && settings.get(FULL_MATRIX) && !affected.isEmpty()
        ? withAllKills(result, sender, attempt.activation(), affected)
        : result;
  }

  private static Verdict verdictOf(TestEnding ending) {
    return switch (ending) {
      case FAILED, CRASHED, CONTENDED -> Verdict.KILLED;
      case LOOPED, HUNG -> Verdict.TIMED_OUT;
      case UNJUDGED, REFUSED, OUT_OF_MEMORY, EXITED -> Verdict.ERROR;
    };
  }

  private static Kill killOf(TestFailure failure, List<BaselineTest> ran) {
    return new Kill(Baseline.nameOf(failure, unitsOf(ran)), failure.ending() == TestEnding.FAILED);
  }

  private MutantResult withAllKills(
      MutantResult killed, TrialSender sender, Activation activation, List<BaselineTest> affected)
      throws InterruptedException {
    List<BaselineTest> tests =
        affected.stream().filter(test -> test.record().repeatable()).toList();
    Set<Kill> kills = new LinkedHashSet<>(killed.kills());
    boolean complete = tests.size() == affected.size();
    for (TestFailure failure : sender.run(tests, activation, Manner.EVERY_TEST).failures()) {
      complete &= !failure.testId().isEmpty();
      if (verdictOf(failure.ending()) != Verdict.ERROR && !failure.testId().isEmpty()) {
        tests.stream()
            .filter(test -> test.unit().id().startsWith(failure.testId()))
            .forEach(test -> kills.add(killOf(failure, List.of(test))));
      }
    }
    return killed.withKills(List.copyOf(kills), complete);
  }

  private MutantResult explain(
      MutantResult survived, TrialSender sender, Activation activation, List<BaselineTest> affected)
      throws InterruptedException {
    SourceChange change = survived.change();
    // A heavy test is slow to trace, and is asked only as a last resort.
    List<BaselineTest> light =
        affected.stream().filter(BaselineTest::isLight).limit(MOST_EXPLAINING_TESTS).toList();
    List<BaselineTest> tests = light.isEmpty() ? affected.stream().limit(1).toList() : light;
    String method = change.function().substring(change.function().lastIndexOf('.') + 1);
    Object reply =
        tests.isEmpty()
            ? Explanation.NONE
            : sender.ask(
                new ExplainSurvivor(unitsOf(tests), activation, change.owner(), method),
                Stream.of(tests, tests, tests).flatMap(List::stream).toList(),
                Manner.PATIENT);
    if (reply instanceof Explanation found && !found.text().isEmpty()) {
      // What holds of a call alone may not hold where other tests have left their state.
      List<String> read = List.of(change.owner(), System.class.getName());
      boolean meetsState =
          !baseline.isScripts()
              && baseline.tests().stream()
                  .anyMatch(
                      test -> read.stream().anyMatch(test.record().changedStatics()::contains));
      return survived.explained(found.text(), meetsState ? "" : found.assertion());
    }
    return survived.explained(
        baseline.isScripts()
            ? "Tests run the change, but no table was seen to differ. It may need other input, or a check of what the script returns, sends or logs."
            : "Tests run the change, but no result or field was seen to differ. It may need other input, or be equivalent.",
        "");
  }

  /** Switches survivors on together in a new JVM, and looks closer only if the suite then fails. */
  private void confirmSurvivors(
      RestartingWorker worker, List<PlannedMutant> group, Map<Integer, MutantResult> results)
      throws InterruptedException {
    if (group.size() == 1) {
      MutantResult alone = judge(worker, group.get(0), Isolation.NEW_JVM);
      if (alone.verdict() != Verdict.SURVIVED) {
        results.put(group.get(0).number(), alone);
      }
      return;
    }
    TrialOutcome together =
        sender(worker).runInNewJvm(baseline.tests(), SurvivorGroups.activationOf(group));
    if (!together.failures().isEmpty()) {
      confirmSurvivors(worker, group.subList(0, group.size() / 2), results);
      confirmSurvivors(worker, group.subList(group.size() / 2, group.size()), results);
    }
  }

  /** Gives each doubtful kill a new JVM, and then those that are like one which did not hold. */
  private void confirmKills(
      List<PlannedMutant> mutants, WorkerPool workers, Map<Integer, MutantResult> results)
      throws InterruptedException {
    Set<PlannedMutant> alike = ConcurrentHashMap.newKeySet();
    WorkerPool.Job<PlannedMutant> confirm =
        (worker, mutant) -> {
          MutantResult alone = judge(worker, mutant, Isolation.NEW_JVM);
          if (alone.verdict() == Verdict.SURVIVED) {
            results.put(mutant.number(), alone);
            alike.addAll(doubtful.like(mutant, mutants));
          }
        };
    List<PlannedMutant> first = doubtful.among(mutants);
    workers.forEach(first, Duration.ZERO, confirm);
    first.forEach(alike::remove);
    workers.forEach(List.copyOf(alike), Duration.ZERO, confirm);
  }

  private TrialSender sender(RestartingWorker worker) {
    // Any test may be the one that starts a context, which in the baseline only the first one did.
    long slowest =
        baseline.tests().stream().mapToLong(test -> test.record().millis()).max().orElse(0);
    return new TrialSender(
        worker,
        baseline.isScripts(),
        settings.get(PATIENCE),
        Duration.ofMillis(baseline.keepsState() ? 2 * slowest : 0));
  }

  private static List<TestUnit> unitsOf(List<BaselineTest> tests) {
    return tests.stream().map(BaselineTest::unit).toList();
  }

  private static List<String> namesOf(List<BaselineTest> tests) {
    return tests.stream().map(test -> test.unit().name()).distinct().sorted().toList();
  }
}
