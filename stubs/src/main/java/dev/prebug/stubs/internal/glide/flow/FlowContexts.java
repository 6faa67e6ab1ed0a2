package dev.prebug.stubs.internal.glide.flow;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.stubs.internal.glide.logic.StandIns;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformUser;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.load.internal.FlowAction;
import dev.prebug.stubs.load.internal.UnrunLogic;
import dev.prebug.stubs.script.StandIn;
import dev.prebug.support.NearestName;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Starts actions, and the stand-ins of flows and subflows, and remembers their runs. */
public final class FlowContexts {
  static final String COMPLETE = "COMPLETE";

  /** What a script asks to run, and how. */
  static final class Runner {
    final Map<String, @Nullable Object> inputs = new LinkedHashMap<>();
    String kind = "";
    String name = "";
    @Nullable Duration timeout;
    boolean inBackground;
    boolean isQuick;
    boolean asUser;
  }

  /** One run. */
  static final class Context {
    final String id;
    final String kind;
    final String name;
    final Instant start;
    String status = "QUEUED";
    Map<String, @Nullable Object> outputs = Map.of();

    Context(String id, String kind, String name, Instant start) {
      this.id = id;
      this.start = start;
      this.kind = kind;
      this.name = name;
    }
  }

  private final Platform platform;
  private final StandIns standIns;
  private final List<UnrunLogic> unrun;
  private final Map<String, FlowAction> actions = new TreeMap<>();
  private final Map<String, Context> contexts = new HashMap<>();

  public FlowContexts(Platform platform, List<FlowAction> loaded, List<UnrunLogic> unrun) {
    this.platform = platform;
    this.unrun = unrun;
    standIns = platform.service(StandIns.class);
    platform
        .export()
        .skipped()
        .getOrDefault("wf_workflow", List.of())
        .forEach(it -> standIns.allow(it.name()));
    for (FlowAction action : loaded) {
      actions.put(action.apiName(), action);
      standIns.allow(action.record().name());
      action.steps().forEach(step -> standIns.allow(step.name()));
    }
  }

  @Nullable Context find(String id) {
    return contexts.get(id);
  }

  /** Runs what has this full name, now or in the background. */
  Context start(String name, Runner runner) {
    Map<String, @Nullable Object> inputs = new LinkedHashMap<>();
    runner.inputs.forEach((input, value) -> inputs.put(input, FlowValues.copy(value)));
    var context = new Context(platform.newSysId(), runner.kind, name, platform.now());
    Supplier<Map<String, @Nullable Object>> work = work(name, runner, inputs);
    Runnable run =
        () -> {
          context.status = "ERROR";
          context.outputs = work.get();
          context.status = COMPLETE;
        };
    if (!runner.isQuick) {
      contexts.put(context.id, context);
    }
    if (runner.inBackground) {
      boolean asSystem = runner.isQuick && !runner.asUser && !runner.kind.equals("action");
      platform.runLater(
          platform.now(), asSystem ? PlatformUser.SYSTEM : platform.session().user, run);
    } else {
      run.run();
    }
    return context;
  }

  private Supplier<Map<String, @Nullable Object>> work(
      String name, Runner runner, Map<String, @Nullable Object> inputs) {
    FlowAction action = runner.kind.equals("action") ? actions.get(name) : null;
    if (runner.isQuick
        && action != null
        && action.steps().stream().anyMatch(step -> step.obstacle().equals(FlowAction.ON_MID))) {
      throw platform.notModelled(
          "A quick run of " + name + ", which has a step on a MID server,",
          "The platform does not support it. Run it the ordinary way.");
    }
    StandIn given = standIns.find(name, action == null ? name : action.record().name());
    if (given == null && action != null && action.obstacle().isEmpty()) {
      return () -> new ActionRun(platform, action, unrun, timeout(runner)).run(inputs);
    }
    StandIn standIn = given != null ? given : standIns.require(logic(runner.kind, name));
    Object current = inputs.get("current");
    return () ->
        standIns.runOnStored(
            standIn, name, current instanceof GlideRecord record ? record.row() : null, inputs);
  }

  private @Nullable Duration timeout(Runner runner) {
    long standard =
        platform
            .service(SystemProperties.class)
            .number("com.glide.hub.flow_api.default_execution_time", 30_000);
    return runner.inBackground
        ? null
        : requireNonNullElse(runner.timeout, Duration.ofMillis(standard));
  }

  private UnrunLogic logic(String kind, String name) {
    var call = new UnrunLogic.OnCall(name);
    return unrun.stream()
        .filter(logic -> logic.kind().equals(kind) && logic.trigger().equals(call))
        .findFirst()
        .orElseThrow(() -> standIns.failure("The " + kind + " " + name, whyMissing(name), name));
  }

  private String whyMissing(String name) {
    return "No active one of that name is loaded."
        + NearestName.similar(name, actions.keySet())
            .map(near -> " The nearest action is " + near + ".")
            .orElse("")
        + platform
            .export()
            .skipped()
            .getOrDefault("sys_hub_action_type_definition", List.of())
            .stream()
            .map(it -> " Skipped: " + it)
            .collect(Collectors.joining());
  }
}
