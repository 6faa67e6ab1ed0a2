package dev.prebug.mutation.internal.worker;

import dev.prebug.mutation.internal.protocol.WorkerMessages.BaselineRecord;
import dev.prebug.mutation.internal.protocol.WorkerMessages.Operands;
import dev.prebug.mutation.internal.protocol.WorkerMessages.RecordBaseline;
import dev.prebug.mutation.internal.protocol.WorkerMessages.StopAt;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestRecord;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TrialOutcome;
import dev.prebug.mutation.internal.worker.ProbeCounts.Share;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;

/**
 * Runs the suite twice on the unchanged code. The first run is the one that the project's own build
 * would make. The second shows what a worker that has run before does differently.
 */
final class BaselineRecorder extends FailureListener {
  private static final long PASSES_PER_MILLISECOND = 50_000;

  /** A shorter time says more about the machine than about a test. */
  private static final long SLOW_MILLIS = 500;

  private final RunState run;
  private final ProbeCounts counts;

  /** By the id of a test or of a class. */
  private final Map<String, Share> shares = new HashMap<>();

  private final Map<String, List<String>> classesOfTest = new HashMap<>();

  /** The outermost class whose set-up is running, if one is. */
  private @Nullable String settingUp;

  /** Only in the second run, where looking at a class initialises nothing too early. */
  private @Nullable StateChanges changes;

  /** By the id of a test, the classes whose state it changed. */
  private final Map<String, Set<String>> changedByTest = new HashMap<>();

  private String lastTest = "";
  private long lastSteps;
  private long lastTime = System.nanoTime();
  private final WriteCounter writes = new WriteCounter();

  private BaselineRecorder(RunState run, List<String> testIds, StopAt stopAt) {
    super(run, testIds, stopAt, Map.of());
    this.run = run;
    counts = new ProbeCounts(run.code.probes());
    run.counts = counts;
  }

  /** Returns a {@link BaselineRecord}, or the {@link TrialOutcome} of a first run that failed. */
  static Serializable record(RecordBaseline request, TrialRunner runner)
      throws InterruptedException {
    runner.resetStatics(request.resetsStatics());
    var first = new BaselineRecorder(RunState.idle(runner.code()), request.testIds(), StopAt.FIRST);
    TrialOutcome outcome = runner.execute(first.run, request.testIds(), first);
    if (!outcome.failures().isEmpty()) {
      return outcome;
    }
    var second = new BaselineRecorder(RunState.idle(runner.code()), request.testIds(), StopAt.NONE);
    second.changes = new StateChanges();
    second.changes.sinceLastCall();
    runner.execute(second.run, request.testIds(), second);

    Map<String, TestRecord> tests = new HashMap<>();
    // A test that an assumption aborts counts too: a mutant may fail it before that.
    first.classesOfTest.keySet().forEach(id -> tests.put(id, first.recordOf(id, second)));
    BitSet startUp = first.passedMoreOftenThan(second, second);
    if (startUp.stream().anyMatch(probe -> !first.passedOnlyOnce(probe, second))) {
      // A cache gives the same counts from the second run on. A test with random input does not.
      var third =
          new BaselineRecorder(RunState.idle(runner.code()), request.testIds(), StopAt.NONE);
      runner.execute(third.run, request.testIds(), third);
      startUp =
          first.passedMoreOftenThan(
              second, third.failures.keySet().equals(second.failures.keySet()) ? third : second);
    }
    // Fewer objects would not show it, since a test may make a random number of them.
    boolean keepsObjects =
        runner.code().constructorProbes().stream()
            .anyMatch(probe -> first.passedOnlyOnce(probe, second));
    startUp.or(first.passedFarMoreOftenThan(second));
    startUp.or(first.counts.inInitialisers);
    BitSet onlyLater = new BitSet();
    Map<Integer, Operands> nearest = new HashMap<>();
    for (int probe = 0; probe < first.counts.nearest.length; probe++) {
      onlyLater.set(probe, keepsObjects && second.passedOnlyOnce(probe, first));
      Operands operands = first.counts.nearest[probe];
      if (operands != null) {
        nearest.put(probe, operands);
      }
    }
    return new BaselineRecord(
        tests,
        startUp,
        onlyLater,
        keepsObjects,
        !outcome.changedStatics().isEmpty(),
        first.shares.values().stream().mapToLong(share -> share.nanos).sum() / 1_000_000,
        nearest,
        Map.copyOf(first.counts.otherScripts),
        FileGuard.GUARD.touched());
  }

