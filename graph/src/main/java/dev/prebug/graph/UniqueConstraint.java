package dev.prebug.graph;

import static java.util.Objects.requireNonNull;

import java.util.List;

/**
 * No two nodes with the label may agree in all of the keys.
 *
 * @param label the label of the nodes
 * @param keys one or more property keys
 */
public record UniqueConstraint(String label, List<String> keys) {
  /** Checks that there is a key. */
  public UniqueConstraint {
    requireNonNull(label, "label");
    keys = List.copyOf(keys);
    if (keys.isEmpty()) {
      throw new IllegalArgumentException("A uniqueness constraint on " + label + " needs a key");
    }
  }
}
