package dev.prebug.graph.real;

import dev.prebug.graph.Edit;
import dev.prebug.graph.Graph;
import dev.prebug.graph.Node;
import dev.prebug.graph.Relationship;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * Changes a graph at random, with its own labels, types and values, and values just beside those.
 */
public final class RandomEdits {
  private final Random random;
  private final List<String> labels = new ArrayList<>(List.of("Other"));
  private final List<String> types = new ArrayList<>(List.of("OTHER"));
  private final List<Map.Entry<String, Object>> properties =
      new ArrayList<>(List.of(Map.entry("other", 1L)));

  public RandomEdits(Graph graph, Random random) {
    this.random = random;
    graph
        .nodes()
        .forEach(
            node -> {
              labels.addAll(node.labels());
              properties.addAll(node.properties().entrySet());
            });
    graph
        .relationships()
        .forEach(
            each -> {
              types.add(each.type());
              properties.addAll(each.properties().entrySet());
            });
  }

  /** Makes from one edit to as many as the graph has nodes, or eight at most. */
  public Graph apply(Graph original) {
    Graph graph = original;
    for (int i = random.nextInt(Math.min(8, original.nodes().size() + 1)); i >= 0; i--) {
      graph = graph.with(edits(graph));
    }
    return graph;
  }

  private List<Edit> edits(Graph graph) {
    int dice = random.nextInt(12);
    Map.Entry<String, Object> property = any(properties);
    if (graph.nodes().isEmpty() || dice == 0) {
      return List.of(
          new Edit.CreateNode(
              "x" + random.nextLong(),
              Set.of(any(labels)),
              Map.of(property.getKey(), beside(property.getValue()))));
    }
    Node node = any(graph.nodes());
    if (dice <= 2) {
      return List.of(new Edit.DeleteNode(node.id()));
    }
    if (dice == 3) {
      return List.of(
          new Edit.CreateRelationship(node.id(), any(types), any(graph.nodes()).id(), Map.of()));
    }
    if (dice <= 5) {
      String label =
          node.labels().isEmpty() || random.nextBoolean()
              ? any(labels)
              : any(List.copyOf(node.labels()));
      return List.of(new Edit.SetLabel(node.id(), label, !node.labels().contains(label)));
    }
    Object value =
        random.nextInt(3) == 0
            ? null
            : beside(random.nextInt(4) == 0 ? any(properties).getValue() : property.getValue());
    if (dice <= 8 || graph.relationships().isEmpty()) {
      return List.of(new Edit.SetNodeProperty(node.id(), property.getKey(), value));
    }
    Relationship old = any(graph.relationships());
    if (dice == 9) {
      return List.of(new Edit.SetRelationshipProperty(old.id(), property.getKey(), value));
    }
    Edit delete = new Edit.DeleteRelationship(old.id());
    return dice == 10
        ? List.of(delete)
        : List.of(
            delete,
            new Edit.CreateRelationship(
                old.to().id(), any(types), old.from().id(), old.properties()));
  }

  private Object beside(Object value) {
    if (random.nextBoolean()) {
      return value;
    }
    if (value instanceof Long whole) {
      return random.nextBoolean()
          ? (Object) (whole + random.nextInt(3) - 1)
          : (Object) whole.doubleValue();
    }
    return value instanceof String text
        ? text + "x"
        : value instanceof Boolean truth ? (Object) !truth : value;
  }

  private <T> T any(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
