package dev.prebug.graph.api.internal;

import static java.util.Objects.requireNonNull;

import dev.prebug.graph.Edit;
import dev.prebug.graph.Graph;
import dev.prebug.graph.Node;
import dev.prebug.graph.Relationship;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Copies of small graphs. */
final class Fixtures {
  private Fixtures() {}

  /** The graph with other ids for the nodes that the map names. */
  static Graph renamed(Graph graph, Map<String, String> ids) {
    return copy(graph, graph.nodes(), graph.relationships(), id -> ids.getOrDefault(id, id))
        .build();
  }

  static Graph.Builder builderOf(Graph graph) {
    return copy(graph, graph.nodes(), graph.relationships(), id -> id);
  }

  /** The same graph, created in the opposite order. */
  static Graph reversed(Graph graph) {
    List<Node> nodes = new ArrayList<>(graph.nodes());
    List<Relationship> relationships = new ArrayList<>(graph.relationships());
    Collections.reverse(nodes);
    Collections.reverse(relationships);
    return copy(graph, nodes, relationships, id -> id).build();
  }

  /** The graph with the edits made, or as it is if they break a constraint. */
  static Graph edited(Graph graph, List<? extends Edit> edits) {
    try {
      return graph.with(edits);
    } catch (IllegalArgumentException breaksAConstraint) {
      return graph;
    }
  }

  /** The nodes of a fixture are n1, n2 and so on, and the number sets their values apart. */
  static int number(String id) {
    return Integer.parseInt(id.substring(1));
  }

  static int nextNumber(Graph graph) {
    return 1 + graph.nodes().stream().mapToInt(node -> number(node.id())).max().orElse(0);
  }

  private static Graph.Builder copy(
      Graph graph, List<Node> nodes, List<Relationship> relationships, UnaryOperator<String> ids) {
    Graph.Builder copy = Graph.builder();
    graph
        .constraints()
        .forEach(each -> copy.unique(each.label(), each.keys().toArray(String[]::new)));
    nodes.forEach(node -> copy.node(ids.apply(node.id()), node.labels(), node.properties()));
    // A number as the id keeps what id() gives for a relationship, wherever it stands.
    Map<Relationship, String> numbers = new HashMap<>();
    graph.relationships().forEach(each -> numbers.put(each, String.valueOf(numbers.size())));
    relationships.forEach(
        each ->
            copy.relationship(
                requireNonNull(numbers.get(each)),
                ids.apply(each.from().id()),
                each.type(),
                ids.apply(each.to().id()),
                each.properties()));
    return copy;
  }
}
