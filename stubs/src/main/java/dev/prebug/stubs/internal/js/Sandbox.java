package dev.prebug.stubs.internal.js;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.frame.FrameInstance;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSInterruptedExecutionException;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.prebug.core.coverage.ValueOrigin;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.js.limits.BusyWaitDetector;
import dev.prebug.stubs.internal.js.limits.LargeStack;
import dev.prebug.stubs.internal.js.limits.WorkLimits;
import dev.prebug.stubs.internal.js.registry.StubRegistry;
import dev.prebug.stubs.internal.js.reuse.ContextPool;
import dev.prebug.stubs.internal.js.syntax.LanguageLevel;
import dev.prebug.stubs.internal.js.version.EngineVersion;
import dev.prebug.stubs.internal.js.watch.ScriptRecorder;
import dev.prebug.stubs.internal.js.watch.ValueTrace;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.ScriptException;
import dev.prebug.stubs.script.ScriptException.Kind;
import dev.prebug.stubs.script.ScriptLocation;
import dev.prebug.stubs.script.ScriptSource;
import java.time.DateTimeException;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One instance's JavaScript world. Everything runs inside a {@link #transaction}, on one thread at
 * a time. A failure is a plain Java exception, which no script's {@code catch} or {@code finally}
 * sees.
 */
public final class Sandbox implements AutoCloseable, ScriptRecorder.Owner {
  /** The name of the global scope. */
  public static final String GLOBAL = "global";

  final SandboxHost host;
  final StubRegistry stubs;
  final StubBindings bindings;
  final StringConversionCache texts = new StringConversionCache();
  final LargeStack stack = new LargeStack(this::reenterContext, this::leaveContext);
  WorkLimits limits = new WorkLimits(Long.MAX_VALUE);
  @Nullable Node site;
  int callDepth;
  boolean stringifying;

  private final long statementLimit;
  private final BusyWaitDetector busyWait = new BusyWaitDetector();
  final ScriptFailures traces;
  private final Map<String, ScopeRealm> scopes = new LinkedHashMap<>();

  private final PreparedScripts scripts;
  private ContextPool.@Nullable Lease lease;
  private @Nullable TransactionGlobals globals;
  private @Nullable JSException lastTypeError;
  private boolean isEntered;
  private int timesEntered;
  private boolean isClosed;

  /** After a full stack or heap, the engine's own clean-up may have failed too. */
  private boolean hasReachedLimit;

  /** Creates a sandbox, which costs nothing until a script runs. */
  public Sandbox(SandboxHost host, StubRegistry stubs, long statementLimit) {
    EngineVersion.requireTested();
    this.host = host;
    traces = new ScriptFailures(host::mask);
    scripts = new PreparedScripts(host, traces);
    this.stubs = stubs;
    bindings = new StubBindings(this, stubs);
    this.statementLimit = statementLimit;
  }

  /** Runs work with its own globals and statement budget. Transactions may nest. */
  public <T extends @Nullable Object> T transaction(TransactionGlobals own, Supplier<T> work) {
    TransactionGlobals outer = globals;
    Node outerSite = site;
    WorkLimits outerLimits = limits;
    boolean wasEntered = isEntered;
    globals = own;
    site = null;
    limits = new WorkLimits(statementLimit);
    busyWait.restart();
    isEntered = false;
    try {
      return work.get();
    } catch (ScriptException e) {
      if (outer == null) {
        // The interpreter's frames say nothing that the message does not.
        e.fillInStackTrace();
      }
      throw e;
    } finally {
      if (isEntered) {
        timesEntered--;
        requireNonNull(lease).context.leave();
      }
      globals = outer;
      site = outerSite;
      limits = outerLimits;
      isEntered = wasEntered;
      if (wasEntered) {
        scopes.values().forEach(this::activate);
      }
    }
  }

  private void enter() {
    if (isEntered) {
      return;
    }
    if (isClosed) {
      throw new IllegalStateException("This ServiceNow instance is closed");
    }
    if (lease == null) {
      lease = SharedEngine.CONTEXTS.take(host.systemZone());
    }
    lease.context.enter();
    timesEntered++;
    isEntered = true;
    if (scopes.isEmpty()) {
      JSRealm main = lease.nextRealm();
      main.setEmbedderData(this);
      scopes.put(GLOBAL, new ScopeRealm(this, GLOBAL, main));
    }
    scopes.values().forEach(this::activate);
  }

  boolean isRunning() {
    return timesEntered > 0;
  }

  private void leaveContext() {
    for (int i = 0; i < timesEntered; i++) {
      requireNonNull(lease).context.leave();
    }
  }

  private void reenterContext() {
    for (int i = 0; i < timesEntered; i++) {
      requireNonNull(lease).context.enter();
    }
  }

  /** Returns the sandbox in which a node is running. */
  static Sandbox of(Node node) {
    return (Sandbox) JSRealm.getMain(node).getEmbedderData();
  }

  private void activate(ScopeRealm scope) {
    scope.activate(requireNonNull(globals));
  }

