package dev.prebug.graph.api.internal;

import dev.prebug.graph.CypherDuration;
import dev.prebug.graph.api.ApiRequest;
import dev.prebug.graph.api.Endpoint;
import dev.prebug.graph.internal.value.CypherText;
import dev.prebug.graph.internal.value.CypherValues;
import dev.prebug.support.JsonText;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns values into requests to one endpoint.
 *
 * @param input all inputs as one object, keyed by place and name, as in "query limit"
 */
public record RequestTemplate(Endpoint endpoint, ValueDomain input) {
  /** The key of the input that says who sends the request. */
  public static final String IDENTITY = "identity ";

  private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^}]*)}");

  public RequestTemplate {
    for (Matcher found = PLACEHOLDER.matcher(endpoint.path()); found.find(); ) {
      String name = found.group(1);
      if (!input.fields().containsKey("path " + name)) {
        throw new IllegalArgumentException(
            endpoint + " needs values for {" + name + "}; add withPath(\"" + name + "\", ...)");
      }
    }
  }

  public ApiRequest request(Object values) {
    Map<String, Object> given = CypherValues.map(values);
    String target =
        PLACEHOLDER
            .matcher(encodeLiterals(endpoint.path()).replace("%7B", "{").replace("%7D", "}"))
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        inTarget(
                            given.get(
                                "path "
                                    + URLDecoder.decode(found.group(1), StandardCharsets.UTF_8)),
                            RequestTemplate::segment)));
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    Map<String, String> headers = new TreeMap<>();
    given.forEach(
        (key, value) -> {
          String name = key.substring(key.indexOf(' ') + 1);
          if (key.startsWith("query ")) {
            CypherValues.elements(value)
                .forEach(
                    each ->
                        query.add(encode(name) + "=" + inTarget(each, RequestTemplate::encode)));
          } else if (key.startsWith("header ")) {
            headers.put(name, text(value).replaceAll("[^ -~]", "?"));
          }
        });
    Object body = given.get("body ");
    return new ApiRequest(
        endpoint.method(),
        target + query,
        headers,
        body == null ? null : JsonText.compact(jsonForm(body)),
        (String) given.get(IDENTITY));
  }

  /** All the values that a request carries, to search in. */
  static String contentOf(ApiRequest request) {
    return URLDecoder.decode(request.target(), StandardCharsets.UTF_8)
        + " "
        + request.json()
        + request.headers();
  }

  private static String inTarget(@Nullable Object value, UnaryOperator<String> encoder) {
    return value instanceof Reference ? value.toString() : encoder.apply(text(value));
  }

  private static @Nullable Object jsonForm(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> object = new TreeMap<>();
      map.forEach((key, each) -> object.put(key, jsonForm(each)));
      return object;
    }
    if (value instanceof List<?> list) {
      return list.stream().map(RequestTemplate::jsonForm).toList();
    }
    return value instanceof Temporal
            || value instanceof CypherDuration
            || value instanceof Reference
        ? text(value)
        : value;
  }

  private static String text(@Nullable Object value) {
    return value instanceof List<?> list
        ? list.stream().map(RequestTemplate::text).collect(Collectors.joining(","))
        : value instanceof Temporal ? CypherText.asString(value) : String.valueOf(value);
  }

  /** A value stays one segment: it can be neither empty nor a step up. */
  static String segment(String value) {
    return value.matches("\\.{0,2}") ? "-" + value : encode(value);
  }

  private static String encodeLiterals(String path) {
    return Pattern.compile("[^\\w/.~:@!$&'()*,;=%-]")
        .matcher(path)
        .replaceAll(found -> encode(found.group()));
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
  }
}
