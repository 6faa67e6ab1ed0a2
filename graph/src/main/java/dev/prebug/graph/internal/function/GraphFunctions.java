package dev.prebug.graph.internal.function;

import dev.prebug.graph.GraphPath;
import dev.prebug.graph.Node;
import dev.prebug.graph.Relationship;
import dev.prebug.graph.internal.store.Entity;
import dev.prebug.graph.internal.store.StoredNode;
import dev.prebug.graph.internal.store.StoredRelationship;
import dev.prebug.graph.internal.value.Comparisons;
import dev.prebug.graph.internal.value.UnorderedList;
import dev.prebug.graph.internal.value.Values;
import java.util.ArrayList;
import java.util.List;

/** Functions on nodes, relationships and paths. */
final class GraphFunctions {
  private GraphFunctions() {}

  static void addTo(Functions table) {
    table.strict("id", 1, in -> Comparisons.number(Values.as(Entity.class, in.get(0))));
    table.strict("elementid", 1, in -> Values.as(Entity.class, in.get(0)).id());
    table.strict(
        "labels",
        1,
        in -> UnorderedList.of(List.copyOf(Values.as(Node.class, in.get(0)).labels())));
    table.strict("type", 1, in -> Values.as(Relationship.class, in.get(0)).type());
    table.strict("startnode", 1, in -> Values.as(Relationship.class, in.get(0)).from());
    table.strict("endnode", 1, in -> Values.as(Relationship.class, in.get(0)).to());
    table.strict("nodes", 1, in -> Values.as(GraphPath.class, in.get(0)).nodes());
    table.strict("relationships", 1, in -> Values.as(GraphPath.class, in.get(0)).relationships());
    table.strict(
        "length", 1, in -> (long) Values.as(GraphPath.class, in.get(0)).relationships().size());
    table.strict("(path)", 1, Functions.MANY, GraphFunctions::path);
  }

  /** Builds a named path from its first node and what each link matched. */
  private static GraphPath path(Arguments in) {
    StoredNode at = Values.as(StoredNode.class, in.get(0));
    List<Node> nodes = new ArrayList<>(List.of(at));
    List<Relationship> relationships = new ArrayList<>();
    for (Object link : in.values().subList(1, in.size())) {
      for (Object each : Values.elements(link)) {
        StoredRelationship relationship = Values.as(StoredRelationship.class, each);
        at = relationship.other(at);
        nodes.add(at);
        relationships.add(relationship);
      }
    }
    return new GraphPath(nodes, relationships);
  }
}
