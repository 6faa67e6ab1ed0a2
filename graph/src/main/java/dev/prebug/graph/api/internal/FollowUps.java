package dev.prebug.graph.api.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prebug.graph.Node;
import dev.prebug.graph.api.internal.model.PropertyValues;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes sequences: a request that created something, then one that uses its values or the ids that
 * it gave.
 */
final class FollowUps {
  private static final int MOST_IDS = 2;
  private static final int MOST_TRIALS = 6;

  private FollowUps() {}

  static List<ApiTrial> of(TrialResult creator, RequestTemplate next, Random random) {
    Map<List<String>, Object> given = creator.trial().inputs();
    ApiTrial alike =
        new ApiTrial(
            next, next.input().first(random), creator.trial().graph(), creator.trial().requests());
    for (List<String> path : alike.inputs().keySet()) {
      for (Map.Entry<List<String>, Object> input : given.entrySet()) {
        if (ApiTrial.nameOf(path).equalsIgnoreCase(ApiTrial.nameOf(input.getKey()))) {
          alike = alike.adopting(path, input.getValue()).orElse(alike);
        }
      }
    }
    List<ApiTrial> trials = new ArrayList<>();
    for (String pointer : madeUpIn(creator).stream().limit(MOST_IDS).toList()) {
      for (List<String> path : alike.inputs().keySet()) {
        if (path.size() <= 2
            && !path.get(0).equals(RequestTemplate.IDENTITY)
            && (TrialVariations.identifies(path)
                || pointer.endsWith("/" + ApiTrial.nameOf(path)))) {
          trials.add(alike.with(path, new Reference("response1" + pointer)));
        }
      }
    }
    return Stream.concat(trials.stream().limit(MOST_TRIALS), Stream.of(alike)).toList();
  }

  /**
   * The ids and tokens that the answer gives for what was created, as pointers, the outermost
   * first.
   */
  private static Set<String> madeUpIn(TrialResult creator) {
    Set<String> written = new HashSet<>();
    for (Node node : creator.last().createdNodes()) {
      String elementId = creator.last().elementIds().getOrDefault(node.id(), "");
      written.addAll(List.of(elementId, elementId.replaceFirst(".*:", "")));
      node.properties().values().forEach(value -> written.add(value.toString()));
    }
    creator.trial().leaves().forEach(value -> written.remove(value.toString()));
    Set<String> found =
        new TreeSet<>(
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
    JsonBodies.parts(JsonBodies.tree(creator.response().body()))
        .forEach(
            (pointer, part) -> {
              String name = pointer.replaceFirst(".*/", "");
              if (part.isValueNode()
                  && written.contains(part.asText())
                  && (name.isEmpty()
                      || PropertyValues.namesAnId(name)
                      || name.matches("(?i).*(token|code|key|slug|number)"))) {
                found.add(pointer);
              }
            });
    return found;
  }

  /** Whether the last answer of a sequence shows a text that its first request wrote. */
  static boolean readsBack(TrialResult sequence) {

    Set<String> shown =
        JsonBodies.parts(JsonBodies.tree(sequence.response().body())).values().stream()
            .map(JsonNode::asText)
            .collect(Collectors.toSet());
    return sequence.exchanges().get(0).createdNodes().stream()
        .flatMap(node -> node.properties().values().stream())
        .anyMatch(value -> value instanceof String text && !text.isEmpty() && shown.contains(text));
  }
}
