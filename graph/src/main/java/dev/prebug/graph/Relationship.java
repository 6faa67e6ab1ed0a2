package dev.prebug.graph;

import java.util.Map;

/** A relationship of a {@link Graph}. */
public interface Relationship {
  /** Returns the id, which is also what {@code elementId()} gives in a query. */
  String id();

  /** Returns the node at which the relationship starts. */
  Node from();

  /** Returns the type. */
  String type();

  /** Returns the node at which the relationship ends. */
  Node to();

  /** Returns the properties, sorted by key. */
  Map<String, Object> properties();
}
