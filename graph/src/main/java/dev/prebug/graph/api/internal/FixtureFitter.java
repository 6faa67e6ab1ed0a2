package dev.prebug.graph.api.internal;

import dev.prebug.graph.Edit;
import dev.prebug.graph.Graph;
import dev.prebug.graph.Node;
import dev.prebug.graph.Relationship;
import dev.prebug.graph.api.internal.model.DataModel;
import dev.prebug.graph.api.internal.model.PropertyValues;
import dev.prebug.graph.internal.value.CypherValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the bare nodes that queries need into ones that the application could have written. */
final class FixtureFitter {
  /** What the data generator makes where a query allows any type. */
  private static final String ANY_TYPE = "RELATED_TO";

  /** An added node has fields of its own, and a chain of parents would never end. */
  private static final int DEEPEST_FILLED = 2;

  private final DataModel model;

  FixtureFitter(DataModel model) {
    this.model = model;
  }

  /**
   * Without the usual values, which the data generator is then free to pick, and with unique ids.
   */
  Graph bare(Graph graph) {
    List<Edit> edits = new ArrayList<>();
    for (Node node : graph.nodes()) {
      model
          .propertiesOf(node.labels())
          .forEach(
              (key, values) -> {
                if (values.usual(Fixtures.number(node.id())).equals(node.properties().get(key))) {
                  edits.add(new Edit.SetNodeProperty(node.id(), key, null));
                }
              });
    }
    Graph stripped = graph.with(edits);
    Graph.Builder constrained = Fixtures.builderOf(stripped);
    model.idKeys().forEach(constrained::unique);
    try {
      return constrained.build();
    } catch (IllegalArgumentException idsRepeat) {
      return stripped;
    }
  }

  /** Makes each change that leaves the graph {@code acceptable}. */
  Graph fit(Graph bare, Predicate<Graph> acceptable) {
    Graph graph = bare;
    for (Function<Graph, List<List<Edit>>> step :
        List.<Function<Graph, List<List<Edit>>>>of(
            this::labels,
            this::types,
            this::labels,
            each -> properties(each, 0),
            each -> properties(each, 1))) {
      List<List<Edit>> changes = step.apply(graph);
      Graph all = Fixtures.edited(graph, changes.stream().flatMap(List::stream).toList());
      if (changes.isEmpty() || (!all.equals(graph) && acceptable.test(all))) {
        graph = all;
        continue;
      }
      for (List<Edit> change : changes) {
        Graph next = Fixtures.edited(graph, change);
        graph = acceptable.test(next) ? next : graph;
      }
    }
    return graph;
  }

  /** The graph with a node at the end of each relationship that an entity has just one of. */
  Graph withSingleRelationships(Graph graph) {
    Graph filled = graph;
    for (int depth = 0; depth < DEEPEST_FILLED; depth++) {
      filled = filled.with(missingSingles(filled));
    }
    return filled.equals(graph) ? graph : fit(filled, any -> true);
  }

  private List<Edit> missingSingles(Graph graph) {
    List<Edit> edits = new ArrayList<>();
    int number = Fixtures.nextNumber(graph);
    for (Node node : graph.nodes()) {
      for (DataModel.Single single : model.singles()) {
        if (single.isFieldOf(node) && single.count(graph, node) == 0) {
          String id = "n" + number++;
          DataModel.Edge edge = single.edge();
          String label = single.incoming() ? edge.from() : edge.to();
          edits.add(new Edit.CreateNode(id, model.labelsWith(label), Map.of()));
          edits.add(
              single.incoming()
                  ? new Edit.CreateRelationship(id, edge.type(), node.id(), Map.of())
                  : new Edit.CreateRelationship(node.id(), edge.type(), id, Map.of()));
        }
      }
    }
    return edits;
  }

  private List<List<Edit>> labels(Graph graph) {
    List<List<Edit>> changes = new ArrayList<>();
    for (Node node : graph.nodes()) {
      (node.labels().isEmpty() ? guessLabel(graph, node).stream() : node.labels().stream())
          .flatMap(label -> model.labelsWith(label).stream())
          .filter(label -> !node.labels().contains(label))
          .forEach(label -> changes.add(List.of(new Edit.SetLabel(node.id(), label, true))));
    }
    return changes;
  }

  /**
   * The label that the application is known to have at this end of one of the node's relationships.
   */
  private Optional<String> guessLabel(Graph graph, Node node) {
    return graph.relationships().stream()
        .filter(each -> each.from().equals(node) || each.to().equals(node))
        .flatMap(
            each -> edgesLike(each).map(edge -> each.from().equals(node) ? edge.from() : edge.to()))
        .filter(label -> !label.isEmpty())
        .findFirst();
  }

  private Stream<DataModel.Edge> edgesLike(Relationship relationship) {
    BiPredicate<Node, String> fits =
        (node, label) ->
            label.isEmpty() || node.labels().isEmpty() || node.labels().contains(label);
    return model.edges().stream()
        .filter(
            edge ->
                List.of(edge.type(), ANY_TYPE).contains(relationship.type())
                    && fits.test(relationship.from(), edge.from())
                    && fits.test(relationship.to(), edge.to()));
  }

  private List<List<Edit>> types(Graph graph) {
    List<List<Edit>> changes = new ArrayList<>();
    for (Relationship each : graph.relationships()) {
      edgesLike(each)
          .filter(
              edge ->
                  each.type().equals(ANY_TYPE) && !edge.from().isEmpty() && !edge.to().isEmpty())
          .findFirst()
          .map(
              edge ->
                  new Edit.CreateRelationship(
                      each.from().id(), edge.type(), each.to().id(), each.properties()))
          .ifPresent(typed -> changes.add(List.of(new Edit.DeleteRelationship(each.id()), typed)));
    }
    return changes;
  }

  /** Tries the usual values for option 0. The next option is for where a query needs another. */
  private List<List<Edit>> properties(Graph graph, int option) {
    List<List<Edit>> changes = new ArrayList<>();
    for (Node node : graph.nodes()) {
      replacements(node.properties(), model.propertiesOf(node.labels()), node, option)
          .forEach(
              (key, value) ->
                  changes.add(List.of(new Edit.SetNodeProperty(node.id(), key, value))));
    }
    for (Relationship each : graph.relationships()) {
      replacements(each.properties(), model.propertiesOfType(each.type()), each.from(), option)
          .forEach(
              (key, value) ->
                  changes.add(List.of(new Edit.SetRelationshipProperty(each.id(), key, value))));
    }
    return changes;
  }

  private static Map<String, Object> replacements(
      Map<String, Object> present, Map<String, PropertyValues> known, Node owner, int option) {
    Map<String, Object> fitting = new TreeMap<>();
    known.forEach(
        (key, values) -> {
          if (option < values.options().size() && isUnfit(present.get(key), values)) {
            int number = Fixtures.number(owner.id());
            fitting.put(key, option > 0 ? values.options().get(option) : values.usual(number));
          }
        });
    return fitting;
  }

  private static boolean isUnfit(@Nullable Object value, PropertyValues values) {
    if (value == null) {
      return true;
    }
    return values.distinct()
        ? !CypherValues.typeOf(value).equals(CypherValues.typeOf(values.usual(0)))
        : !values.options().contains(value);
  }
}
