package dev.prebug.graph.api;

import dev.prebug.support.secrets.Secrets;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP request. Its target, headers and body may hold what is known only once the test runs:
 * <code>{{elementId(n1)}}</code> or <code>{{id(n1)}}</code> for a node of the fixture, and <code>
 * {{response1/user/id}}</code> for the value at a JSON pointer in the first answer of a sequence.
 *
 * @param method the method, such as GET
 * @param target the path and query, percent-encoded, such as {@code /users/22?full=true}
 * @param headers the headers of this request alone
 * @param json the JSON body, or null for none
 * @param identity who sends it, by a name that {@link ApiUnderTest} knows, or null
 */
public record ApiRequest(
    String method,
    String target,
    Map<String, String> headers,
    @Nullable String json,
    @Nullable String identity) {
  /** Creates a request without an identity. */
  public ApiRequest(
      String method, String target, Map<String, String> headers, @Nullable String json) {
    this(method, target, headers, json, null);
  }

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
    return new ApiRequest(method, target, all, json, identity);
  }

  /** Returns this request with a JSON body. */
  public ApiRequest withJson(String body) {
    return new ApiRequest(method, target, headers, body, identity);
  }

  /**
   * Returns this request as sent by a {@linkplain ApiUnderTest.Builder#identity declared identity}.
   */
  public ApiRequest as(String name) {
    return new ApiRequest(method, target, headers, json, name);
  }

  @Override
  public String toString() {
    return new Secrets().mask(method + " " + target + (json == null ? "" : " " + json))
        + (identity == null ? "" : " as " + identity);
  }
}
