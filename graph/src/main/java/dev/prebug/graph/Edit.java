package dev.prebug.graph;

import dev.prebug.graph.internal.value.CypherText;
import dev.prebug.graph.internal.value.ValueSecrets;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One change to a graph. Nodes and relationships are named by their ids. */
public sealed interface Edit {
  /**
   * Creates a node.
   *
   * @param id the id by which later edits name it
   * @param labels its labels
   * @param properties its properties
   */
  record CreateNode(String id, Set<String> labels, Map<String, Object> properties) implements Edit {
    @Override
    public String toString() {
      return ValueSecrets.mask(
          "create (" + CypherText.filler(id, labels, properties) + ")", "", properties);
    }
  }

  /**
   * Creates a relationship.
   *
   * @param fromId the node at which it starts
   * @param type its type
   * @param toId the node at which it ends
   * @param properties its properties
   */
  record CreateRelationship(String fromId, String type, String toId, Map<String, Object> properties)
      implements Edit {
    @Override
    public String toString() {
      return ValueSecrets.mask(
          "create " + CypherText.link(fromId, type, properties, toId), "", properties);
    }
  }

  /**
   * Adds or removes a label.
   *
   * @param id the node
   * @param label the label
   * @param present whether the node has it afterwards
   */
  record SetLabel(String id, String label, boolean present) implements Edit {
    @Override
    public String toString() {
      return (present ? "set " : "remove ") + id + ":" + CypherText.name(label);
    }
  }

  /**
   * Sets or removes a property of a node.
   *
   * @param id the node
   * @param key the key
   * @param value the new value, or null to remove it
   */
  record SetNodeProperty(String id, String key, @Nullable Object value) implements Edit {
    @Override
    public String toString() {
      return ValueSecrets.mask(CypherText.assignment(id, key, value), key, value);
    }
  }

  /**
   * Sets or removes a property of a relationship.
   *
   * @param id the relationship
   * @param key the key
   * @param value the new value, or null to remove it
   */
  record SetRelationshipProperty(String id, String key, @Nullable Object value) implements Edit {
    @Override
    public String toString() {
      return ValueSecrets.mask(CypherText.assignment(id, key, value), key, value);
    }
  }

  /**
   * Deletes a relationship.
   *
   * @param id the relationship
   */
  record DeleteRelationship(String id) implements Edit {
    @Override
    public String toString() {
      return "delete the relationship " + id;
    }
  }

  /**
   * Deletes a node with its relationships.
   *
   * @param id the node
   */
  record DeleteNode(String id) implements Edit {
    @Override
    public String toString() {
      return "delete the node " + id;
    }
  }
}
