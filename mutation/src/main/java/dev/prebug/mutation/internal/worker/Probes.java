package dev.prebug.mutation.internal.worker;

import dev.prebug.mutation.internal.worker.Messages.Code;
import dev.prebug.mutation.internal.worker.Messages.Patch;
import dev.prebug.mutation.internal.worker.Messages.ScriptId;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What instrumented code calls. Bytecode and a service-loaded interceptor can only find it through
 * a static field, which is set in a worker and never in the user's JVM.
 */
public final class Probes {
  private static final AtomicReference<@Nullable Probes> CURRENT = new AtomicReference<>();

  private final Code code;
  private final Patch patch;
  private final long allowedSteps;
  private final BitSet passed = new BitSet();
  private final Map<String, String> strangers = new HashMap<>();

  /** Not atomic: threads that race lose a few steps, and every loop is spared a locked write. */
  private long steps;

  private volatile boolean servedPatch;

  private Probes(Code code, Patch patch, long allowedSteps) {
    this.code = code;
    this.patch = patch;
    this.allowedSteps = allowedSteps;
  }

  /** Starts the record of one test. */
  static Probes begin(Code code, Patch patch, long allowedSteps) {
    Probes probes = new Probes(code, patch, allowedSteps);
    CURRENT.set(probes);
    return probes;
  }

  static @Nullable Probes current() {
    return CURRENT.get();
  }

  /** Records that the code passed a place. */
  public static void hit(int probe) {
    Probes probes = CURRENT.get();
    if (probes != null) {
      synchronized (probes) {
        probes.passed.set(probe);
      }
    }
  }

  /** Counts a step of Java code, and throws from the first one too many on. */
  public static void step() {
    if (!mayStep()) {
      throw new TooManySteps();
    }
  }

  static boolean mayStep() {
    Probes probes = CURRENT.get();
    return probes == null || ++probes.steps <= probes.allowedSteps;
  }

  static byte @Nullable [] currentCodeOf(String key) {
    return Objects.requireNonNull(CURRENT.get()).codeOf(key);
  }

  /** Returns the code to run for a class or script, or null if it is not under mutation. */
  byte @Nullable [] codeOf(String key) {
    byte[] patched = patch.parts().get(key);
    if (patched != null) {
      servedPatch = true;
      return patched;
    }
    return (patch.probed() ? code.probed() : code.counted()).get(key);
  }

  boolean servedPatch() {
    return servedPatch;
  }

  List<ScriptId> scripts() {
    return code.scripts();
  }

  synchronized void sawStranger(String name, String file) {
    strangers.put(name, file);
  }

  synchronized Map<String, String> strangers() {
    return Map.copyOf(strangers);
  }

  synchronized BitSet passed() {
    return (BitSet) passed.clone();
  }

  long steps() {
    return steps;
  }

  boolean ranOver() {
    return steps > allowedSteps;
  }

  /** An Error, so that code which catches Exception in its loop does not go round again. */
  private static final class TooManySteps extends Error {
    private static final long serialVersionUID = 1L;

    TooManySteps() {
      super("The mutant took too many steps.", null, false, false);
    }
  }
}
