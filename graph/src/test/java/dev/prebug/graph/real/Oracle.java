package dev.prebug.graph.real;

import dev.prebug.graph.CypherDuration;
import dev.prebug.graph.Graph;
import dev.prebug.graph.Node;
import dev.prebug.graph.Relationship;
import java.lang.reflect.Array;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.neo4j.graphdb.QueryExecutionException;
import org.neo4j.graphdb.Result;

/** Asks the real Neo4j about a graph, inside a transaction that is never committed. */
final class Oracle {
  private Oracle() {}

  /** The number of rows, or nothing if Neo4j refuses the query. */
  static Optional<Long> countRows(Graph graph, String query, Map<String, Object> parameters) {
    try (org.neo4j.graphdb.Transaction transaction = RealNeo4j.embedded().beginTx()) {
      Map<String, org.neo4j.graphdb.Node> nodes = new HashMap<>();
      for (Node node : graph.nodes()) {
        org.neo4j.graphdb.Node real =
            transaction.createNode(
                node.labels().stream()
                    .map(org.neo4j.graphdb.Label::label)
                    .toArray(org.neo4j.graphdb.Label[]::new));
        node.properties().forEach((key, value) -> real.setProperty(key, stored(value)));
        nodes.put(node.id(), real);
      }
      for (Relationship each : graph.relationships()) {
        org.neo4j.graphdb.Relationship real =
            nodes
                .get(each.from().id())
                .createRelationshipTo(
                    nodes.get(each.to().id()),
                    org.neo4j.graphdb.RelationshipType.withName(each.type()));
        each.properties().forEach((key, value) -> real.setProperty(key, stored(value)));
      }
      try (Result result = transaction.execute(query, parameters)) {
        return Optional.of(result.stream().count());
      }
    } catch (QueryExecutionException refused) {
      return Optional.empty();
    }
  }

  private static Object stored(Object value) {
    if (value instanceof CypherDuration span) {
      return org.neo4j.values.storable.DurationValue.duration(
          span.months(), span.days(), span.seconds(), span.nanos());
    }
    if (!(value instanceof List<?> list)) {
      return value;
    }
    return list.stream()
        .map(Oracle::stored)
        .toArray(
            size ->
                (Object[])
                    Array.newInstance(
                        size == 0 ? String.class : stored(list.get(0)).getClass(), size));
  }
}
