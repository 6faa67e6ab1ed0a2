package dev.prebug.mutation.internal.worker;

import dev.prebug.mutation.internal.worker.Messages.Code;
import dev.prebug.mutation.internal.worker.Messages.Discover;
import dev.prebug.mutation.internal.worker.Messages.Ending;
import dev.prebug.mutation.internal.worker.Messages.Environment;
import dev.prebug.mutation.internal.worker.Messages.Found;
import dev.prebug.mutation.internal.worker.Messages.Outcome;
import dev.prebug.mutation.internal.worker.Messages.Patch;
import dev.prebug.mutation.internal.worker.Messages.Run;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.opentest4j.TestAbortedException;

/** Runs one test at a time on the code that the parent names, and cleans up after it. */
final class TestRunner {
  private final Environment environment;
  private final ProjectClasses classes;
  private final Engines engines;
  private final Properties properties;
  private Code code = new Code(Map.of(), Map.of(), List.of());
  private Patch patch = Patch.NONE;
  private ClassLoader loader = ClassLoader.getSystemClassLoader();

  TestRunner(Environment environment) throws IOException {
    this.environment = environment;
    environment.properties().forEach(System::setProperty);
    properties = (Properties) System.getProperties().clone();
    restoreDefaults();
    classes = new ProjectClasses(environment.reloaded(), environment.assertions());
    engines = new Engines();
  }

  void use(Code code) {
    this.code = code;
  }

  Found discover(Discover request) {
    Thread thread = Thread.currentThread();
    thread.setContextClassLoader(classes.freshLoader(name -> null));
    try {
      return new Found(engines.discover(request.classNames()));
    } finally {
      thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
    }
  }

  Outcome run(Run request) throws InterruptedException, ReflectiveOperationException {
    Patch fresh = request.patch();
    patch = fresh == null ? patch : fresh;
    Probes probes = Probes.begin(code, patch, request.steps());
    if (fresh != null) {
      loader = classes.freshLoader(Probes::currentCodeOf);
    }
    Listener listener = new Listener();
    int threadsBefore = Thread.activeCount();
    WriteCounter writes = new WriteCounter();
    long start = System.nanoTime();
    // A new thread leaves behind the thread-locals and the interrupt of a test that failed midway.
    Thread thread = new Thread(() -> engines.execute(request.testId(), listener), "main");
    thread.setContextClassLoader(loader);
    thread.setUncaughtExceptionHandler((unused, failure) -> listener.failed(failure));
    thread.start();
    thread.join();
    long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    restoreDefaults();

    Ending ending = listener.passed ? Ending.PASSED : Ending.SKIPPED;
    String detail = "";
    if (probes.ranOver()) {
      ending = Ending.LOOPED;
      detail = "was stopped after " + request.steps() + " steps";
    } else if (listener.failure != null) {
      ending = Failures.endingOf(listener.failure, !code.scripts().isEmpty());
      detail = Failures.describe(listener.failure);
    }
    boolean spoiled =
        isHeapNearlyFull()
            || ending == Ending.OUT_OF_MEMORY
            || (ending == Ending.LOOPED && Thread.activeCount() > threadsBefore);
    return new Outcome(
        ending,
        detail,
        probes.passed(),
        probes.steps(),
        millis,
        probes.strangers(),
        escaped(),
        probes.servedPatch(),
        writes.sinceStart(),
        spoiled);
  }

  /** Libraries keep a little of each mutant. A full heap would crawl, which looks like a hang. */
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

  /**
   * Finds classes that a library loaded past the fresh loader, and which no mutant would replace.
   */
  private Set<String> escaped() throws ReflectiveOperationException {
    Set<String> escaped = new TreeSet<>();
    if (patch.probed() && code.scripts().isEmpty()) {
      Method findLoaded = ClassLoader.class.getDeclaredMethod("findLoadedClass", String.class);
      findLoaded.setAccessible(true);
      for (String name : code.probed().keySet()) {
        if (findLoaded.invoke(ClassLoader.getSystemClassLoader(), name) != null) {
          escaped.add(name);
        }
      }
    }
    return escaped;
  }

  private static final class Listener implements EngineExecutionListener {
    boolean passed;
    @Nullable Throwable failure;

    @Override
    public void executionFinished(TestDescriptor test, TestExecutionResult result) {
      if (result.getStatus() == TestExecutionResult.Status.FAILED) {
        failed(result.getThrowable().orElseGet(() -> new AssertionError("failed")));
      } else if (test.isTest() && result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) {
        passed = true;
      }
    }

    /** Skips the remaining invocations of a parameterized test or factory, once one has failed. */
    @Override
    public void dynamicTestRegistered(TestDescriptor test) {
      if (failure != null) {
        throw new TestAbortedException("An earlier invocation has failed.");
      }
    }

    void failed(Throwable thrown) {
      if (failure == null) {
        failure = thrown;
      }
    }
  }
}
