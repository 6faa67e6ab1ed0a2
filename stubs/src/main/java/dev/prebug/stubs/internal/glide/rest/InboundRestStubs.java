package dev.prebug.stubs.internal.glide.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.http.Headers;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.glide.platform.ContentStream;
import dev.prebug.stubs.internal.glide.platform.HttpBodies;
import dev.prebug.stubs.internal.glide.platform.JavaList;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.ScriptEncodings;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.js.Sandbox;
import dev.prebug.stubs.internal.js.ScriptValues;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.StubType;
import dev.prebug.stubs.script.Stubs;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The objects that a scripted REST resource works with. */
public final class InboundRestStubs implements StubProvider {
  static final class ScriptedRequest {
    final Request request;
    final Map<String, String> pathParameters;
    private final Body body;

    ScriptedRequest(Request request, Map<String, String> pathParameters) {
      this.request = request;
      this.pathParameters = pathParameters;
      body = new Body(request);
    }

    /** Returns the answer that is due because the script read a body in a way that it cannot be. */
    @Nullable Response refusal() {
      return body.refusal;
    }
  }

  static final class ScriptedResponse {
    final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    int status = 200;
    @Nullable Object body;
    @Nullable ByteArrayOutputStream stream;
    @Nullable ServiceError error;

    /** The first write to the stream sends the status and the headers. */
    private boolean isSent;

    void setHeader(String name, String value) {
      if (!isSent) {
        headers.put(name, value);
      }
    }

    void write(byte[] bytes, Call call) {
      if (!headers.containsKey("Content-Type")) {
        throw call.error("The content type must be set before the response stream is written");
      }
      isSent = true;
      requireNonNull(stream).writeBytes(bytes);
    }

    Response with(String text) {
      List<Headers.Header> lines = new ArrayList<>();
      headers.forEach((name, value) -> lines.add(new Headers.Header(name, value)));
      return new Response(status, new Headers(lines), text);
    }
  }

  static final class ServiceError {
    int status;
    String message;
    String detail;

    ServiceError(int status, String message, String detail) {
      this.status = status;
      this.message = message;
      this.detail = detail;
    }

    @Override
    public String toString() {
      return message;
    }
  }

  private static final class Body {
    final Request request;
    final String text;
    @Nullable Object data;
    @Nullable Iterator<Object> entries;
    @Nullable Response refusal;
    private @Nullable String readAs;

    Body(Request request) {
      this.request = request;
      text = request.body();
    }

    /** The body is a stream, so it can be read in only one of its three forms. */
    String read(String form, Call call) {
      if (refusal == null && readAs == null && !form.equals("dataStream")) {
        refusal =
            text.isEmpty() || contentType(request).matches("|.*[/+](json|xml)")
                ? InboundRouter.refusalOfSize(Platform.of(call), text, true)
                : ApiAnswers.failure(
                    500, "Only dataStream can read a body of type " + contentType(request), "");
      }
      if (refusal != null) {
        throw call.error("The request's body cannot be read as " + form);
      }
      readAs = requireNonNullElse(readAs, form);
      if (readAs.equals(form) || text.isEmpty()) {
        return text;
      }
      Platform.of(call)
          .observe(
              ObservationKind.BODY_READ_TWICE,
              "request.body." + form,
              "it is empty, since " + readAs + " was read before");
      return "";
    }
  }

  private record Writer(ScriptedResponse out) {}

  @Override
  public void register(Stubs stubs) {
    request(stubs.type("RESTAPIRequest", ScriptedRequest.class));
    response(stubs.type("RESTAPIResponse", ScriptedResponse.class));
    stubs
        .type("RESTAPIRequestBody", Body.class)
        .property("dataString", (body, call) -> body.read("dataString", call))
        .property(
            "dataStream",
            (body, call) ->
                new ContentStream(
                    HttpBodies.bytes(body.request.headers(), body.read("dataStream", call))))
        .property("data", InboundRestStubs::data)
        .method("hasNext", (body, call) -> entries(body, call).hasNext())
        .method(
            "nextEntry",
            (body, call) -> entries(body, call).hasNext() ? entries(body, call).next() : null);
    stubs
        .type("RESTAPIResponseStream", Writer.class)
        .voidMethod(
            "writeString", (writer, call) -> writer.out.write(call.string(0).getBytes(UTF_8), call))
        .voidMethod(
            "writeStream",
            (writer, call) -> writer.out.write(ScriptEncodings.bytes(call, 0), call));
    errors(stubs);
  }

