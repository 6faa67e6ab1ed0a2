package dev.prebug.stubs.internal.glide.rest;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.http.Endpoint;
import dev.prebug.core.http.NoAnswerException;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.core.journal.Origin;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.load.internal.UnrunLogic.OnUse;
import dev.prebug.stubs.script.ScriptException;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Routes the scripts' HTTP requests to endpoints in this process. Nothing reaches a network. */
public final class OutboundRouter {
  /** What a request counts towards the statement limit. */
  private static final int COST = 200;

  private final Platform platform;
  private final Map<String, Endpoint> routes = new LinkedHashMap<>();

  public OutboundRouter(Platform platform) {
    this.platform = platform;
  }

  /** Sends what starts with a base URL to an endpoint. The longest base that fits wins. */
  public void connect(String baseUrl, Endpoint endpoint) {
    URI base = URI.create(baseUrl);
    if (base.getScheme() == null || base.getRawAuthority() == null || base.getRawQuery() != null) {
      throw new IllegalArgumentException(
          "'" + baseUrl + "' is not a base URL. Write it like https://hr.example.com");
    }
    routes.put(key(base), endpoint);
  }

  private static String origin(URI uri) {
    String origin = (uri.getScheme() + "://" + uri.getRawAuthority()).toLowerCase(Locale.ROOT);
    String usualPort = origin.startsWith("https:") ? ":443" : ":80";
    return origin.endsWith(usualPort) ? origin.substring(0, origin.lastIndexOf(':')) : origin;
  }

  private static String key(URI uri) {
    String path = requireNonNullElse(uri.getRawPath(), "");
    return origin(uri) + (path.endsWith("/") ? path : path + "/");
  }

  /** Returns how long the platform waits for an answer unless a script says otherwise. */
  Duration defaultTimeout() {
    return Duration.ofMillis(
        platform.service(SystemProperties.class).number("glide.http.timeout", 175_000));
  }

  /**
   * Sends a request with the platform's time-out.
   *
   * @throws NoAnswerException if the endpoint gives no answer in time
   */
  public Response send(Request request) {
    return send(request, defaultTimeout(), platform.origin())
        .orElseThrow(() -> new NoAnswerException("Socket timeout"));
  }

  /** Returns the answer, or nothing if the endpoint is still waiting after the limit. */
  Optional<Response> send(Request request, Duration limit, @Nullable Origin origin) {
    platform.sandbox().spend(COST);
    platform.unapplied().reach(OnUse.OUTBOUND);
    String key = key(request.uri());
    String best = "";
    for (String base : routes.keySet()) {
      if (key.startsWith(base) && base.length() > best.length()) {
        best = base;
      }
    }
    Endpoint endpoint = routes.get(best);
    if (endpoint == null) {
      String advice =
          request.uri().isAbsolute()
              ? "Route it with sn.connect(\"%s\", endpoint).".formatted(origin(request.uri()))
              : "It has no scheme and host: is it built from a property that is not set?";
      throw platform
          .sandbox()
          .failure(
              ScriptException.Kind.NOT_MODELLED,
              "Nothing is connected for %s %s. %s Connected: %s"
                  .formatted(request.method(), request.uri(), advice, routes.keySet()));
    }

    Optional<Response> answer =
        platform
            .clock()
            .callWithin(limit, () -> platform.journal().exchange(request, origin, endpoint));
    if (answer.isEmpty()) {
      platform.assume(PlatformAssumptions.GIVEN_UP);
    }
    answer.ifPresent(response -> platform.sandbox().limits().metAnswer(request, response));
    return answer;
  }
}
