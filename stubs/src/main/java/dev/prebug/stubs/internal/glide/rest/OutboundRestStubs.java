package dev.prebug.stubs.internal.glide.rest;

import dev.prebug.core.http.Headers;
import dev.prebug.core.http.Request;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.ScriptEncodings;
import dev.prebug.stubs.internal.glide.record.AttachmentStubs;
import dev.prebug.stubs.internal.js.ScriptValues;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.StubType;
import dev.prebug.stubs.script.Stubs;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** RESTMessageV2 and RESTResponseV2. */
public final class OutboundRestStubs implements StubProvider {
  @Override
  public void register(Stubs stubs) {
    message(stubs.type("sn_ws.RESTMessageV2", RestMessage.class));
    response(stubs.type("RESTResponseV2", RestExchange.class));
  }

  private static void message(StubType<RestMessage> type) {
    type.constructor(call -> call.size() == 0 ? new RestMessage() : RestMessageRecords.open(call))
        .voidMethod("setEndpoint", (rest, call) -> rest.endpoint = call.string(0))
        .voidMethod("setHttpMethod", (rest, call) -> rest.method = call.string(0))
        .voidMethod(
            "setRequestBody",
            (rest, call) -> {
              rest.body = call.string(0, "");
              rest.content = null;
              if (rest.body.contains("${")) {
                call.assume(PlatformAssumptions.BODY_VARIABLES);
              }
            })
        .voidMethod(
            "setRequestBodyFromAttachment",
            (rest, call) -> rest.setContent(AttachmentStubs.content(call)))
        .voidMethod(
            "setRequestHeader", (rest, call) -> rest.setHeader(call.string(0), call.string(1)))
        .voidMethod(
            "setQueryParameter",
            (rest, call) -> rest.query.add(Map.entry(call.string(0), call.string(1))))
        .voidMethod(
            "setStringParameter",
            (rest, call) ->
                rest.variables.put(
                    call.string(0),
                    ScriptEncodings.escapeMarkup(call.string(1, "")).replace("'", "&apos;")))
        .voidMethod(
            "setStringParameterNoEscape",
            (rest, call) -> rest.variables.put(call.string(0), call.string(1, "")))
        .voidMethod("disableForcedVariableSubstitution", (rest, call) -> rest.substitutes = false)
        .voidMethod(
            "setBasicAuth", (rest, call) -> rest.setBasicAuth(call.string(0), call.string(1)))
        .voidMethod(
            "setAuthenticationProfile",
            (rest, call) -> rest.profile = new RestMessage.Profile(call.string(0), call.string(1)))
        .voidMethod(
            "setHttpTimeout",
            (rest, call) ->
                rest.timeout = call.integer(0) > 0 ? Duration.ofMillis(call.integer(0)) : null)
        .voidMethod(
            "saveResponseBodyAsAttachment",
            (rest, call) ->
                rest.saveAs =
                    new RestMessage.Attachment(call.string(0), call.string(1), call.string(2)))
        .voidMethod(
            "setAllowedRedirectURIs",
            (rest, call) ->
                rest.allowedRedirects =
                    ScriptValues.elements(call.raw(0)).stream().map(ScriptValues::text).toList())
        .voidMethod(
            "setRequestorProfile", (rest, call) -> call.assume(PlatformAssumptions.OAUTH_REQUESTOR))
        .voidMethod(
            "setRequestBodyFromStream",
            (rest, call) -> rest.setContent(ScriptEncodings.bytes(call, 0)))
        .voidMethod(
            "setMutualAuth",
            (rest, call) -> {
              call.assume(PlatformAssumptions.MID_SERVER);
              rest.usesMutualAuth = !call.string(0, "").isEmpty();
            })
        .voidMethod(
            "setMIDServer",
            (rest, call) -> {
              call.assume(PlatformAssumptions.MID_SERVER);
              rest.usesMidServer = !call.string(0, "").isEmpty();
            })
        .voidMethod("setEccTopic", (rest, call) -> rest.eccFields.put("topic", call.string(0)))
        .method("getEccTopic", (rest, call) -> rest.eccFields.get("topic"))
        .voidMethod(
            "setEccCorrelator",
            (rest, call) -> rest.eccFields.put("agent_correlator", call.string(0)))
        .voidMethod(
            "setEccParameter",
            (rest, call) -> {
              if (call.string(0).equals("source")) {
                rest.midEndpoint = call.string(1);
              }
            })
        // The journal holds every exchange in full, whatever the level.
        .voidMethod("setLogLevel", (rest, call) -> {})
        .method(
            "getEndpoint",
            (rest, call) ->
                rest.endpoint == null ? null : rest.fill(rest.endpoint, Platform.of(call)))
        .method(
            "getRequestBody",
            (rest, call) -> rest.body == null ? null : rest.fill(rest.body, Platform.of(call)))
        .method("getRequestHeader", (rest, call) -> rest.headers.get(call.string(0)))
        .method("getRequestHeaders", (rest, call) -> rest.headers)
        .method("execute", (rest, call) -> rest.execute(call, false))
        .method(
            "executeAsync",
            (rest, call) -> {
              call.assume(PlatformAssumptions.ASYNC_REST);
              return rest.execute(call, true);
            });
  }

