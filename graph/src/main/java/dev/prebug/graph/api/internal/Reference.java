package dev.prebug.graph.api.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prebug.graph.api.ApiRequest;
import dev.prebug.support.JsonText;
import dev.prebug.support.secrets.Secrets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stands in a request for a value that the database or an earlier answer picks. */
record Reference(String text) {
  static final Pattern WRITTEN =
      Pattern.compile("\\{\\{((elementId|id)\\(([^(){}]+)\\)|response(\\d{1,4})(/[^{}\"]*)?)}}");
  private static final Pattern IN_JSON = Pattern.compile("\"" + WRITTEN + "\"");

  /** Thrown if what a reference names is not there. */
  static final class Unresolved extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    Unresolved(String message) {
      super(message);
    }
  }

  static ApiRequest fillIn(
      ApiRequest request, Map<String, String> elementIds, List<String> bodies) {
    Function<MatchResult, JsonNode> value = found -> valueOf(found, elementIds, bodies);
    return rewritten(
        request,
        target ->
            replace(WRITTEN, target, value.andThen(each -> RequestTemplate.segment(each.asText()))),
        header -> replace(WRITTEN, header, value.andThen(JsonNode::asText)),
        json ->
            replace(
                WRITTEN,
                replace(IN_JSON, json, value.andThen(JsonNode::toString)),
                value.andThen(Reference::withinAString)));
  }

  /** The request with other ids for the nodes that it refers to. */
  static ApiRequest renamed(ApiRequest request, Map<String, String> ids) {
    Function<MatchResult, String> renamed =
        found ->
            found.group(2) != null && ids.containsKey(found.group(3))
                ? "{{" + found.group(2) + "(" + ids.get(found.group(3)) + ")}}"
                : found.group();
    UnaryOperator<String> rename = text -> replace(WRITTEN, text, renamed);
    return rewritten(request, rename, rename, rename);
  }

  private static ApiRequest rewritten(
      ApiRequest request,
      UnaryOperator<String> target,
      UnaryOperator<String> header,
      UnaryOperator<String> body) {
    Map<String, String> headers = new TreeMap<>(request.headers());
    headers.replaceAll((name, text) -> header.apply(text));
    String json = request.json() == null ? null : body.apply(request.json());
    return new ApiRequest(
        request.method(), target.apply(request.target()), headers, json, request.identity());
  }

  private static String withinAString(JsonNode value) {
    String quoted = JsonText.compact(value.asText());
    return quoted.substring(1, quoted.length() - 1);
  }

  private static String replace(
      Pattern pattern, String text, Function<MatchResult, String> replacement) {
    return pattern
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(replacement.apply(found)));
  }

  private static JsonNode valueOf(
      MatchResult found, Map<String, String> elementIds, List<String> bodies) {
    if (found.group(2) != null) {
      String id = elementIds.get(found.group(3));
      if (id == null) {
        throw new Unresolved(found.group(1) + " names no node of the fixture");
      }
      return JsonText.mapper()
          .valueToTree(
              found.group(2).equals("id")
                  ? (Object) Long.valueOf(id.substring(id.lastIndexOf(':') + 1))
                  : id);
    }
    int number = Integer.parseInt(found.group(4));
    if (number < 1 || number > bodies.size()) {
      throw new Unresolved(found.group(1) + " names no earlier answer");
    }
    String body = bodies.get(number - 1);
    JsonNode value = JsonBodies.tree(body).at(Objects.toString(found.group(5), ""));
    if (value.isMissingNode()) {
      throw new Unresolved(found.group(1) + " is not in the answer " + new Secrets().mask(body));
    }
    return value;
  }

  @Override
  public String toString() {
    return "{{" + text + "}}";
  }
}
