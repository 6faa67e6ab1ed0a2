package dev.prebug.stubs.internal.glide.rest;

import dev.prebug.stubs.connection.RestMessageDefinition;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.js.Sandbox;
import dev.prebug.stubs.load.ExportRecord;
import dev.prebug.stubs.script.Call;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The rows of REST messages and their HTTP methods. */
public final class RestMessageRecords {
  private static final String MESSAGE = "sys_rest_message";

  private RestMessageRecords() {}

  /** Stores a message that is declared in Java. It hides a loaded one of its name. */
  public static void add(Platform platform, RestMessageDefinition message) {
    Map<String, String> fields =
        new HashMap<>(Map.of("name", message.name(), "rest_endpoint", message.endpoint()));
    message
        .credential()
        .ifPresent(
            credential -> {
              String profile = platform.newSysId();
              platform.service(Connections.class).addCredential(profile, credential);
              boolean isBasic = credential.table().equals(Connections.BASIC);
              fields.put("authentication_type", isBasic ? "basic" : "oauth2");
              fields.put(isBasic ? "basic_auth_profile" : "oauth2_profile", profile);
            });
    String sysId = platform.put(MESSAGE, fields);
    message
        .headers()
        .forEach(
            (name, value) ->
                platform.put(
                    "sys_rest_message_headers",
                    Map.of("rest_message", sysId, "name", name, "value", value)));
    for (RestMessageDefinition.Method method : message.methods()) {
      platform.put(
          "sys_rest_message_fn",
          Map.of(
              "rest_message",
              sysId,
              "function_name",
              method.name(),
              "http_method",
              method.httpMethod(),
              "rest_endpoint",
              method.endpoint(),
              "content",
              method.content()));
    }
  }

  static RestMessage open(Call call) {
    Platform platform = Platform.of(call);
    StoredRow message = find(call);
    StoredRow function =
        platform.rows("sys_rest_message_fn", "rest_message", message.sysId()).stream()
            .filter(it -> call.string(1).equalsIgnoreCase(it.get("function_name")))
            .findFirst()
            .orElseThrow(
                () ->
                    missing(
                        "The method '%s' of the REST Message '%s'"
                            .formatted(call.string(1), call.string(0)),
                        call));

    var rest = new RestMessage();
    rest.endpoint =
        (function.get("rest_endpoint") == null ? message : function).get("rest_endpoint");
    rest.method =
        function.get(function.get("http_method") == null ? "function_name" : "http_method");
    rest.body = function.get("content");
    Stream.concat(
            platform.rows("sys_rest_message_headers", "rest_message", message.sysId()).stream(),
            platform
                .rows("sys_rest_message_fn_headers", "rest_message_function", function.sysId())
                .stream())
        .forEach(header -> rest.setHeader(header.text("name"), header.text("value")));
    platform
        .rows("sys_rest_message_fn_param_defs", "rest_message_function", function.sysId())
        .stream()
        .sorted(StoredRow.BY_ORDER)
        .forEach(
            parameter ->
                rest.query.add(Map.entry(parameter.text("name"), parameter.text("value"))));
    rest.usesMidServer = function.get("use_mid_server") != null;
    boolean inherits =
        List.of("", "inherit_from_parent").contains(function.text("authentication_type"));
    authenticate(rest, inherits ? message : function);
    rest.usesMutualAuth = (inherits ? message : function).isTrue("use_mutual_auth");
    if (rest.usesMidServer || rest.usesMutualAuth) {
      call.assume(PlatformAssumptions.MID_SERVER);
    }
    return rest;
  }

  /**
   * A message of another scope needs that scope before its name, and must be public (KB0720035).
   */
  private static StoredRow find(Call call) {
    Platform platform = Platform.of(call);
    String given = call.string(0);
    String bare = given.substring(given.indexOf('.') + 1);
    List<StoredRow> candidates = new ArrayList<>(platform.rows(MESSAGE, "sys_id", given));
    candidates.addAll(platform.rows(MESSAGE, "name", bare));
    candidates.addAll(platform.rows(MESSAGE, "name", given));
    Collections.reverse(candidates);
    StoredRow global = null;
    boolean isWalledOff = false;
    for (StoredRow row : candidates) {
      ExportRecord loaded =
          platform.export().records(MESSAGE).stream()
              .filter(it -> it.sysId().equals(row.sysId()))
              .findFirst()
              .orElse(null);
      boolean isBare = given.equalsIgnoreCase(row.get("name"));
      // A row that was not loaded has no scope, so it serves whoever asks.
      String scope = loaded == null ? call.scope() : loaded.scope();
      if (!isBare && !given.equals(row.sysId()) && !given.startsWith(scope + ".")) {
        continue;
      }
      boolean isPublic = loaded == null || !loaded.get("access").equals("package_private");
      if (scope.equals(call.scope()) || (isPublic && !isBare)) {
        return row;
      }
      global = isPublic && scope.equals(Sandbox.GLOBAL) ? row : global;
      isWalledOff = true;
    }
    if (global != null) {
      call.assume(PlatformAssumptions.GLOBAL_REST_MESSAGE);
      return global;
    }
    throw isWalledOff
        ? call.error(
            "Error constructing REST Message/Method: Unable to find REST Message Record with Name: "
                + given)
        : missing("The REST Message '" + given + "'", call);
  }

  private static RuntimeException missing(String what, Call call) {
    return call.notModelled(
        what,
        "Load the export that holds it, or add sn.addRestMessage(RestMessageDefinition.of(\"%s\", \"https://...\").method(\"%s\", \"GET\"))"
            .formatted(call.string(0), call.string(1)));
  }

  private static void authenticate(RestMessage rest, StoredRow record) {
    String type = record.text("authentication_type");
    String profile = record.text(type.equals("basic") ? "basic_auth_profile" : "oauth2_profile");
    if (type.equals("oauth2") || (type.equals("basic") && !profile.isEmpty())) {
      rest.profile = new RestMessage.Profile(type, profile);
    } else if (record.isTrue("use_basic_auth") || type.equals("basic_simple")) {
      rest.setBasicAuth(record.text("basic_auth_user"), record.text("basic_auth_password"));
    }
  }
}
