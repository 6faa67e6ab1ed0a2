package dev.prebug.core.producer;

import dev.prebug.core.http.Headers;
import dev.prebug.core.http.Response;
import dev.prebug.core.wire.DotNetJson;
import java.util.HexFormat;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Turns replies into what ASP.NET Core sends. Controllers and minimal APIs differ in the details.
 */
final class Responses {
  private static final String PROBLEM = "application/problem+json";
  private static final String CHARSET = "; charset=utf-8";
  private static final DotNetJson PROBLEM_JSON = DotNetJson.aspNetCore().omitNulls();

  record Problem(
      @Nullable String type,
      @Nullable String title,
      int status,
      @Nullable Object detail,
      @Nullable Object errors,
      @Nullable String traceId) {}

  /** The section of RFC 9110 and the title that ASP.NET gives a status. */
  private record Meaning(String section, String title) {}

  private static final Map<Integer, Meaning> MEANINGS =
      Map.ofEntries(
          Map.entry(400, new Meaning("15.5.1", "Bad Request")),
          Map.entry(401, new Meaning("15.5.2", "Unauthorized")),
          Map.entry(403, new Meaning("15.5.4", "Forbidden")),
          Map.entry(404, new Meaning("15.5.5", "Not Found")),
          Map.entry(405, new Meaning("15.5.6", "Method Not Allowed")),
          Map.entry(406, new Meaning("15.5.7", "Not Acceptable")),
          Map.entry(408, new Meaning("15.5.9", "Request Timeout")),
          Map.entry(409, new Meaning("15.5.10", "Conflict")),
          Map.entry(412, new Meaning("15.5.13", "Precondition Failed")),
          Map.entry(415, new Meaning("15.5.16", "Unsupported Media Type")),
          Map.entry(422, new Meaning("15.5.21", "Unprocessable Entity")),
          Map.entry(500, new Meaning("15.6.1", "An error occurred while processing your request.")),
          Map.entry(502, new Meaning("15.6.3", "Bad Gateway")),
          Map.entry(503, new Meaning("15.6.4", "Service Unavailable")),
          Map.entry(504, new Meaning("15.6.5", "Gateway Timeout")));

  /** Whether the application has switched on problem details for its empty errors. */
  volatile boolean problemDetails;

  private final SplittableRandom traceIds = new SplittableRandom(0);

  Response of(Reply reply, boolean minimal, DotNetJson json) {
    int status = reply.status;
    Response response =
        switch (reply.kind) {
          case VALUE -> value(status, reply.value, minimal, json);
          case STATUS ->
              minimal || status < 400
                  ? empty(status)
                  : problem(status, null, PROBLEM + CHARSET, true);
          case PROBLEM ->
              problem(
                  status,
                  reply.value,
                  minimal ? PROBLEM : PROBLEM + CHARSET,
                  !minimal || problemDetails);
          case INVALID -> validation(reply.value, minimal);
          case BINDING_ERROR -> minimal ? empty(status) : validation(reply.value, false);
          case EXCEPTION ->
              problemDetails ? problem(status, null, PROBLEM + CHARSET, true) : Response.of(status);
        };
    for (Headers.Header header : reply.headers.all()) {
      response = response.withHeader(header.name(), header.value());
    }
    return response;
  }

  /** Returns an answer that has no body unless problem details are on. */
  Response empty(int status) {
    return problemDetails && status >= 400
        ? problem(status, null, PROBLEM, true)
        : Response.of(status);
  }

  private Response value(int status, @Nullable Object value, boolean minimal, DotNetJson json) {
    if (value instanceof CharSequence text) {
      return body(status, "text/plain" + CHARSET, text.toString());
    } else if (status == 204 || (value == null && !minimal)) {
      return empty(status == 200 ? 204 : status);
    }
    return Response.json(status, json.write(value));
  }

  private Response problem(
      int status, @Nullable Object detail, String contentType, boolean traced) {
    Meaning meaning = MEANINGS.get(status);
    Problem problem =
        new Problem(
            typeOf(status),
            meaning == null ? null : meaning.title(),
            status,
            detail,
            null,
            traced ? traceId() : null);
    return body(status, contentType, PROBLEM_JSON.write(problem));
  }

  private Response validation(@Nullable Object errors, boolean minimal) {
    String traceId = !minimal || problemDetails ? traceId() : null;
    Problem problem =
        new Problem(
            typeOf(400), "One or more validation errors occurred.", 400, null, errors, traceId);
    return body(400, minimal ? PROBLEM : PROBLEM + CHARSET, PROBLEM_JSON.write(problem));
  }

  private static @Nullable String typeOf(int status) {
    Meaning meaning = MEANINGS.get(status);
    return meaning == null
        ? null
        : "https://tools.ietf.org/html/rfc9110#section-" + meaning.section();
  }

  private synchronized String traceId() {
    HexFormat hex = HexFormat.of();
    return "00-%s%s-%s-00"
        .formatted(
            hex.toHexDigits(traceIds.nextLong()),
            hex.toHexDigits(traceIds.nextLong()),
            hex.toHexDigits(traceIds.nextLong()));
  }

  private static Response body(int status, String contentType, String body) {
    return Response.of(status).withHeader("Content-Type", contentType).withBody(body);
  }
}
