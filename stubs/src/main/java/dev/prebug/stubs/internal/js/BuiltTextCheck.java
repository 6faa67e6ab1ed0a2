package dev.prebug.stubs.internal.js;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.EventContext;
import com.oracle.truffle.api.instrumentation.ExecutionEventNode;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.js.runtime.Errors;
import dev.prebug.stubs.internal.js.syntax.LanguageLevel;
import dev.prebug.stubs.internal.js.syntax.ScriptParser;
import dev.prebug.stubs.internal.js.syntax.ScriptSyntaxException;
import dev.prebug.stubs.script.ScriptLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds a text that is passed to {@code eval} or {@code Function} to the mode of the script that
 * passes it. The engine shares the parse between scripts, so each run is checked.
 */
final class BuiltTextCheck extends ExecutionEventNode {
  private final EventContext start;
  private final List<LanguageLevel.Use> features;

  private BuiltTextCheck(EventContext start, List<LanguageLevel.Use> features) {
    this.start = start;
    this.features = features;
  }

  /** Returns a check if this root is the top level of such a text. */
  static @Nullable BuiltTextCheck of(EventContext root) {
    Source source = root.getInstrumentedSourceSection().getSource();
    if (SharedEngine.isPrepared(source)
        || !":program".equals(root.getInstrumentedNode().getRootNode().getName())) {
      return null;
    }
    try {
      return new BuiltTextCheck(root, ScriptParser.features(source.getCharacters().toString()));
    } catch (ScriptSyntaxException e) {
      // Such as "super.name()", which parses only inside the method that passes it.
      return null;
    }
  }

  @Override
  protected void onEnter(VirtualFrame frame) {
    Sandbox sandbox = Sandbox.of(this);
    ScriptLocation line = features.isEmpty() ? null : sandbox.traces.location(null);
    if (line == null) {
      return;
    }
    LanguageLevel level = sandbox.host.languageLevel(sandbox.traces.runningScript());
    for (LanguageLevel.Use use : features) {
      String refusal = level.refusal(use.feature(), use.availability());
      String problem = refusal != null ? refusal : level.warning(use);
      if (problem != null) {
        sandbox.host.unsupported(use.feature(), line, problem);
      }
      if (refusal != null) {
        // Libraries catch this to learn what the engine has.
        throw start.createError(Errors.createSyntaxError(refusal + "."));
      }
    }
  }
}
