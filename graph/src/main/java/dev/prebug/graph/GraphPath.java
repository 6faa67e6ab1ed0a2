package dev.prebug.graph;

import java.util.List;

/**
 * A path in the result of a query.
 *
 * @param nodes the nodes in order, one more than the relationships
 * @param relationships the relationships between them
 */
public record GraphPath(List<Node> nodes, List<Relationship> relationships) {
  /** Copies the lists. */
  public GraphPath {
    nodes = List.copyOf(nodes);
    relationships = List.copyOf(relationships);
  }
}