  private static void request(StubType<ScriptedRequest> type) {
    type.property("body", (in, call) -> in.body)
        .property("pathParams", (in, call) -> in.pathParameters)
        .property("queryParams", (in, call) -> queryParameters(in.request))
        .property(
            "queryString", (in, call) -> requireNonNullElse(in.request.uri().getRawQuery(), ""))
        .property("uri", (in, call) -> in.request.uri().getRawPath())
        .property(
            "url",
            (in, call) ->
                URI.create(call.context(SystemProperties.class).instanceUrl())
                    .resolve(in.request.uri())
                    .toString())
        .property(
            "headers",
            (in, call) -> {
              Map<String, String> headers = new LinkedHashMap<>();
              in.request
                  .headers()
                  .all()
                  .forEach(
                      it -> headers.putIfAbsent(it.name().toLowerCase(Locale.ROOT), it.value()));
              return headers;
            })
        .method("getHeader", (in, call) -> in.request.headers().first(call.string(0)).orElse(null))
        .method(
            "getSupportedResponseContentTypes",
            (in, call) ->
                List.of(
                    in.request
                        .headers()
                        .first("Accept")
                        .orElse("application/json")
                        .split("\\s*,\\s*", -1)));
  }

  private static String contentType(Request request) {
    return request
        .headers()
        .first("Content-Type")
        .orElse("")
        .split(";", 2)[0]
        .strip()
        .toLowerCase(Locale.ROOT);
  }

  /** Returns each parameter of the query or a form as an array of its values. */
  public static Map<String, List<String>> queryParameters(Request request) {
    Map<String, List<String>> parameters = new LinkedHashMap<>();
    String form =
        contentType(request).equals("application/x-www-form-urlencoded") ? request.body() : "";
    for (String pair :
        (requireNonNullElse(request.uri().getRawQuery(), "") + "&" + form).split("&", -1)) {
      if (!pair.isEmpty()) {
        String[] parts = pair.split("=", 2);
        parameters
            .computeIfAbsent(URLDecoder.decode(parts[0], UTF_8), name -> new ArrayList<>())
            .add(parts.length == 1 ? "" : URLDecoder.decode(parts[1], UTF_8));
      }
    }
    return parameters;
  }

  private static @Nullable Object data(Body body, Call call) {
    if (body.data == null && !body.read("data", call).isBlank()) {
      if (contentType(body.request).endsWith("xml")) {
        throw call.notModelled(
            "An XML body as an object", "Read request.body.dataString, or send JSON.");
      }
      body.data = call.context(Sandbox.class).json("parse", body.text);
    }
    return body.data;
  }

  private static Iterator<Object> entries(Body body, Call call) {
    if (body.entries == null) {
      Object data = data(body, call);
      body.entries =
          (data == null
                  ? List.of()
                  : ScriptValues.isArray(data) ? ScriptValues.elements(data) : List.of(data))
              .iterator();
    }
    return body.entries;
  }

  private static void response(StubType<ScriptedResponse> type) {
    type.voidMethod(
            "setStatus",
            (out, call) -> out.status = out.isSent ? out.status : (int) call.integer(0))
        .voidMethod("setBody", (out, call) -> out.body = call.isMissing(0) ? null : call.raw(0))
        .voidMethod("setHeader", (out, call) -> out.setHeader(call.string(0), call.string(1)))
        .voidMethod("setContentType", (out, call) -> out.setHeader("Content-Type", call.string(0)))
        .voidMethod("setLocation", (out, call) -> out.setHeader("Location", call.string(0)))
        .voidMethod(
            "setHeaders",
            (out, call) -> {
              if (!(call.value(0) instanceof Map<?, ?> headers)) {
                throw call.error("setHeaders takes an object");
              }
              headers.forEach(
                  (name, value) -> out.setHeader(String.valueOf(name), JavaList.text(value)));
            })
        .voidMethod(
            "setError",
            (out, call) ->
                out.error =
                    requireNonNullElse(
                        call.state(0, ServiceError.class),
                        new ServiceError(500, call.string(0), "")))
        .method(
            "getStreamWriter",
            (out, call) -> {
              out.stream = requireNonNullElse(out.stream, new ByteArrayOutputStream());
              return new Writer(out);
            });
  }

  private static void errors(Stubs stubs) {
    stubs
        .type("sn_ws_err.ServiceError", ServiceError.class)
        .constructor(call -> new ServiceError(500, call.string(0, ""), ""))
        .property("message", (error, call) -> error.message)
        .method("toString", (error, call) -> error.message)
        .method("getMessage", (error, call) -> error.message)
        .method(
            "setStatus", (error, call) -> change(error, () -> error.status = (int) call.integer(0)))
        .method("setMessage", (error, call) -> change(error, () -> error.message = call.string(0)))
        .method("setDetail", (error, call) -> change(error, () -> error.detail = call.string(0)));
    Map.of(
            "BadRequest",
            400,
            "NotFound",
            404,
            "NotAcceptable",
            406,
            "Conflict",
            409,
            "UnsupportedMediaType",
            415)
        .forEach(
            (name, status) ->
                stubs
                    .type("sn_ws_err." + name + "Error", ServiceError.class)
                    .extending("sn_ws_err.ServiceError")
                    .constructor(call -> new ServiceError(status, call.string(0, ""), "")));
  }

  private static ServiceError change(ServiceError error, Runnable change) {
    change.run();
    return error;
  }
}
