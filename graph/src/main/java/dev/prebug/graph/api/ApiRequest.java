package dev.prebug.graph.api;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP request.
 *
 * @param method the method, such as GET
 * @param target the path and query, percent-encoded, such as {@code /users/22?full=true}
 * @param headers the headers of this request alone
 * @param json the JSON body, or null for none
 */
public record ApiRequest(
    String method, String target, Map<String, String> headers, @Nullable String json) {
  /** Checks that the target is a path, so that no request can leave the API. */
  public ApiRequest {
    if (!target.startsWith("/")) {
      throw new IllegalArgumentException("A target must start with /, but was " + target);
    }
    headers = Collections.unmodifiableMap(new TreeMap<>(headers));
  }

  /** Returns a request without headers or body. */
  public static ApiRequest of(String method, String target) {
    return new ApiRequest(method, target, Map.of(), null);
  }

  /** Returns this request with one more header. */
  public ApiRequest withHeader(String name, String value) {
    Map<String, String> all = new TreeMap<>(headers);
    all.put(name, value);
    return new ApiRequest(method, target, all, json);
  }

  /** Returns this request with a JSON body. */
  public ApiRequest withJson(String body) {
    return new ApiRequest(method, target, headers, body);
  }

  @Override
  public String toString() {
    return method + " " + target + (json == null ? "" : " " + json);
  }
}
