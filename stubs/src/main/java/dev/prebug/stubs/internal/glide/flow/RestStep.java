package dev.prebug.stubs.internal.glide.flow;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prebug.core.http.Response;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.glide.logic.StandIns;
import dev.prebug.stubs.internal.glide.platform.HttpBodies;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.rest.Connections;
import dev.prebug.stubs.internal.glide.rest.StepRequest;
import dev.prebug.stubs.load.ExportRecord;
import dev.prebug.stubs.load.internal.FlowAction;
import dev.prebug.stubs.script.ScriptException;
import dev.prebug.support.JsonText;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sends the request of a REST step, through its alias or to its own base URL. */
final class RestStep {
  private final Platform platform;
  private final FlowAction.Step step;
  private final FlowValues values;

  RestStep(Platform platform, FlowAction.Step step, FlowValues values) {
    this.platform = platform;
    this.step = step;
    this.values = values;
  }

  void run(Map<String, @Nullable Object> outputs) {
    var connections = platform.service(Connections.class);
    boolean isInline =
        setting("connection").equals("define_connection_inline")
            || setting("connection_alias").isEmpty();
    StoredRow connection = isInline ? null : connections.connection(setting("connection_alias"));
    if (!isInline && connection == null) {
      throw platform
          .sandbox()
          .failure(
              ScriptException.Kind.THROWN,
              "The alias of the step '" + step.name() + "' has no active connection");
    }
    StoredRow credential = connection == null ? null : connections.credentialOf(connection);
    if (isInline && !setting("credential_alias").isEmpty()) {
      credential = connections.credentialOfAlias(setting("credential_alias"));
    }
    // The step's own settings may hold this pill, which is called Credential Value.
    outputs.put(
        "sn_auth_token",
        credential == null || credential.table().column("api_key") == null
            ? null
            : credential.get("api_key"));
    boolean hasOwnUrl =
        connection == null || List.of("1", "true").contains(setting("override_base_url"));
    String base =
        hasOwnUrl ? setting("base_url") : requireNonNull(connection).text("connection_url");
    String[] resource = setting("resource_path").split("\\?", 2);
    String path = resource[0];
    if (resource.length > 1) {
      platform.observe(
          ObservationKind.WARNED_AGAINST,
          step.name(),
          "the query "
              + resource[1]
              + " in the resource path is not sent (KB0867608). Use Query Parameters");
    }
    String method =
        setting("http_method").isEmpty() ? "GET" : setting("http_method").toUpperCase(Locale.ROOT);
    List<Map.Entry<String, String>> sent = pairs("headers");
    String body = "";
    if (!method.equals("GET")) {
      body = FlowAction.sendsForm(step.values()) ? form(sent) : setting("body");
    }
    StepRequest.Outcome answer =
        StepRequest.send(
            platform,
            method,
            path.isEmpty() ? base : base.replaceFirst("/$", "") + "/" + path.replaceFirst("^/", ""),
            pairs("query_params"),
            sent,
            body,
            credential);
    Response response = answer.response();
    checkSize(response);
    boolean hasFailed = response.status() == 0 || response.status() >= 400;
    Map<String, String> headers = new LinkedHashMap<>();
    response.headers().all().forEach(header -> headers.put(header.name(), header.value()));
    outputs.put("status_code", Integer.toString(response.status()));
    outputs.put("response_body", response.body());
    outputs.put("response_headers", headers);
    outputs.put("error_code", hasFailed ? "1" : "0");
    outputs.put(
        "error_message",
        hasFailed
            ? requireNonNullElse(answer.failure(), "Method failed with code: " + response.status())
            : "");
    if (hasFailed) {
      platform.assume(PlatformAssumptions.REST_STEP_FAILURE);
      meetRetryPolicy();
    }
  }

  private void checkSize(Response response) {
    long allowed =
        1024
            * Math.min(
                10_240,
                platform
                    .service(SystemProperties.class)
                    .number("glide.pf.rest.response_payload_max_size", 5120));
    long size = HttpBodies.bytes(response.headers(), response.body()).length;
    if (size > allowed) {
      throw platform
          .sandbox()
          .failure(
              ScriptException.Kind.THROWN,
              "Response size exceeds limit, allowed: " + allowed + " actual size: " + size);
    }
  }

  /** Returns a form, which is kept as names and values or as encoded text, and adds its header. */
  private String form(List<Map.Entry<String, String>> headers) {
    platform.assume(PlatformAssumptions.REST_STEP_FORM);
    if (headers.stream().noneMatch(it -> it.getKey().equalsIgnoreCase("Content-Type"))) {
      headers.add(Map.entry("Content-Type", "application/x-www-form-urlencoded"));
    }
    String text = step.values().getOrDefault(FlowAction.FORM, "");
    return JsonText.parse(text).filter(JsonNode::isObject).isPresent()
        ? pairs(FlowAction.FORM).stream()
            .map(it -> encoded(it.getKey()) + "=" + encoded(it.getValue()))
            .collect(Collectors.joining("&"))
        : values.fill(text, RestStep::encoded);
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }

  private void meetRetryPolicy() {
    var standIns = platform.service(StandIns.class);
    for (ExportRecord policy : platform.export().allRecords()) {
      if (policy.table().equals("sys_retry_policy")
          && policy.sysId().equals(setting("retry_policy"))
          && standIns.find(policy.name(), policy.table()) == null) {
        throw standIns.failure(
            "The retry policy '%s' of the step '%s'".formatted(policy.name(), step.name()),
            "",
            policy.name());
      }
    }
  }

  private String setting(String name) {
    return values.fill(step.values().getOrDefault(name, ""));
  }

  /** Reads names and values. The JSON is parsed before pills are filled in, so they stay text. */
  private List<Map.Entry<String, String>> pairs(String name) {
    String text = step.values().getOrDefault(name, "");
    JsonNode json =
        JsonText.parse(text.isBlank() ? "{}" : text)
            .filter(JsonNode::isObject)
            .orElseThrow(
                () ->
                    platform
                        .service(StandIns.class)
                        .failure(
                            "The setting %s of the step '%s' (%s:%s)"
                                .formatted(
                                    name, step.name(), step.record().file(), step.record().line()),
                            "It is no list of names and values",
                            step.name()));
    List<Map.Entry<String, String>> pairs = new ArrayList<>();
    if (!json.path("type").asText().equals("ADV_NV")) {
      json.fieldNames()
          .forEachRemaining(
              key -> pairs.add(Map.entry(values.fill(key), values.fill(json.path(key).asText()))));
      return pairs;
    }
    for (JsonNode pair : json.path("value")) {
      String value = values.fill(pair.path("value").asText());
      if (!value.isEmpty() || !pair.path("attributes").path("omit_if_empty").asBoolean()) {
        pairs.add(Map.entry(values.fill(pair.path("name").asText()), value));
      }
    }
    return pairs;
  }
}
