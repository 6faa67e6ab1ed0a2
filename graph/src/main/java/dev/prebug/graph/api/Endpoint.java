package dev.prebug.graph.api;

import static java.util.Objects.requireNonNull;

import dev.prebug.graph.CypherDuration;
import dev.prebug.graph.internal.value.CypherText;
import dev.prebug.graph.internal.value.Values;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A method and path of an API, with the values that its requests may carry. Immutable.
 *
 * <pre>{@code
 * Endpoint.of("GET", "/users/{id}").withPath("id", Input.integer(1, 999).withExamples(22))
 * }</pre>
 */
public final class Endpoint {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^}]*)}");

  private final String method;
  private final String path;
  // Keyed by place and name, as in "query limit".
  private final Map<String, Input> inputs;

  private Endpoint(String method, String path, Map<String, Input> inputs) {
    this.method = method;
    this.path = path;
    this.inputs = inputs;
  }

  /**
   * Returns an endpoint without inputs. The path may have placeholders, as in {@code /users/{id}}.
   */
  public static Endpoint of(String method, String path) {
    if (!path.startsWith("/") || !method.matches("[A-Za-z]+")) {
      throw new IllegalArgumentException(
          "Expected a method and a path such as GET /users, but got " + method + " " + path);
    }
    return new Endpoint(method.toUpperCase(Locale.ROOT), path, Map.of());
  }

  /**
   * Reads the endpoints of an OpenAPI 3 document: JSON if the file's name ends in .json, else YAML.
   * Only references within the file are followed, and its servers are ignored.
   *
   * @throws IllegalArgumentException if the document needs what is not supported, which is named
   */
  public static List<Endpoint> fromOpenApi(Path file) {
    return new OpenApiReader(file).endpoints();
  }

  /** Returns this endpoint with the values of a placeholder in its path. */
  public Endpoint withPath(String name, Input input) {
    if (!path.contains("{" + name + "}")) {
      throw new IllegalArgumentException(this + " has no {" + name + "}");
    }
    return with("path " + name, input);
  }

  /** Returns this endpoint with a query parameter. A list is sent by repeating the name. */
  public Endpoint withQuery(String name, Input input) {
    return with("query " + name, input);
  }

  /** Returns this endpoint with a header. */
  public Endpoint withHeader(String name, Input input) {
    return with("header " + name, input);
  }

  /** Returns this endpoint with a JSON body. */
  public Endpoint withBody(Input input) {
    return with("body ", input);
  }

  /** Returns the method, in upper case. */
  public String method() {
    return method;
  }

  /** Returns the path with its placeholders. */
  public String path() {
    return path;
  }

  private Endpoint with(String key, Input input) {
    Map<String, Input> all = new TreeMap<>(inputs);
    all.put(key, requireNonNull(input, "input"));
    return new Endpoint(method, path, all);
  }

  /** All inputs as one object, whose values {@link #request} takes. */
  Input input() {
    PLACEHOLDER
        .matcher(path)
        .results()
        .map(found -> found.group(1))
        .filter(name -> !inputs.containsKey("path " + name))
        .findFirst()
        .ifPresent(
            name -> {
              throw new IllegalArgumentException(
                  this + " needs values for {" + name + "}; add withPath(\"" + name + "\", ...)");
            });
    return Input.object(inputs);
  }

  ApiRequest request(Object values) {
    Map<String, Object> given = Values.map(values);
    String target =
        PLACEHOLDER
            .matcher(encodeLiterals(path).replace("%7B", "{").replace("%7D", "}"))
            .replaceAll(
                found ->
                    segment(
                        text(
                            given.get(
                                "path "
                                    + URLDecoder.decode(found.group(1), StandardCharsets.UTF_8)))));
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    Map<String, String> headers = new TreeMap<>();
    given.forEach(
        (key, value) -> {
          String name = key.substring(key.indexOf(' ') + 1);
          if (key.startsWith("query ")) {
            Values.elements(value)
                .forEach(each -> query.add(encode(name) + "=" + encode(text(each))));
          } else if (key.startsWith("header ")) {
            headers.put(name, text(value).replaceAll("[^ -~]", "?"));
          }
        });
    Object body = given.get("body ");
    return new ApiRequest(
        method,
        target + query,
        headers,
        body == null ? null : Json.write(requireNonNull(jsonForm(body))));
  }

  private static @Nullable Object jsonForm(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> object = new TreeMap<>();
      map.forEach((key, each) -> object.put(key, jsonForm(each)));
      return object;
    }
    if (value instanceof List<?> list) {
      return list.stream().map(Endpoint::jsonForm).toList();
    }
    return value instanceof Temporal || value instanceof CypherDuration ? text(value) : value;
  }

  private static String text(@Nullable Object value) {
    return value instanceof List<?> list
        ? list.stream().map(Endpoint::text).collect(Collectors.joining(","))
        : value instanceof Temporal ? CypherText.asString(value) : String.valueOf(value);
  }

  /** A value stays one segment: it can be neither empty nor a step up. */
  private static String segment(String value) {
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

  @Override
  public String toString() {
    return method + " " + path;
  }
}
