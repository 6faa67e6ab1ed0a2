package dev.prebug.stubs.internal.glide.rest;

import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.Stubs;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** GlideHTTPRequest, the older way to call out. It is routed and answered as RESTMessageV2 is. */
public final class HttpRequestStubs implements StubProvider {
  private record HttpRequest(RestMessage message) {}

  @Override
  public void register(Stubs stubs) {
    stubs
        .type("GlideHTTPRequest", HttpRequest.class)
        .constructor(HttpRequestStubs::create)
        .voidMethod("addHeader", (it, call) -> it.message.setHeader(call.string(0), call.string(1)))
        .voidMethod(
            "addParameter",
            (it, call) -> it.message.query.add(Map.entry(call.string(0), call.string(1))))
        .voidMethod(
            "setBasicAuth", (it, call) -> it.message.setBasicAuth(call.string(0), call.string(1)))
        .voidMethod(
            "setContentType", (it, call) -> it.message.setHeader("Content-Type", call.string(0)))
        .voidMethod(
            "setFollowRedirect",
            (it, call) -> it.message.allowedRedirects = call.bool(0) ? null : List.of())
        .voidMethod(
            "setHttpTimeout",
            (it, call) ->
                it.message.timeout =
                    call.integer(0) > 0 ? Duration.ofMillis(call.integer(0)) : null)
        .voidMethod("setLogLevel", (it, call) -> {})
        .voidMethod("setupProxy", (it, call) -> {})
        .method("get", (it, call) -> send(it, "GET", call))
        .method("post", (it, call) -> send(it, "POST", call))
        .method("put", (it, call) -> send(it, "PUT", call))
        .method("del", (it, call) -> send(it, "DELETE", call))
        .globalOnly();
  }

  private static HttpRequest create(Call call) {
    var message = new RestMessage();
    message.endpoint = call.string(0, "");
    message.substitutes = false;
    return new HttpRequest(message);
  }

  private static RestExchange send(HttpRequest request, String method, Call call) {
    request.message.method = method;
    request.message.body = call.string(0, "");
    return request.message.execute(call, false);
  }
}