  ScopeRealm scope(String name) {
    enter();
    ScopeRealm scope = scopes.get(name);
    if (scope == null) {
      scope = new ScopeRealm(this, name, requireNonNull(lease).nextRealm());
      scopes.put(name, scope);
      activate(scope);
    }
    return scope;
  }

  /** Returns why the running script may not use one of JavaScript's globals, if it may not. */
  @Nullable String refusal(String global) {
    LanguageLevel.Availability availability = LanguageLevel.ofGlobal(global);
    return availability == null
        ? null
        : host.languageLevel(traces.runningScript()).refusal(global, availability);
  }

  boolean isScope(String name) {
    return name.equals(GLOBAL) || host.isScope(name);
  }

  /** Returns the scope of the script that is running. */
  public String currentScope() {
    return isEntered && scopes.size() > 1 ? scopeOf(JSRealm.get(null)) : GLOBAL;
  }

  /** Returns the scope of the innermost caller that is in another scope, if there is one. */
  public @Nullable String callerScope() {
    String own = currentScope();
    return Truffle.getRuntime()
        .iterateFrames(
            frame -> {
              Object[] arguments =
                  frame.getFrame(FrameInstance.FrameAccess.READ_ONLY).getArguments();
              String scope =
                  arguments.length > 1 && arguments[1] instanceof JSFunctionObject function
                      ? scopeOf(function.getRealm())
                      : own;
              return scope.equals(own) ? null : scope;
            });
  }

  private String scopeOf(JSRealm realm) {
    for (ScopeRealm scope : scopes.values()) {
      if (scope.realm.equals(realm)) {
        return scope.name;
      }
    }
    return GLOBAL;
  }

  /** Runs a script and returns its last value, not converted to Java. */
  public Object run(ScriptSource script, String scopeName) {
    return run(script, scopeName, ScopeRealm.Lifetime.RUN);
  }

  Object run(ScriptSource script, String scopeName, ScopeRealm.Lifetime lifetime) {
    ScopeRealm scope = scope(scopeName);
    SharedEngine.Prepared prepared = scripts.prepare(script);
    return guarded(script, () -> scope.run(prepared, lifetime));
  }

  /** Turns whatever a script throws into a failure that names its line. */
  private <T extends @Nullable Object> T guarded(ScriptSource script, Supplier<T> work) {
    Node outerSite = site;
    try {
      T value = work.get();
      spend(0);
      return value;
    } catch (JSInterruptedExecutionException e) {
      throw interrupted(e);
    } catch (AbstractTruffleException e) {
      spend(0);
      throw traces.uncaught(e, script);
    } catch (DateTimeException | ArithmeticException e) {
      throw traces.outOfRange(e, site);
    } catch (StackOverflowError | OutOfMemoryError e) {
      limits.exhausted(e, site);
      throw limitReached(requireNonNull(limits.spend(0)), site);
    } finally {
      site = outerSite;
    }
  }

  /**
   * Runs a script with globals of its own, such as {@code current}, and returns its last value.
   * Afterwards the map holds what the script left in them, converted as by {@link Call#value}.
   */
  public Object run(
      ScriptSource script, String scopeName, Map<String, @Nullable Object> variables) {
    ScopeRealm scope = scope(scopeName);
    Map<String, @Nullable Object> outer = new HashMap<>();
    Map<String, Object> given = new HashMap<>();
    variables.forEach(
        (name, value) -> {
          Object guest = scope.inside(() -> ScriptValues.toGuest(this, value));
          outer.put(name, scope.variable(name));
          given.put(name, guest);
          scope.setVariable(name, guest);
        });
    try {
      Object last = run(script, scopeName);
      given.forEach(
          (name, before) -> {
            Object after = scope.variable(name);
            if (after != null && !after.equals(before)) {
              variables.put(name, toJava(after));
            }
          });
      return last;
    } finally {
      outer.forEach(scope::setVariable);
    }
  }

  /** Runs a script and returns its last value as a String, Number, Boolean or null. */
  public @Nullable Object result(ScriptSource script, String scopeName) {
    Object value = run(script, scopeName, ScopeRealm.Lifetime.CONSOLE);
    return guarded(script, () -> ScriptValues.toResult(value));
  }

  /** As {@link #result(ScriptSource, String)}, with globals that last for the transaction. */
  public @Nullable Object result(
      ScriptSource script, String scopeName, Map<String, @Nullable Object> variables) {
    ScopeRealm scope = scope(scopeName);
    variables.forEach(
        (name, value) ->
            scope.setVariable(name, scope.inside(() -> ScriptValues.toGuest(this, value))));
    return result(script, scopeName);
  }

  /** Calls a script's function, and returns its result, not converted to Java. */
  public Object call(Object function, Object... arguments) {
    Object[] converted = new Object[arguments.length];
    Arrays.setAll(converted, i -> toGuest(arguments[i]));
    return ScriptValues.call(function, Undefined.instance, converted);
  }

  /** Converts a Java value to a script's value, in the same way as the result of a stub. */
  public Object toGuest(@Nullable Object value) {
    enter();
    return ScriptValues.toGuest(this, value);
  }

