package dev.prebug.mutation.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.synchronizedMap;

import dev.prebug.core.state.Tables;
import dev.prebug.mutation.internal.model.ProjectPaths;
import dev.prebug.mutation.internal.protocol.WorkerMessages.ScriptId;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestEnding;
import dev.prebug.stubs.internal.js.syntax.ScriptOutline;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.ScriptException;
import dev.prebug.stubs.script.ScriptInterceptor;
import dev.prebug.stubs.script.ScriptSource;
import dev.prebug.stubs.script.Stubs;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Puts switchable text in a script's place. Outside a worker it changes nothing. */
public final class MutantScriptInterceptor implements ScriptInterceptor {
  /** The global that holds the number of the mutant that is on. */
  public static final String MUTANT = ScriptOutline.SWITCH + "N";

  /** The same number, which a function copies into a variable of this name to read it faster. */
  public static final String LOCAL_MUTANT = ScriptOutline.SWITCH + "n";

  /** The function that confirms it, since an instance can outlast its run. */
  public static final String IS_ON = ScriptOutline.SWITCH + "on";

  /** The function that a script calls on each turn of a loop. */
  public static final String STEP = "__prebugStep";

  /** The function that a probed script calls with the number of a probe, which it returns. */
  public static final String HIT = "__prebugHit";

  /** The function that each function of a probed script calls first. */
  public static final String ENTERED = "__prebugEntered";

  /** Takes a probe, a constant, whether only truth counts, and a value, which it returns. */
  public static final String UNLESS_EQUAL = "__prebugIs";

  /** Takes a probe and the left operand of a comparison, which it returns. */
  public static final String LEFT = "__prebugLeft";

  /** The same for the right operand. */
  public static final String RIGHT = "__prebugRight";

  // Each test asks again for the same few scripts, and the engine finds the same string fastest.
  private static final Map<ScriptSource, ScriptId> IDS = synchronizedMap(new WeakHashMap<>());
  private static final Map<byte[], String> TEXTS = synchronizedMap(new WeakHashMap<>());

  private final RunState birth = MutantSwitch.current();
  private final Map<Integer, Deque<Object>> leftOperands = new HashMap<>();

  /** A condition that runs a getter, or a method that only looks harmless, may change something. */
  private final BitSet hitSinceLastCall = new BitSet();

  @Override
  public void prepare(Setup setup) {
    if (birth.code.scripts().isEmpty()) {
      return;
    }
    Stubs stubs = setup.stubs();
    stubs.value(MUTANT, birth.on.length - 1);
    stubs.value(LOCAL_MUTANT, birth.on.length - 1);
    stubs.function(IS_ON, call -> MutantSwitch.isOn(true, (int) call.integer(0)));
    stubs.function(STEP, MutantScriptInterceptor::step);
    stubs.function(HIT, call -> hit((int) call.integer(0), true));
    stubs.function(ENTERED, call -> entered());
    stubs.function(UNLESS_EQUAL, this::unlessEqual);
    stubs.function(LEFT, this::left);
    stubs.function(RIGHT, this::right);
    if (birth.activation.patch().isEmpty()) {
      // Probes and switches are statements too.
      setup.statementLimit(Math.min(setup.statementLimit(), Long.MAX_VALUE / 3) * 3);
    }
  }

  @Override
  public void built(Tables instance) {
    if (birth.tables != null) {
      birth.tables.watch(instance);
    }
  }

  @Override
  public String intercept(ScriptSource script) {
    RunState run = MutantSwitch.current();
    if (run.code.scripts().isEmpty()) {
      return script.text();
    }
    ScriptId known = IDS.computeIfAbsent(script, it -> find(run.code.scripts(), it));
    if (known == null) {
      if (run.counts != null && script.file() != null) {
        run.counts.otherScripts.put(script.name(), ProjectPaths.real(script.file()).toString());
      }
      return script.text();
    }
    hit(known.probe(), true);
    return TEXTS.computeIfAbsent(
        Objects.requireNonNull(run.codeOf(known.key())), code -> new String(code, UTF_8));
  }

  private static @Nullable Object step(Call call) {
    if (!MutantSwitch.current().mayStep()) {
      // The one failure that a script's own catch cannot swallow.
      throw call.notModelled("An endless loop", "The mutant took too many steps.");
    }
    return null;
  }

  /**
   * Counts for the run that built this instance. What runs in an instance that the tests keep is
   * therefore missing from the second run, which marks it as start-up code.
   */
  private int hit(int probe, boolean differs) {
    if (birth.counts != null) {
      birth.counts.pass(probe, differs);
      hitSinceLastCall.set(probe);
    }
    return probe;
  }

  private @Nullable Object entered() {
    hitSinceLastCall.clear();
    return null;
  }

  private Object unlessEqual(Call call) {
    boolean comparable = call.bool(2) || call.raw(3) instanceof Boolean;
    int probe = (int) call.integer(0);
    if (birth.counts != null
        && hitSinceLastCall.get(probe)
        && comparable
        && call.bool(1) == call.bool(3)) {
      birth.counts.retract(probe);
    }
    // A function may have reached this condition again from within it.
    hitSinceLastCall.clear(probe);
    return call.raw(3);
  }

  private Object left(Call call) {
    leftOperands
        .computeIfAbsent((int) call.integer(0), probe -> new ArrayDeque<>())
        .push(call.raw(1));
    return call.raw(1);
  }

  private Object right(Call call) {
    int probe = (int) call.integer(0);
    Object left = Objects.requireNonNull(leftOperands.get(probe)).pop();
    if (left instanceof Number a && call.raw(1) instanceof Number b && birth.counts != null) {
      birth.counts.compare(probe, a.doubleValue(), b.doubleValue());
      hit(probe, a.doubleValue() == b.doubleValue());
    } else {
      hit(probe, true);
    }
    return call.raw(1);
  }

  /** Finds a script by its text, so that a copy of its file, as a build makes, is mutated too. */
  private static @Nullable ScriptId find(List<ScriptId> scripts, ScriptSource script) {
    Path file = script.file() == null ? null : ProjectPaths.real(script.file());
    ScriptId best = null;
    int bestLikeness = 0;
    for (ScriptId each : scripts) {
      if (each.text().equals(script.text())) {
        int likeness = 1;
        if (file != null) {
          boolean sameRecord =
              each.firstLine() == script.firstLine() && each.name().equals(script.name());
          likeness = sameRecord ? sharedEnding(file, Path.of(each.file())) : 0;
        }
        if (likeness > bestLikeness) {
          best = each;
          bestLikeness = likeness;
        }
      }
    }
    return best;
  }

  private static int sharedEnding(Path a, Path b) {
    int shared = 0;
    while (shared < Math.min(a.getNameCount(), b.getNameCount())
        && a.getName(a.getNameCount() - 1 - shared)
            .equals(b.getName(b.getNameCount() - 1 - shared))) {
      shared++;
    }
    return shared;
  }

  /** Returns how a test ended that failed with this, if it is the sandbox's doing. */
  static @Nullable TestEnding endingOf(Throwable failure) {
    if (!(failure instanceof ScriptException script)) {
      return null;
    }
    return switch (script.kind()) {
      case SYNTAX, NOT_MODELLED -> TestEnding.UNJUDGED;
      case LIMIT -> TestEnding.LOOPED;
      case THROWN -> null;
    };
  }
}
