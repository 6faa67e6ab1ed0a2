package dev.prebug.graph.api.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prebug.graph.api.ApiRequest;
import dev.prebug.graph.api.ApiResponse;
import dev.prebug.graph.api.internal.model.PropertyValues;
import dev.prebug.support.secrets.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a test may assert of one request.
 *
 * @param varying pointers to the parts of the body that change from run to run; "" for all of it
 * @param changes with the values left open that change from run to run; null if more than values do
 */
record ExpectedResponse(
    ApiRequest request,
    ApiResponse response,
    Set<String> varying,
    boolean inAnyOrder,
    @Nullable List<String> changes) {
  private static final int LONGEST_BODY = 20_000;
  private static final Pattern DATE_AS_ARRAY =
      Pattern.compile("\\[(19|20|21)\\d\\d,\\d\\d?,\\d\\d?(,\\d+)*]");

  /** {@code given} is the text of the fixture and the requests. */
  static ExpectedResponse of(
      ApiRequest request, List<ApiResponse> runs, RowOrder order, String given, Secrets secrets) {
    // Today's date is the same in every run, but not tomorrow.
    Predicate<String> madeUp =
        text ->
            !secrets.maskKnown(text).equals(text)
                || ChangeLines.TIME_OR_ID
                    .matcher(text)
                    .results()
                    .anyMatch(found -> !given.contains(found.group()));
    ApiResponse first = runs.get(0);
    JsonNode json = JsonBodies.tree(first.body());
    Set<String> varying = new TreeSet<>();
    Set<String> lists = new TreeSet<>();
    JsonBodies.parts(json)
        .forEach(
            (pointer, part) -> {
              if ((part.isTextual() && madeUp.test(part.asText()))
                  || (part.isArray() && DATE_AS_ARRAY.matcher(part.toString()).matches())
                  || isDatabaseId(pointer, part, first)) {
                varying.add(JsonBodies.forAnyIndex(json, pointer));
              } else if (part.isArray() && part.size() > 1) {
                lists.add(JsonBodies.forAnyIndex(json, pointer));
              }
            });
    if (order == RowOrder.PICKS_FREELY) {
      varying.addAll(lists.isEmpty() ? Set.of("") : lists);
    }
    boolean inAnyOrder =
        !lists.isEmpty()
            && (order != RowOrder.FIXED
                || differences(runs, varying, true).size()
                    < differences(runs, varying, false).size());
    // Leaving one value open may sort an array otherwise, and so show another.
    Set<String> more = differences(runs, varying, inAnyOrder);
    while (varying.addAll(more)) {
      more = differences(runs, varying, inAnyOrder);
    }
    Set<String> all = Set.copyOf(varying);
    varying.removeIf(pointer -> all.stream().anyMatch(outer -> pointer.startsWith(outer + "/")));
    return new ExpectedResponse(
        request,
        first,
        first.body().length() > LONGEST_BODY ? Set.of("") : varying,
        inAnyOrder,
        changes(runs, madeUp));
  }

  private static Set<String> differences(
      List<ApiResponse> runs, Set<String> varying, boolean sorted) {
    List<JsonNode> trees =
        runs.stream()
            .map(run -> JsonBodies.comparable(JsonBodies.tree(run.body()), varying, sorted))
            .toList();
    return trees.stream()
        .flatMap(tree -> JsonBodies.differences(trees.get(0), tree).stream())
        .map(pointer -> JsonBodies.forAnyIndex(trees.get(0), pointer))
        .collect(Collectors.toSet());
  }

  /** The database hands out ids again, so a few runs may well agree on one. */
  private static boolean isDatabaseId(String pointer, JsonNode part, ApiResponse response) {
    String text = part.asText();
    return text.matches("\\d+")
        && PropertyValues.namesAnId(pointer.replaceFirst(".*/", ""))
        && response.graph().nodes().stream()
            .flatMap(node -> node.properties().entrySet().stream())
            .noneMatch(
                each ->
                    PropertyValues.namesAnId(each.getKey())
                        && each.getValue().toString().equals(text));
  }

  private static @Nullable List<String> changes(List<ApiResponse> runs, Predicate<String> madeUp) {
    List<String> lines = runs.get(0).changes();
    for (ApiResponse again : runs) {
      lines = lines.stream().map(line -> ChangeLines.alsoFitting(line, again.changes())).toList();
      List<String> others = new ArrayList<>(again.changes());
      if (!ChangeLines.strikeOut(lines, others).isEmpty() || !others.isEmpty()) {
        return null;
      }
    }
    return lines.stream().map(line -> ChangeLines.leavingOpen(line, madeUp)).toList();
  }
}
