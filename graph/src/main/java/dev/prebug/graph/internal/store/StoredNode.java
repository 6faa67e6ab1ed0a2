package dev.prebug.graph.internal.store;

import dev.prebug.graph.Node;
import dev.prebug.graph.internal.ast.PatternLink.Direction;
import dev.prebug.graph.internal.value.CypherText;
import dev.prebug.graph.internal.value.ValueSecrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A node, with the relationships that touch it. */
public final class StoredNode extends StoredEntity implements Node {
  LabelSet labels;
  final List<StoredRelationship> outgoing = new ArrayList<>();
  final List<StoredRelationship> incoming = new ArrayList<>();

  StoredNode(String id, LabelSet labels) {
    super(id);
    this.labels = labels;
  }

  @Override
  public Set<String> labels() {
    return labels.set;
  }

  public boolean has(String label) {
    return labels.contains(label);
  }

  /** The relationships in a direction; a loop comes once. The caller must not change the list. */
  public List<StoredRelationship> relationships(Direction direction) {
    if (direction != Direction.EITHER) {
      return direction == Direction.RIGHT ? outgoing : incoming;
    }
    List<StoredRelationship> all = new ArrayList<>(outgoing);
    for (StoredRelationship relationship : incoming) {
      if (relationship.from() != this) {
        all.add(relationship);
      }
    }
    return all;
  }

  /** About the size of {@link #relationships}, without making the list. */
  public int degree(Direction direction) {
    return (direction == Direction.LEFT ? 0 : outgoing.size())
        + (direction == Direction.RIGHT ? 0 : incoming.size());
  }

  /** The relationships that lead to the other node, found from whichever end has fewer. */
  public List<StoredRelationship> relationshipsTo(StoredNode other, Direction direction) {
    boolean fromHere = degree(direction) <= other.degree(direction.reversed());
    List<StoredRelationship> found = List.of();
    for (StoredRelationship each :
        fromHere ? relationships(direction) : other.relationships(direction.reversed())) {
      if (fromHere ? each.other(this) == other : each.other(other) == this) {
        found = found.isEmpty() ? new ArrayList<>() : found;
        found.add(each);
      }
    }
    return found;
  }

  @Override
  public String toString() {
    return ValueSecrets.mask(CypherText.describe(this), "", this);
  }
}