  /**
   * Returns a value as JSON in which a record's field stands for its value, as in a REST answer.
   */
  public String restJson(Object value, ScriptSource script) {
    return guarded(script, () -> ScriptValues.text(call(standardJson("stringify"), value)));
  }

  /** Converts a script's value to Java, as {@link Call#value} does. */
  public @Nullable Object toJava(Object value) {
    return ScriptValues.toJava(this, value);
  }

  /** Runs a Script Include, named {@code Name} or {@code scope.Name}, and tells if there is one. */
  public boolean include(String name) {
    String caller = currentScope();
    int dot = name.indexOf('.');
    String scopeName = dot < 0 ? caller : name.substring(0, dot);
    return isScope(scopeName) && scope(scopeName).include(name.substring(dot + 1), caller);
  }

  boolean firstUse(ScopeRealm scope, ScriptSource include) {
    return requireNonNull(globals).included.add(List.of(scope, include));
  }

  Object evaluate(Source source) {
    return ScriptValues.imported(JSRealm.getMain(null).getEnv().parsePublic(source).call(site));
  }

  Object evaluateStub(ScriptSource script) {
    return evaluate(scripts.prepareStub(script));
  }

  /** Calls a function of JavaScript's own {@code JSON}, which scripts reach only through a stub. */
  public Object json(String function, Object... arguments) {
    boolean outer = stringifying;
    stringifying = function.equals("stringify");
    try {
      return call(standardJson(function), arguments);
    } finally {
      stringifying = outer;
    }
  }

  private Object standardJson(String function) {
    var json = (JSDynamicObject) requireNonNull(scope(currentScope()).standard("JSON"));
    return JSObject.get(json, ScriptValues.string(function));
  }

  @Nullable Node arriveFrom(Node library) {
    Node outer = site;
    site = CallSites.of(library);
    return outer;
  }

  /** Counts costly work, such as a request, as statements, so that an endless loop ends soon. */
  public void spend(long statements) {
    String problem = limits.spend(statements);
    if (problem != null) {
      throw limitReached(problem, site);
    }
  }

  /** Returns the limits of the running transaction, which are told of its progress. */
  public WorkLimits limits() {
    return limits;
  }

  @Override
  public ScriptRecorder recorder() {
    return scripts.recorder;
  }

  /** Returns the scripts, for their coverage and values. */
  public PreparedScripts scripts() {
    return scripts;
  }

  /** Tells where the value came from that the running script gives a field. */
  public Optional<ValueOrigin> originOf(ValueTrace trace, String column, @Nullable String text) {
    return isEntered ? trace.assigned(site, column, text) : Optional.empty();
  }

  /** Returns the time to a script that asks for it, and moves it on under one that waits. */
  public ZonedDateTime readClock() {
    if (busyWait.continuesAt(limits.spent())) {
      host.tick();
    }
    return host.now();
  }

  /** Records a TypeError once on its way up: in a catch block it may hide a gap in the stubs. */
  @SuppressWarnings("ReferenceEquality") // The same error passes each enclosing statement.
  void noteTypeError(JSException error, Node statement) {
    if (error != lastTypeError) {
      lastTypeError = error;
      Node outer = site;
      site = statement;
      host.observe(
          ObservationKind.TYPE_ERROR_THROWN,
          error.getRawMessage(),
          "a catch block may have hidden it");
      site = outer;
    }
  }

  ScriptException interrupted(JSInterruptedExecutionException inLoop) {
    // The engine's loops clear the flag.
    Thread.currentThread().interrupt();
    return limitReached(WorkLimits.INTERRUPTED, inLoop.getLocation());
  }

  ScriptException limitReached(String problem, @Nullable Node statement) {
    hasReachedLimit = true;
    if (problem.equals(WorkLimits.HEAP_FULL)) {
      // The realms, and a console, would keep what the script collected.
      scopes.values().forEach(ScopeRealm::dropVariables);
      requireNonNull(globals).included.clear();
    }
    Node node = limits.exhaustedAt() != null ? limits.exhaustedAt() : statement;
    return traces.failure(Kind.LIMIT, problem, traces.location(node) == null ? site : node);
  }

  /** Returns the script line that is running, if one is. */
  public @Nullable ScriptLocation location() {
    return isEntered ? traces.location(site) : null;
  }

  /** Returns a failure for something that is not modelled, at the line that is running. */
  public ScriptException notModelled(String what, String hint) {
    return failure(Kind.NOT_MODELLED, what + " is not modelled. " + hint);
  }

  /** Returns a failure at the line that is running. */
  public ScriptException failure(Kind kind, String problem) {
    return traces.failure(kind, problem, site);
  }

  @Override
  public void close() {
    // A running script keeps its context, which is then left to the garbage collector.
    if (lease != null && !isClosed && !isRunning()) {
      if (hasReachedLimit) {
        lease.context.close();
      } else {
        lease.giveBack();
      }
    }
    isClosed = true;
  }
}
