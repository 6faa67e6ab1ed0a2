package dev.prebug.stubs.internal.glide.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.http.Endpoint;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.core.journal.Entry.Log.Level;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.glide.platform.HttpBodies;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.PlatformUser;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.platform.UnappliedSettings;
import dev.prebug.stubs.internal.glide.rest.InboundRestStubs.ScriptedRequest;
import dev.prebug.stubs.internal.glide.rest.InboundRestStubs.ScriptedResponse;
import dev.prebug.stubs.internal.glide.rest.InboundRestStubs.ServiceError;
import dev.prebug.stubs.internal.js.Sandbox;
import dev.prebug.stubs.internal.js.ScriptValues;
import dev.prebug.stubs.internal.js.ThrownValue;
import dev.prebug.stubs.load.internal.UnrunLogic.OnUse;
import dev.prebug.stubs.script.ScriptException;
import dev.prebug.stubs.script.ScriptSource;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers requests to the instance: scripted REST resources, and whatever else is mounted. */
public final class InboundRouter {
  /**
   * A scripted REST resource, whose path may hold parameters such as {@code {id}}.
   *
   * @param consumes the media types that it takes, separated by commas; empty for any
   * @param produces likewise, those that it gives
   */
  public record Resource(
      String method,
      String path,
      String scope,
      ScriptSource script,
      String consumes,
      String produces) {
    public Resource(String method, String path, String scope, ScriptSource script) {
      this(method, path, scope, script, "", "");
    }
  }

  private static final int MOST_MEGABYTES = 25;
  private static final int LONGEST_HEAD = 8192;
  private static final String CANCELLED = "Transaction cancelled: maximum execution time exceeded";

  private final Platform platform;

  private final List<Resource> resources = new ArrayList<>();
  private final Map<Pattern, Endpoint> mounted = new LinkedHashMap<>();

  public InboundRouter(Platform platform) {
    this.platform = platform;
  }

  /** Adds a scripted resource. */
  public void add(Resource resource) {
    resources.add(resource);
  }

  /** Hands each request whose whole path matches to an endpoint, inside a transaction. */
  public void mount(Pattern path, Endpoint endpoint) {
    mounted.put(path, endpoint);
  }

  /** Answers a request in a transaction of its own. */
  public Response answer(Request request) {
    return platform
        .journal()
        .exchange(
            request,
            null,
            same -> platform.transaction(PlatformUser.ADMIN, () -> withinLimits(request)));
  }

  /** The web server's limit on size (KB0817506), and the quota rules (c_DefaultQuotaRules). */
  private Response withinLimits(Request request) {
    if (request.uri().toString().length()
            + request.headers().all().stream()
                .mapToInt(it -> it.name().length() + it.value().length())
                .sum()
        > LONGEST_HEAD) {
      return ApiAnswers.failure(400, "The URL and headers are longer than 8 KB", "");
    }
    if (platform.unapplied().isWaived(UnappliedSettings.QUOTA)) {
      return route(request);
    }
    String path = requireNonNullElse(request.uri().getRawPath(), "");
    int seconds = path.startsWith("/api/now/") ? 60 : 300;
    Optional<Response> answer =
        platform.clock().callWithin(Duration.ofSeconds(seconds), () -> route(request));
    if (answer.isEmpty()) {
      platform.log(
          Level.ERROR,
          "%s after %s seconds in %s. If your instance allows more: sn.waive(\"%s\")"
              .formatted(CANCELLED, seconds, path, UnappliedSettings.QUOTA));
    }
    return answer.orElseGet(() -> ApiAnswers.failure(500, CANCELLED, ""));
  }

  private Response route(Request request) {
    if (request.method().equals("HEAD")) {
      return route(new Request("GET", request.uri(), request.headers(), "")).withBody("");
    }
    platform.assume(PlatformAssumptions.INBOUND_AUTHENTICATION);
    platform.unapplied().reach(OnUse.INBOUND);
    String path = requireNonNullElse(request.uri().getRawPath(), "");
    Resource best = null;
    Map<String, String> bestParameters = Map.of();
    boolean isKnownPath = false;
    for (Resource resource : resources) {
      Map<String, String> parameters = match(resource.path, path);
      isKnownPath |= parameters != null;
      // A literal segment wins over a parameter.
      if (parameters != null
          && resource.method.equalsIgnoreCase(request.method())
          && (best == null || parameters.size() < bestParameters.size())) {
        best = resource;
        bestParameters = parameters;
      }
    }
    if (best != null) {
      Response refusal = refusal(request, best.consumes, best.produces);
      return refusal != null
          ? refusal
          : run(best, new ScriptedRequest(readable(request), bestParameters));
    }
    for (Map.Entry<Pattern, Endpoint> mount : mounted.entrySet()) {
      if (mount.getKey().matcher(path).matches()) {
        return answerInJson(request, mount.getValue());
      }
    }
    if (isKnownPath) {
      return failure(
          new ServiceError(
              405, "Method not Supported", request.method() + " method not supported for API"));
    }
    throw platform.notModelled(
        "The REST resource " + path,
        "Load it, or add it with sn.addResource. Known: "
            + resources.stream().map(it -> it.method + " " + it.path).toList());
  }

