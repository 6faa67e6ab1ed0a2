package dev.prebug.stubs.internal.js;

import static java.util.Objects.requireNonNullElse;

import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.js.runtime.JSRealm;
import dev.prebug.stubs.internal.js.SharedEngine.Prepared;
import dev.prebug.stubs.internal.js.SharedEngine.Watching;
import dev.prebug.stubs.internal.js.syntax.LanguageLevel;
import dev.prebug.stubs.internal.js.watch.ScriptCounts;
import dev.prebug.stubs.internal.js.watch.ScriptRecorder;
import dev.prebug.stubs.internal.js.watch.ValueTrace;
import dev.prebug.stubs.script.ScriptSource;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The scripts of one sandbox, each intercepted, parsed and put under watch on its first run. */
public final class PreparedScripts {
  /** Beyond this many, scripts that are in no file are forgotten, as each may be generated text. */
  private static final int REMEMBERED_SCRIPTS = 4096;

  final ScriptRecorder recorder =
      new ScriptRecorder(
          value ->
              value instanceof HostObject stub
                  ? requireNonNullElse(stub.primitive(), stub)
                  : value);

  private final SandboxHost host;
  private final ScriptFailures traces;
  private final Map<ScriptSource, Prepared> sources = new HashMap<>();
  private final Set<ScriptSource> givenInJava = new LinkedHashSet<>();

  PreparedScripts(SandboxHost host, ScriptFailures traces) {
    this.host = host;
    this.traces = traces;
  }

  /** Includes a script in the coverage although it is in no file. */
  public void cover(ScriptSource script) {
    givenInJava.add(script);
  }

  private boolean isCovered(ScriptSource script) {
    return script.file() != null || givenInJava.contains(script);
  }

  /** Has scripts tell a trace of their values, from their next run on. */
  public void trace(ValueTrace trace) {
    recorder.startTrace(trace);
    sources.clear();
  }

  Prepared prepare(ScriptSource script) {
    Prepared prepared = sources.get(script);
    if (prepared == null) {
      Watching watching = isCovered(script) ? Watching.COVERAGE : Watching.NONE;
      watching = recorder.trace() == null ? watching : Watching.VALUES;
      prepared = SharedEngine.prepare(script, host.intercept(script), watching);
      parse(prepared.source(), script);
      checkFeatures(script, prepared);
      traces.register(prepared.source(), script);
      if (watching != Watching.NONE) {
        recorder.watch(script, prepared.source(), prepared.watched());
      }
      if (sources.size() >= REMEMBERED_SCRIPTS) {
        sources.keySet().removeIf(known -> known.file() == null);
      }
      if (script.file() != null) {
        host.ran(script, prepared.sha256());
      }
      sources.put(script, prepared);
    }
    return prepared;
  }

  /** Refuses the syntax that the script's mode disallows, and notes what it does not support. */
  private void checkFeatures(ScriptSource script, Prepared prepared) {
    for (LanguageLevel.Use use : prepared.features()) {
      LanguageLevel level = host.languageLevel(script);
      String refusal = level.refusal(use.feature(), use.availability());
      if (refusal != null) {
        throw traces.syntax(refusal + ".", script.at(use.line()));
      }
      String warning = level.warning(use);
      if (warning != null) {
        host.unsupported(use.feature(), script.at(use.line()), warning);
      }
    }
  }

  Source prepareStub(ScriptSource script) {
    Source source = SharedEngine.prepare(script, host.intercept(script), Watching.NONE).source();
    parse(source, script);
    return source;
  }

  private void parse(Source source, ScriptSource script) {
    try {
      JSRealm.getMain(null).getEnv().parsePublic(source);
    } catch (AbstractTruffleException e) {
      throw traces.syntax(e, script);
    }
  }

  /** Returns the counts of the covered scripts that have run, and of these loaded ones. */
  public Map<ScriptSource, ScriptCounts> counts(Collection<ScriptSource> loaded) {
    Map<ScriptSource, ScriptCounts> counts = new LinkedHashMap<>(recorder.scripts());
    counts.keySet().removeIf(script -> !isCovered(script));
    Stream.concat(loaded.stream(), givenInJava.stream())
        .forEach(script -> counts.computeIfAbsent(script, this::neverRan));
    return counts;
  }

  private ScriptCounts neverRan(ScriptSource script) {
    Prepared prepared = SharedEngine.prepare(script, script.text(), Watching.COVERAGE);
    return new ScriptCounts(script, prepared.watched(), recorder);
  }
}
