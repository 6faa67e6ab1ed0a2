package dev.prebug.stubs.internal.js;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.EventContext;
import com.oracle.truffle.api.instrumentation.ExecutionEventNode;
import com.oracle.truffle.api.instrumentation.SourceSectionFilter;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.instrumentation.TruffleInstrument;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.nodes.function.FunctionBodyNode;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSException;
import dev.prebug.stubs.internal.js.watch.ProbeInstaller;
import dev.prebug.stubs.internal.js.watch.ScriptCounts;
import org.jspecify.annotations.Nullable;

/**
 * The sandbox's one instrumentation. It counts statements towards the limits and the coverage, and
 * fits each function with its probes before the first call. GraalJS's own statement limit would
 * cancel the context and name no line.
 */
@TruffleInstrument.Registration(
    id = ScriptInstrument.ID,
    name = "Prebug limits and coverage",
    services = ScriptInstrument.class)
public final class ScriptInstrument extends TruffleInstrument {
  static final String ID = "prebug-scripts";

  @Override
  protected void onCreate(Env env) {
    env.registerService(this);
    env.getInstrumenter()
        .attachExecutionEventFactory(
            SourceSectionFilter.newBuilder()
                .tagIs(StandardTags.StatementTag.class, StandardTags.RootTag.class)
                .build(),
            ScriptInstrument::instrument);
  }

  private static @Nullable ExecutionEventNode instrument(EventContext event) {
    Node node = event.getInstrumentedNode();
    SourceSection section = event.getInstrumentedSourceSection();
    ScriptCounts counts = Sandbox.of(node).recorder().counts(section.getSource());
    // A generator's body has no event of its own, so a statement may be the first to come.
    FunctionBodyNode function =
        node instanceof FunctionBodyNode body
            ? body
            : NodeUtil.findParent(node, FunctionBodyNode.class);
    if (function != null && !(function.getBody() instanceof CallGuard)) {
      LooseEqualityNode.installIn(function);
      InterruptGuard.installIn(function);
      if (counts != null) {
        ProbeInstaller.installIn(function, section.getSource(), counts);
      }
      function.getBody().replace(new CallGuard(function.getBody()));
    }
    return event.hasTag(StandardTags.RootTag.class)
        ? BuiltTextCheck.of(event)
        : new StatementCounter(event, counts == null ? null : section.getSource());
  }

  private static final class StatementCounter extends ExecutionEventNode {
    private final EventContext statement;
    private final @Nullable Source watched;
    private final int line;

    StatementCounter(EventContext statement, @Nullable Source watched) {
      this.statement = statement;
      this.watched = watched;
      line = watched == null ? 0 : statement.getInstrumentedSourceSection().getStartLine();
    }

    @Override
    protected void onEnter(VirtualFrame frame) {
      Sandbox sandbox = Sandbox.of(this);
      ScriptCounts counts = watched == null ? null : sandbox.recorder().counts(watched);
      if (counts != null) {
        counts.ran(line);
      }
      String problem = sandbox.limits.spend(1);
      if (problem != null) {
        throw statement.createError(sandbox.limitReached(problem, statement.getInstrumentedNode()));
      }
    }

    @Override
    protected void onReturnExceptional(VirtualFrame frame, Throwable exception) {
      if (exception instanceof JSException error && error.getErrorType() == JSErrorType.TypeError) {
        Sandbox.of(this).noteTypeError(error, statement.getInstrumentedNode());
      } else if (exception instanceof VirtualMachineError error) {
        Sandbox.of(this).limits.exhausted(error, statement.getInstrumentedNode());
      }
    }
  }
}