  @Override
  public void executionStarted(TestDescriptor test) {
    String id = test.getUniqueId().toString();
    if (isUnit(id)) {
      lastTest = id;
      if (settingUp != null) {
        countFor(settingUp);
      }
      classesOfTest.put(
          id, test.getAncestors().stream().map(each -> each.getUniqueId().toString()).toList());
    } else if (test.isRoot()) {
      countFor(id);
    } else if (settingUp == null && !isUnit(unitOf(test))) {
      settingUp = id;
    }
  }

  @Override
  public void executionFinished(TestDescriptor test, TestExecutionResult result) {
    String unit = unitOf(test);
    if (unit.equals(test.getUniqueId().toString())) {
      countFor(unit);
      if (changes != null) {
        // A class's set-up counts for its first test, and its tear-down for its last.
        changedByTest
            .computeIfAbsent(lastTest, id -> new HashSet<>())
            .addAll(changes.sinceLastCall());
      }
    }
    super.executionFinished(test, result);
  }

  private void countFor(String id) {
    Share share = shares.computeIfAbsent(id, unused -> new Share());
    counts.moveInto(share);
    long now = System.nanoTime();
    share.steps += run.steps - lastSteps;
    share.nanos += now - lastTime;
    share.writes = Collections.max(List.of(share.writes, writes.sinceLastCall()));
    lastSteps = run.steps;
    lastTime = now;
    settingUp = null;
  }

  private Stream<String> withClasses(String testId) {
    return Stream.concat(Stream.of(testId), classesOfTest.getOrDefault(testId, List.of()).stream());
  }

  private List<Share> sharesOf(String testId) {
    return withClasses(testId).flatMap(id -> Stream.ofNullable(shares.get(id))).toList();
  }

  private TestRecord recordOf(String testId, BaselineRecorder second) {
    List<Share> own = sharesOf(testId);
    boolean repeatable =
        second.classesOfTest.containsKey(testId)
            && withClasses(testId).noneMatch(second.failures::containsKey);
    List<Share> warm = repeatable ? second.sharesOf(testId) : own;
    long warmMillis =
        TimeUnit.NANOSECONDS.toMillis(warm.stream().mapToLong(share -> share.nanos).sum());
    BitSet reached = new BitSet();
    BitSet affected = new BitSet();
    for (Share share : own) {
      reached.or(share.reached);
      affected.or(share.affected);
    }
    return new TestRecord(
        reached,
        affected,
        own.stream().mapToLong(share -> share.steps).sum(),
        own.stream().mapToLong(share -> share.work).sum()
            + PASSES_PER_MILLISECOND * (warmMillis > SLOW_MILLIS ? warmMillis : 1),
        TimeUnit.NANOSECONDS.toMillis(own.stream().mapToLong(share -> share.nanos).sum()),
        warm.stream().map(share -> share.writes).max(Comparator.naturalOrder()).orElseThrow(),
        repeatable,
        second.changedByTest.getOrDefault(testId, Set.of()));
  }

  private boolean passedOnlyOnce(int probe, BaselineRecorder second) {
    return shares.entrySet().stream()
        .filter(share -> share.getValue().effects.containsKey(probe))
        .filter(share -> !second.failures.containsKey(share.getKey()))
        .map(share -> second.shares.get(share.getKey()))
        .anyMatch(later -> later != null && !later.effects.containsKey(probe));
  }

  /**
   * Returns the probes that took effect less often in a light test later, and equally often in
   * both.
   */
  private BitSet passedMoreOftenThan(BaselineRecorder second, BaselineRecorder third) {
    return probesWhere(
        second,
        (id, probe, count, again) ->
            isLight(id) && again < count && again == third.effectsOf(id, probe).orElse(again));
  }

  /**
   * A third run of a heavy test costs too much, so a small fall in its counts is put down to
   * chance.
   */
  private BitSet passedFarMoreOftenThan(BaselineRecorder second) {
    return probesWhere(second, (id, probe, count, again) -> !isLight(id) && again < count * 0.9);
  }

  private boolean isLight(String id) {
    return Objects.requireNonNull(shares.get(id)).work <= TestRecord.HEAVY_COST;
  }

  private Optional<Long> effectsOf(String id, int probe) {
    return Optional.ofNullable(shares.get(id)).map(share -> share.effects.getOrDefault(probe, 0L));
  }

  private interface CountsTest {
    boolean holds(String id, int probe, long count, long again);
  }

  private BitSet probesWhere(BaselineRecorder second, CountsTest test) {
    BitSet probes = new BitSet();
    shares.forEach(
        (id, share) ->
            share.effects.forEach(
                (probe, count) ->
                    second
                        .effectsOf(id, probe)
                        .filter(
                            again ->
                                !second.failures.containsKey(id)
                                    && test.holds(id, probe, count, again))
                        .ifPresent(again -> probes.set(probe))));
    return probes;
  }
}
