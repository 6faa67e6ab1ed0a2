package dev.prebug.graph.api.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.prebug.support.JsonText;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares JSON bodies. */
public final class JsonBodies {

  private JsonBodies() {}

  /** Pointers to the smallest parts in which two trees differ. */
  public static List<String> differences(JsonNode a, JsonNode b) {
    Map<String, JsonNode> left = children(a);
    Map<String, JsonNode> right = children(b);
    if (a.equals(b)) {
      return List.of();
    }
    if (left.isEmpty()
        || a.getNodeType() != b.getNodeType()
        || !left.keySet().equals(right.keySet())) {
      return List.of("");
    }
    return left.entrySet().stream()
        .flatMap(
            child ->
                differences(child.getValue(), requireNonNull(right.get(child.getKey()))).stream()
                    .map(rest -> child.getKey() + rest))
        .toList();
  }

  /** A body that is not JSON counts as one string. */
  static JsonNode tree(String body) {
    return JsonText.parse(body).orElseGet(() -> JsonText.mapper().getNodeFactory().textNode(body));
  }

  /** Every part of a tree, the containers included, by its pointer. */
  static Map<String, JsonNode> parts(JsonNode tree) {
    Map<String, JsonNode> parts = new LinkedHashMap<>(Map.of("", tree));
    children(tree)
        .forEach(
            (step, child) -> parts(child).forEach((rest, part) -> parts.put(step + rest, part)));
    return parts;
  }

  /**
   * The tree with a mark in place of each part that varies, and perhaps with its arrays sorted. In
   * a pointer, {@code *} stands for any index.
   */
  public static JsonNode comparable(JsonNode tree, Collection<String> varying, boolean sorted) {
    return comparable(tree, "", "", varying, sorted);
  }

  private static JsonNode comparable(
      JsonNode tree, String pointer, String anyIndex, Collection<String> varying, boolean sorted) {
    JsonNodeFactory nodes = JsonText.mapper().getNodeFactory();
    if (varying.contains(pointer) || varying.contains(anyIndex)) {
      return nodes.textNode("<varies>");
    }
    if (tree.isArray()) {
      Stream<JsonNode> elements =
          IntStream.range(0, tree.size())
              .mapToObj(
                  i ->
                      comparable(tree.get(i), pointer + "/" + i, anyIndex + "/*", varying, sorted));
      return nodes
          .arrayNode()
          .addAll(
              (sorted
                      ? elements.sorted(
                          Comparator.comparing(each -> new TreeMap<>(leaves(each)).toString()))
                      : elements)
                  .toList());
    }
    ObjectNode object = nodes.objectNode();
    tree.properties()
        .forEach(
            field ->
                object.set(
                    field.getKey(),
                    comparable(
                        field.getValue(),
                        pointer + step(field.getKey()),
                        anyIndex + step(field.getKey()),
                        varying,
                        sorted)));
    return tree.isObject() ? object : tree;
  }

  private static Map<String, JsonNode> leaves(JsonNode tree) {
    Map<String, JsonNode> parts = parts(tree);
    parts.values().removeIf(part -> !part.isEmpty());
    return parts;
  }

  /** The pointer with {@code *} for each index. */
  static String forAnyIndex(JsonNode tree, String pointer) {
    int last = pointer.lastIndexOf('/');
    if (last < 0) {
      return pointer;
    }
    String parent = pointer.substring(0, last);
    return forAnyIndex(tree, parent) + (tree.at(parent).isArray() ? "/*" : pointer.substring(last));
  }

  private static String step(String key) {
    return "/" + key.replace("~", "~0").replace("/", "~1");
  }

  private static Map<String, JsonNode> children(JsonNode tree) {
    Map<String, JsonNode> children = new LinkedHashMap<>();
    tree.properties().forEach(field -> children.put(step(field.getKey()), field.getValue()));
    for (int i = 0; tree.isArray() && i < tree.size(); i++) {
      children.put("/" + i, tree.get(i));
    }
    return children;
  }
}