  private static void response(StubType<RestExchange> type) {
    type.method("getStatusCode", (it, call) -> it.answer(call).response().status())
        .method("getBody", OutboundRestStubs::body)
        .method("getHeader", OutboundRestStubs::header)
        .method(
            "getHeaders",
            (it, call) -> {
              Map<String, String> last = new LinkedHashMap<>();
              it.answer(call)
                  .response()
                  .headers()
                  .all()
                  .forEach(line -> last.put(line.name(), line.value()));
              return last;
            })
        .method(
            "getAllHeaders",
            (it, call) ->
                it.answer(call).response().headers().all().stream()
                    .map(line -> new TreeMap<>(Map.of("name", line.name(), "value", line.value())))
                    .toList())
        // The page's example reads the result both as an array and as a Java list.
        .scriptMethod(
            "getCookies",
            """
            function () {
              var cookies = this.getAllHeaders()
                  .filter(function (it) { return /^set-cookie$/i.test(it.name); })
                  .map(function (it) { return it.value; });
              return Object.defineProperties(cookies, {
                get: {value: function (i) { return cookies[i]; }},
                size: {value: function () { return cookies.length; }}});
            }""")
        .method(
            "getQueryString",
            (it, call) -> {
              Request sent = it.answer(call).request();
              return sent == null || it.options.isQueued() ? null : sent.uri().getRawQuery();
            })
        .method("getResponseAttachmentSysid", (it, call) -> it.answer(call).attachment())
        .method("haveError", (it, call) -> error(it, call) != null)
        .method("getErrorMessage", OutboundRestStubs::error)
        .method("getErrorCode", (it, call) -> error(it, call) == null ? 0 : 1)
        .voidMethod(
            "waitForResponse",
            (it, call) -> it.await(call, call.isMissing(0) ? -1 : call.integer(0)));
  }

  private static @Nullable String body(RestExchange it, Call call) {
    RestExchange.Answer answer = it.answer(call);
    if (answer.attachment() != null) {
      throw call.error(
          "The response body was saved as an attachment, so getBody() cannot return it");
    }
    if (answer.response().status() == 204) {
      call.assume(PlatformAssumptions.EMPTY_BODY);
      return null;
    }
    return answer.response().body();
  }

  private static @Nullable String header(RestExchange it, Call call) {
    RestExchange.Answer answer = it.answer(call);
    String value = null;
    for (Headers.Header header : answer.response().headers().all()) {
      if (header.name().equalsIgnoreCase(call.string(0))) {
        value = header.value();
        if (!header.name().equals(call.string(0))) {
          call.assume(PlatformAssumptions.HEADER_CASE);
        }
      }
    }
    return value;
  }

  private static @Nullable String error(RestExchange it, Call call) {
    RestExchange.Answer answer = it.answer(call);
    Request request = answer.request();
    if (request == null || answer.response().status() < 400) {
      return answer.failure();
    }
    call.assume(PlatformAssumptions.HTTP_ERROR);
    if (it.options.saveAs() != null) {
      return answer.response().body();
    }
    return "Method failed: (%s) with code: %s"
        .formatted(request.uri().getPath(), answer.response().status());
  }
}
