package dev.prebug.mutation.internal.protocol;

import java.io.Serializable;
import java.time.Duration;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a parent and its worker tell each other. */
public final class WorkerMessages {
  private WorkerMessages() {}

  /**
   * The first message: what makes the worker resemble the user's JVM.
   *
   * @param reloaded the class path entries that each fresh class loader loads anew
   */
  public record JvmDefaults(
      Map<String, String> properties,
      Locale locale,
      Locale formatLocale,
      String zone,
      boolean assertions,
      List<String> reloaded)
      implements Serializable {}

  /** How a script is known when it reaches the sandbox. */
  public record ScriptId(
      String key, String name, String file, int firstLine, String text, int probe)
      implements Serializable {}

  /**
   * The code with its mutants switched off, by class name or script key: class files, or script
   * text in UTF-8.
   *
   * @param probed script text that reports the places it passes; a class file does both jobs
   * @param scripts empty for Java
   * @param probes how many probes there are
   * @param constructorProbes for each mutated class, the probe that its constructors pass
   */
  public record SwitchableCode(
      Map<String, byte[]> switchable,
      Map<String, byte[]> probed,
      List<ScriptId> scripts,
      int probes,
      Set<Integer> constructorProbes)
      implements Serializable {}

  /** Asks for the tests in some classes. */
  public record DiscoverTests(List<String> classNames) implements Serializable {}

  /** Answers {@link DiscoverTests}, in the order in which JUnit runs them. */
  public record DiscoveredTests(List<TestUnit> tests) implements Serializable {}

  /**
   * What is run as one: usually a test method, with all its invocations.
   *
   * @param className the outermost test class that holds it
   * @param sharesState whether the tests of that class can see what earlier ones did
   */
  public record TestUnit(
      String id, String name, String className, Set<String> tags, boolean sharesState)
      implements Serializable {}

  /** Asks for these tests to be run twice on the unchanged code. */
  public record RecordBaseline(List<String> testIds, boolean resetsStatics)
      implements Serializable {}

  /**
   * What one test did on the unchanged code.
   *
   * @param affected the probes at which a mutant would have made a difference
   * @param cost how long it takes once warm, in passes of a probe, since those do not vary
   * @param writes whether it writes outside its JVM each time, and not just as a library starts
   * @param repeatable whether it passed the second time too
   * @param changedStatics the classes whose static state it left changed
   */
  public record TestRecord(
      BitSet reached,
      BitSet affected,
      long steps,
      long cost,
      long millis,
      ExternalWrites writes,
      boolean repeatable,
      Set<String> changedStatics)
      implements Serializable {
    /** A test that costs more is run no more often than a verdict needs. */
    public static final long HEAVY_COST = 1_000_000;
  }

  /** The operands of a comparison. */
  public record Operands(double left, double right) implements Serializable {}

  /**
   * Answers {@link RecordBaseline}, unless a test fails the first time.
   *
   * @param tests by id, those that ran
   * @param startUp the probes whose effect outlasts a run: those in static initialisers, and those
   *     that were passed less often the second time
   * @param onlyLater if objects are kept, the probes that took effect in a test the second time
   *     only
   * @param keepsObjects whether a library kept objects of the mutated classes, as a context does
   * @param millis how long the first run took
   * @param nearest by probe, the operands that came closest to being equal
   * @param otherScripts the file, by name, of each script that ran and is not under mutation
   * @param touched the files that the tests changed, and the programs that they started
   */
  public record BaselineRecord(
      Map<String, TestRecord> tests,
      BitSet startUp,
      BitSet onlyLater,
      boolean keepsObjects,
      boolean changesStatics,
      long millis,
      Map<Integer, Operands> nearest,
      Map<String, String> otherScripts,
      Set<String> touched)
      implements Serializable {}

  /** What a worker needs to know of the baseline. */
  public record TrialRules(
      Map<String, TestRecord> tests, Set<String> touched, boolean resetsStatics)
      implements Serializable {}

