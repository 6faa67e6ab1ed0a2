package dev.prebug.graph;

import java.util.Map;
import java.util.Set;

/**
 * A node of a {@link Graph}. Two nodes are equal only if they are the same node of the same graph.
 */
public interface Node {
  /** Returns the id, which is also what {@code elementId()} gives in a query. */
  String id();

  /** Returns the labels, sorted. */
  Set<String> labels();

  /** Returns the properties, sorted by key. Integers are {@code Long}, floats {@code Double}. */
  Map<String, Object> properties();
}
