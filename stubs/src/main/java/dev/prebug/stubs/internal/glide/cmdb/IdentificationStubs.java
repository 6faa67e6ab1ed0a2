package dev.prebug.stubs.internal.glide.cmdb;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.Stubs;
import dev.prebug.support.JsonText;
import dev.prebug.support.Wording;
import java.util.List;
import java.util.Map;

/** IdentificationEngine, under its scoped and its global name. */
public final class IdentificationStubs implements StubProvider {
  private static final IdentificationOptions PLAIN = new IdentificationOptions(false, Map.of());

  @Override
  public void register(Stubs stubs) {
    for (String name :
        List.of("sn_cmdb.IdentificationEngine", "SNC.IdentificationEngineScriptableApi")) {
      stubs
          .type(name)
          .staticMethod("createOrUpdateCI", call -> write(call, PLAIN))
          .staticMethod("createOrUpdateCIEnhanced", call -> write(call, enhanced(call)))
          .staticMethod("identifyCI", call -> JsonText.compact(run(call, 0, PLAIN, false)))
          .staticMethod(
              "identifyCIEnhanced", call -> JsonText.compact(run(call, 1, enhanced(call), false)));
    }
    stubs.type("SNC.IdentificationEngineScriptableApi").globalOnly();
  }

  private static IdentificationOptions enhanced(Call call) {
    if (call.size() < 3) {
      throw call.error("The enhanced methods need their options, or {} or null");
    }
    call.assume(PlatformAssumptions.PARTIAL_PAYLOADS);
    return new IdentificationOptions(
        true, call.value(2) instanceof Map<?, ?> given ? given : Map.of());
  }

  private static String write(Call call, IdentificationOptions options) {
    String source = call.string(0, "");
    if (source.isEmpty()) {
      throw call.notModelled(
          "A payload with no source",
          "The platform refuses it. Pass a choice of cmdb_ci.discovery_source.");
    }
    if (Platform.of(call).rows("sys_choice", "value", source).stream()
        .noneMatch(row -> row.text("element").equals("discovery_source"))) {
      call.assume(
          "'"
              + source
              + "' is a choice of cmdb_ci.discovery_source. The platform refuses the payload of any other source.");
    }
    // Where one error abandons all, a pass that writes nothing looks for one first.
    Map<String, Object> trial = options.commitsPartly() ? Map.of() : run(call, 1, options, false);
    return JsonText.compact(
        Boolean.TRUE.equals(trial.get("hasError")) ? trial : run(call, 1, options, true));
  }

  private static Map<String, Object> run(
      Call call, int payloadAt, IdentificationOptions options, boolean writes) {
    JsonNode payload =
        JsonText.parse(call.string(payloadAt))
            .filter(JsonNode::isObject)
            .orElseThrow(
                () ->
                    call.error(
                        "The payload must be JSON text, but is "
                            + Wording.cut(call.string(payloadAt), 60)));
    return new IdentificationRun(
            Platform.of(call), payload, payloadAt == 0 ? "" : call.string(0), options, writes)
        .run();
  }
}
