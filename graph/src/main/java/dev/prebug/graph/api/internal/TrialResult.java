package dev.prebug.graph.api.internal;

import dev.prebug.graph.Graph;
import dev.prebug.graph.api.ApiRequest;
import dev.prebug.graph.api.ApiResponse;
import dev.prebug.graph.api.Endpoint;
import dev.prebug.graph.api.internal.model.PropertyValues;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What came of a trial.
 *
 * @param exchanges one for each of its requests
 * @param measured the graph before the last request, with the database's ids, as its queries saw it
 */
public record TrialResult(
    ApiTrial trial, List<ApiClient.Exchange> exchanges, Graph measured, List<Probe> probes) {
  private static final Pattern WITH_A_DIGIT = Pattern.compile("[\\w-]*\\d[\\w-]*");

  /** What makes two answers mean the same. Turning one identity away says nothing of another. */
  record Meaning(
      Endpoint endpoint,
      List<ApiRequest> earlier,
      List<Integer> statuses,
      String reason,
      @Nullable String refused,
      Set<String> effects) {}

  ApiClient.Exchange last() {
    return exchanges.get(exchanges.size() - 1);
  }

  public ApiResponse response() {
    return last().response();
  }

  public boolean succeeded() {
    return response().status() / 100 == 2;
  }

  Endpoint endpoint() {
    return trial.template().endpoint();
  }

  Meaning meaning() {
    return new Meaning(
        endpoint(),
        trial.earlier(),
        exchanges.stream().map(each -> each.response().status()).toList(),
        response().status() / 100 == 4 ? reason() : "",
        response().status() == 401 || response().status() == 403
            ? trial.request().identity()
            : null,
        response().changes().stream().map(ChangeLines::effect).collect(Collectors.toSet()));
  }

  /**
   * What tells successes of one meaning apart: the keys written, and what in the body is true, 0 or
   * empty.
   */
  Set<String> details() {
    Set<String> details = writes();
    if (succeeded()) {
      JsonBodies.parts(JsonBodies.tree(response().body()))
          .forEach(
              (pointer, part) -> {
                if (part.isBoolean()
                    || (part.isNumber()
                        && part.asDouble() == 0
                        && !PropertyValues.namesAnId(pointer.replaceFirst(".*/", "")))
                    || (part.isContainerNode() && part.isEmpty())) {
                  details.add(pointer.replaceAll("/\\d+", "/") + " " + part);
                }
              });
    }
    return details;
  }

  boolean isLike(TrialResult other) {
    return meaning().equals(other.meaning()) && details().equals(other.details());
  }

  Set<String> writes() {
    return response().changes().stream()
        .map(ChangeLines::form)
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** The values that the last request's queries were given. */
  Set<Object> parameterValues() {
    return last().queries().stream()
        .flatMap(query -> ApiTrial.leaves(query.parameters()))
        .collect(Collectors.toSet());
  }

  /**
   * The trial without the optional inputs that reached no query, which in a large body are most.
   */
  ApiTrial lean() {
    Set<Object> used = parameterValues();
    // A time reaches the query in another form, and a boolean may equal one there by chance.
    Predicate<Object> needed =
        value ->
            (value instanceof String text && ChangeLines.TIME_OR_ID.matcher(text).find())
                || used.contains(value)
                || ApiTrial.leaves(value)
                    .anyMatch(each -> !(each instanceof Boolean) && used.contains(each));
    Object kept = trial.template().input().keeping(trial.values(), needed);
    return trial.with(kept).with(List.of(RequestTemplate.IDENTITY), trial.request().identity());
  }

  /**
   * Refusals with one status differ in their words, once ids, times and echoed values are gone. If
   * one query checks several values in turn, each check is a refusal of its own.
   */
  private String reason() {
    String body = response().body().replace(last().sent().target().replaceFirst("\\?.*", ""), "");
    List<Object> echoed = new ArrayList<>(trial.leaves());
    echoed.add("null");
    trial.graph().nodes().forEach(node -> echoed.addAll(node.properties().values()));
    echoed.sort(Comparator.comparingInt(value -> -value.toString().length()));
    for (Object value : echoed) {
      if (value instanceof String text && !text.isEmpty()) {
        body = body.replaceAll("(?<![\\p{L}\\d])" + Pattern.quote(text) + "(?![\\p{L}\\d])", "");
      }
    }
    Probe last = probes.isEmpty() ? null : probes.get(probes.size() - 1);
    return WITH_A_DIGIT.matcher(body).replaceAll("").replaceAll("\\P{L}+", " ").strip()
        + (last == null ? 0 : last.turn());
  }
}
