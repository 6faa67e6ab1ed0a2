package dev.prebug.mutation.internal.worker;

import dev.prebug.mutation.internal.protocol.WorkerMessages.DiscoverTests;
import dev.prebug.mutation.internal.protocol.WorkerMessages.DiscoveredTests;
import dev.prebug.mutation.internal.protocol.WorkerMessages.JvmDefaults;
import dev.prebug.mutation.internal.protocol.WorkerMessages.SwitchableCode;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestEnding;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestFailure;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestRecord;
import dev.prebug.mutation.internal.protocol.WorkerMessages.Trial;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TrialOutcome;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TrialRules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;

/** Runs tests with the mutants that the parent names, and tidies up after them. */
final class TrialRunner {
  /** More than any test needs at once, so that they must be left over from earlier runs. */
  private static final int MOST_THREADS = 500;

  private final JvmDefaults environment;
  private final ProjectClasses classes;
  private final JunitEngines engines;
  private final Properties properties;
  private SwitchableCode code = RunState.idle().code;
  private Map<String, TestRecord> baseline = Map.of();
  private boolean resetsStatics;

  TrialRunner(JvmDefaults environment, Path temp) throws IOException {
    this.environment = environment;
    environment.properties().forEach(System::setProperty);
    properties = (Properties) System.getProperties().clone();
    restoreDefaults();
    classes = new ProjectClasses(environment.reloaded(), environment.assertions());
    ClassLoader.getSystemClassLoader().setDefaultAssertionStatus(environment.assertions());
    FileGuard.GUARD.open(temp);
    WorkerAgent.install(classes);
    engines = new JunitEngines();
  }

  void use(SwitchableCode code) {
    this.code = code;
    MutantSwitch.begin(RunState.idle(code));
  }

  SwitchableCode code() {
    return code;
  }

  void follow(TrialRules rules) {
    baseline = rules.tests();
    resetStatics(rules.resetsStatics());
    FileGuard.GUARD.allowOnly(rules.touched());
  }

  void resetStatics(boolean resets) {
    resetsStatics = resets;
  }

  DiscoveredTests discover(DiscoverTests request) {
    return new DiscoveredTests(engines.discover(request.classNames()));
  }

  TrialOutcome run(Trial trial) throws InterruptedException {
    RunState run = new RunState(code, trial.activation(), trial.limit());
    return execute(
        run, trial.testIds(), new FailureListener(run, trial.testIds(), trial.stopAt(), baseline));
  }

  TrialOutcome execute(RunState run, List<String> testIds, FailureListener listener)
      throws InterruptedException {
    boolean newLoader = run.activation.newLoader();
    // A new thread leaves behind the thread-locals and the interrupt of a test that failed midway.
    Thread thread = new Thread(() -> engines.execute(testIds, listener), "main");
    thread.setContextClassLoader(
        newLoader ? classes.freshLoader() : ClassLoader.getSystemClassLoader());
    thread.setUncaughtExceptionHandler((unused, failure) -> listener.failed("", failure));
    run.testThread = thread;
    if (run.trace != null) {
      run.trace.follow(thread);
    }
    int threadsBefore = Thread.activeCount();
    StateChanges changes = new StateChanges();
    MutantSwitch.begin(run);
    try {
      thread.start();
      thread.join();
    } finally {
      MutantSwitch.begin(RunState.idle(code));
    }
    Set<String> changed = new HashSet<>(changes.inDefaults());
    restoreDefaults();
    FileGuard.GUARD.undoMutant();
    changed.addAll(resetsStatics ? StaticState.restore() : StaticState.changedClasses());

    List<TestFailure> failures = List.copyOf(listener.failures.values());
    Set<TestEnding> endings = new HashSet<>();
    failures.forEach(failure -> endings.add(failure.ending()));
    boolean needsRestart =
        isHeapNearlyFull()
            || endings.contains(TestEnding.OUT_OF_MEMORY)
            || Thread.activeCount() > MOST_THREADS
            || (endings.contains(TestEnding.LOOPED) && Thread.activeCount() > threadsBefore)
            || run.affectedInitialiser;
    return new TrialOutcome(failures, run.tookEffect, changed, needsRestart);
  }

  /** Libraries keep a little of each run. A full heap would crawl, which looks like a hang. */
  private static boolean isHeapNearlyFull() {
    Runtime runtime = Runtime.getRuntime();
    if (runtime.totalMemory() - runtime.freeMemory() < runtime.maxMemory() * 0.75) {
      return false;
    }
    System.gc();
    return runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() * 0.6;
  }

  private void restoreDefaults() {
    System.setProperties((Properties) properties.clone());
    Locale.setDefault(environment.locale());
    Locale.setDefault(Locale.Category.FORMAT, environment.formatLocale());
    TimeZone.setDefault(TimeZone.getTimeZone(environment.zone()));
  }
}