  private Response answerInJson(Request request, Endpoint api) {
    if (request.uri().getRawPath().endsWith("/file")) {
      return api.answer(request);
    }
    if (request.body().stripLeading().startsWith("<") || acceptsOnlyXml(request)) {
      throw platform.notModelled("XML in the platform's own REST APIs", "Send and accept JSON.");
    }
    Response refusal = refusal(request, "application/json", "application/json");
    refusal = refusal != null ? refusal : refusalOfSize(platform, request.body(), false);
    return refusal != null ? refusal : api.answer(request);
  }

  private static boolean acceptsOnlyXml(Request request) {
    String accept = request.headers().first("Accept").orElse("");
    return accept.contains("xml") && !overlap(accept, "application/json");
  }

  /** A resource gets no body with DELETE (KB0791201). */
  private Request readable(Request request) {
    if (!request.method().equalsIgnoreCase("DELETE") || request.body().isEmpty()) {
      return request;
    }
    platform.observe(
        ObservationKind.BODY_DROPPED, "DELETE", "the platform reads none with this method");
    return request.withBody("");
  }

  static @Nullable Response refusalOfSize(Platform platform, String body, boolean isScripted) {
    var properties = platform.service(SystemProperties.class);
    long megabytes =
        Math.min(MOST_MEGABYTES, properties.number("glide.rest.max_content_length", 10));
    if (isScripted) {
      megabytes =
          Math.min(
              megabytes,
              properties.number("glide.rest.scripted.max_inbound_content_length_mb", 10));
    }
    long most = Math.max(1, megabytes) << 20;
    int length = body.getBytes(UTF_8).length;
    return length <= most
        ? null
        : ApiAnswers.failure(
            400,
            "Exception while reading request",
            "Rejected large REST payload with content-length = %s bytes. Max allowed: %s bytes."
                .formatted(length, most));
  }

  private static @Nullable Response refusal(Request request, String consumes, String produces) {
    if (!request.body().isEmpty()
        && !overlap(request.headers().first("Content-Type").orElse(""), consumes)) {
      return ApiAnswers.failure(
          415,
          "Invalid content-type. Supported request media types for this service are: ["
              + consumes
              + "]",
          "");
    }
    return overlap(request.headers().first("Accept").orElse(""), produces)
        ? null
        : ApiAnswers.failure(
            406,
            "Invalid Accept header. Supported response media types for this service are: ["
                + produces
                + "]",
            "");
  }

  /** Tells whether two lists of media types share one. An empty list stands for any. */
  private static boolean overlap(String some, String others) {
    for (String one : mediaTypes(some)) {
      for (String other : mediaTypes(others)) {
        if (one.equals(other) || covers(one, other) || covers(other, one)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean covers(String range, String type) {
    return range.equals("*/*") || (range.endsWith("/*") && type.startsWith(range.replace("*", "")));
  }

  private static List<String> mediaTypes(String list) {
    return Stream.of((list.isBlank() ? "*/*" : list).split(",", -1))
        .map(type -> type.split(";", 2)[0].strip().toLowerCase(Locale.ROOT))
        .toList();
  }

  private static @Nullable Map<String, String> match(String template, String path) {
    List<String> expected = segments(template);
    List<String> actual = segments(path);
    if (expected.size() != actual.size()) {
      return null;
    }
    Map<String, String> parameters = new LinkedHashMap<>();
    for (int i = 0; i < expected.size(); i++) {
      String part = expected.get(i);
      if (part.startsWith("{") && part.endsWith("}")) {
        parameters.put(
            part.substring(1, part.length() - 1),
            URLDecoder.decode(actual.get(i).replace("+", "%2B"), UTF_8));
      } else if (!part.equals(actual.get(i))) {
        return null;
      }
    }
    return parameters;
  }

  private static List<String> segments(String path) {
    return Stream.of(path.split("/", -1)).filter(part -> !part.isEmpty()).toList();
  }

  private Response run(Resource resource, ScriptedRequest request) {
    var response = new ScriptedResponse();
    Map<String, @Nullable Object> variables = new LinkedHashMap<>();
    variables.put("request", request);
    variables.put("response", response);
    Sandbox sandbox = platform.sandbox();
    try {
      Object returned = sandbox.run(resource.script, resource.scope, variables);
      Response refusal = request.refusal();
      if (refusal != null) {
        return refusal;
      }
      ServiceError error = ScriptValues.stateOf(returned, ServiceError.class);
      if (error != null || response.error != null) {
        return failure(requireNonNullElse(error, response.error));
      }
      Object result =
          response.body != null || ScriptValues.isNullish(returned) ? response.body : returned;
      if (response.stream != null || result == null) {
        return response.with(
            response.stream == null
                ? ""
                : HttpBodies.text(response.stream.toByteArray(), response.headers));
      }
      if (acceptsOnlyXml(request.request)) {
        throw platform.notModelled("A resource's result as XML", "Accept JSON.");
      }
      response.headers.putIfAbsent("Content-Type", "application/json;charset=UTF-8");
      return response.with(sandbox.restJson(Map.of("result", result), resource.script));
    } catch (ScriptException e) {
      Response refusal = request.refusal();
      if (refusal != null && e.kind() == ScriptException.Kind.THROWN) {
        return refusal;
      }
      if (e.getCause() instanceof ThrownValue thrown
          && thrown.state() instanceof ServiceError error) {
        return failure(error);
      }
      throw e;
    }
  }

  private static Response failure(ServiceError error) {
    return ApiAnswers.failure(error.status, error.message, error.detail);
  }
}