  /**
   * The mutants to switch on. Of several, each test meets only those that affect it.
   *
   * @param patch code to load in place of the switchable code
   * @param newLoader whether the project's classes are loaded anew
   */
  public record Activation(Set<Integer> mutants, Map<String, byte[]> patch, boolean newLoader)
      implements Serializable {
    /** Returns the unchanged code, loaded in the same way. */
    public Activation withoutMutants() {
      return new Activation(Set.of(), Map.of(), newLoader);
    }
  }

  /**
   * When to stop a loop.
   *
   * @param steps the turns of loops that each test may take beyond a multiple of its normal ones
   * @param patience the processor time that is allowed beyond those
   * @param inBackground the same for a loop in another thread, which the test may not wait for
   */
  public record LoopLimit(long steps, Duration patience, Duration inBackground)
      implements Serializable {
    public static final LoopLimit NONE = new LoopLimit(Long.MAX_VALUE / 2, Duration.ZERO);

    /** Gives all threads the same patience. */
    public LoopLimit(long steps, Duration patience) {
      this(steps, patience, patience);
    }
  }

  /** Which failure ends a run. */
  public enum StopAt {
    FIRST,
    /** Proving a loop endless takes long, and a later test may fail at once. */
    FIRST_BUT_LOOPS,
    NONE
  }

  /** Asks for one run of some tests. */
  public record Trial(List<String> testIds, Activation activation, LoopLimit limit, StopAt stopAt)
      implements Serializable {}

  /** Asks what a surviving mutant changes in these tests. The answer is an {@link Explanation}. */
  public record ExplainSurvivor(
      List<TestUnit> tests, Activation activation, String owner, String method)
      implements Serializable {}

  /** Why a mutant survived, and an assertion that would kill it. Either may be empty. */
  public record Explanation(String text, String assertion) implements Serializable {
    public static final Explanation NONE = new Explanation("", "");
  }

  /** How a test ended that did not pass. */
  public enum TestEnding {
    /** An assertion failed. */
    FAILED,
    /** Something else was thrown. */
    CRASHED,
    /** Failed on a port or file, which another worker may have been using. */
    CONTENDED,
    /** The code was invalid or left the modelled platform, so the failure proves nothing. */
    UNJUDGED,
    /** It was kept from changing a file or starting a program. */
    REFUSED,
    LOOPED,
    HUNG,
    OUT_OF_MEMORY,
    EXITED
  }

  /** Whether a test wrote to anything outside its JVM. */
  public enum ExternalWrites {
    NONE,
    UNKNOWN,
    SOME
  }

  /**
   * A test that did not pass. The id may be that of its class, or empty if it is not known.
   *
   * @param wasCaught whether the test caught what was thrown to stop it, and went on to pass
   */
  public record TestFailure(String testId, TestEnding ending, String detail, boolean wasCaught)
      implements Serializable {
    public TestFailure(String testId, TestEnding ending, String detail) {
      this(testId, ending, detail, false);
    }
  }

  /**
   * Answers {@link Trial}.
   *
   * @param tookEffect whether a mutant changed a value or a branch
   * @param changedStatics the classes whose static state the tests changed
   * @param needsRestart whether the JVM is unfit for another run
   */
  public record TrialOutcome(
      List<TestFailure> failures,
      boolean tookEffect,
      Set<String> changedStatics,
      boolean needsRestart)
      implements Serializable {
    /** Returns the outcome of a run that its JVM did not outlive. */
    public static TrialOutcome fatal(String testId, TestEnding ending, String detail) {
      return new TrialOutcome(
          List.of(new TestFailure(testId, ending, detail)), true, Set.of(), true);
    }

    /** Returns the first failure that says something about the code, and a loop only if it must. */
    public Optional<TestFailure> decisive() {
      return failures.stream()
          .filter(each -> each.ending() != TestEnding.UNJUDGED)
          .min(Comparator.comparing(each -> each.ending() == TestEnding.LOOPED));
    }
  }
}
