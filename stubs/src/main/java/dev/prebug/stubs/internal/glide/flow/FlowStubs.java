package dev.prebug.stubs.internal.glide.flow;

import dev.prebug.stubs.internal.db.schema.StoredDates;
import dev.prebug.stubs.internal.glide.datetime.GlideDateTime;
import dev.prebug.stubs.internal.glide.flow.FlowContexts.Runner;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.ScriptException;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.StubType;
import dev.prebug.stubs.script.Stubs;
import dev.prebug.support.JsonText;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;

/** {@code sn_fd.FlowAPI} and its runner. */
public final class FlowStubs implements StubProvider {

  @Override
  public void register(Stubs stubs) {
    StubType<Object> api =
        stubs
            .type("sn_fd.FlowAPI")
            .staticMethod("getRunner", call -> new Runner())
            .staticMethod("getOutputs", call -> context(call).outputs)
            .staticMethod("getStatus", FlowStubs::status);
    StubType<Runner> runner = stubs.type("ScriptableFlowRunner", Runner.class);
    for (String kind : List.of("Action", "Subflow", "Flow")) {
      String word = kind.toLowerCase(Locale.ROOT);
      for (String quick : List.of("", "Quick")) {
        boolean isQuick = !quick.isEmpty();
        api.staticMethod(
            "execute" + kind + quick,
            call -> {
              Object outputs = run(runner(word, false, isQuick, call), call).outputs;
              return word.equals("flow") ? call.undefined() : outputs;
            });
        api.staticMethod(
            "start" + kind + quick,
            call -> {
              String id = run(runner(word, true, isQuick, call), call).id;
              return isQuick ? call.undefined() : id;
            });
      }
      setter(
          runner,
          word,
          (it, call) -> {
            it.kind = word;
            it.name = call.string(0);
          });
    }
    setter(runner, "withInputs", (it, call) -> addInputs(it, call, 0));
    setter(runner, "addInput", (it, call) -> it.inputs.put(call.string(0), call.value(1)));
    setter(runner, "inBackground", (it, call) -> it.inBackground = true);
    setter(runner, "inForeground", (it, call) -> it.inBackground = false);
    setter(runner, "timeout", (it, call) -> it.timeout = Duration.ofMillis(call.integer(0)));
    setter(runner, "quick", (it, call) -> it.isQuick = true);
    setter(runner, "asUser", (it, call) -> it.asUser = true);
    setter(runner, "validateInputs", (it, call) -> {});
    runner.method("run", FlowStubs::run);
    stubs
        .type("ScriptableFlowRunnerResult", FlowContexts.Context.class)
        .method("getOutputs", FlowStubs::outputs)
        .method("getContextId", (it, call) -> it.id)
        .method("getFlowObjectName", (it, call) -> it.name)
        .method("getFlowObjectType", (it, call) -> it.kind)
        .method(
            "getDate",
            (it, call) -> new GlideDateTime(it.start.toEpochMilli(), call.now().getZone()))
        .method("getDomainId", (it, call) -> null)
        .method(
            "debug",
            (it, call) ->
                String.join(
                    "\n",
                    "FlowRunnerResult",
                    "Flow Object Name: " + it.name,
                    "Flow Object Type: " + it.kind,
                    "Domain: null",
                    "Result Time: " + StoredDates.format(it.start),
                    "ContextId: " + it.id,
                    "Output count: " + it.outputs.size()));
  }

  private static void setter(StubType<Runner> type, String name, BiConsumer<Runner, Call> change) {
    type.method(
        name,
        (runner, call) -> {
          change.accept(runner, call);
          return runner;
        });
  }

  private static Runner runner(String kind, boolean inBackground, boolean isQuick, Call call) {
    var runner = new Runner();
    runner.kind = kind;
    runner.name = call.string(0);
    runner.inBackground = inBackground;
    runner.isQuick = isQuick;
    runner.timeout = call.isMissing(2) ? null : Duration.ofMillis(call.integer(2));
    addInputs(runner, call, 1);
    return runner;
  }

  private static void addInputs(Runner runner, Call call, int index) {
    if (!call.isMissing(index) && call.value(index) instanceof Map<?, ?> inputs) {
      inputs.forEach((name, value) -> runner.inputs.put(String.valueOf(name), value));
    }
  }

  private static FlowContexts.Context run(Runner runner, Call call) {
    if (runner.name.isEmpty()) {
      throw call.error("Name an action, flow or subflow before run()");
    }
    if (runner.asUser && !runner.isQuick) {
      throw call.error("asUser() works only with quick()");
    }
    String name = runner.name.contains(".") ? runner.name : call.scope() + "." + runner.name;
    try {
      return call.context(FlowContexts.class).start(name, runner);
    } catch (ScriptException e) {
      // As on the platform, the caller can catch what a step throws.
      throw e.kind() == ScriptException.Kind.THROWN
          ? call.error("The action " + name + " failed: " + e.getMessage())
          : e;
    }
  }

  private static Object outputs(FlowContexts.Context context, Call call) {
    if (!context.status.equals(FlowContexts.COMPLETE)) {
      throw call.error(
          "The "
              + context.kind
              + " "
              + context.name
              + " runs in the background, and has no outputs yet");
    }
    return context.outputs;
  }

  private static Map<String, Object> status(Call call) {
    FlowContexts.Context context = call.context(FlowContexts.class).find(call.string(0));
    return context == null
        ? JsonText.object(
            "hasLookupError", true, "errorMessage", "There is no flow context " + call.string(0))
        : JsonText.object(
            "hasLookupError",
            false,
            "errorMessage",
            "",
            "contextStatus",
            Map.of("state", context.status));
  }

  private static FlowContexts.Context context(Call call) {
    FlowContexts.Context context = call.context(FlowContexts.class).find(call.string(0));
    if (context == null) {
      throw call.error("There is no flow context " + call.string(0));
    }
    return context;
  }
}
