package dev.prebug.graph.internal.store;

import dev.prebug.graph.Relationship;
import dev.prebug.graph.internal.value.CypherText;
import dev.prebug.graph.internal.value.ValueSecrets;

/** A relationship between two stored nodes. */
public final class StoredRelationship extends StoredEntity implements Relationship {
  private final StoredNode from;
  private final StoredNode to;
  String type;

  StoredRelationship(String id, StoredNode from, String type, StoredNode to) {
    super(id);
    this.from = from;
    this.type = type;
    this.to = to;
  }

  @Override
  public StoredNode from() {
    return from;
  }

  @Override
  public String type() {
    return type;
  }

  @Override
  public StoredNode to() {
    return to;
  }

  public StoredNode other(StoredNode end) {
    return end == from ? to : from;
  }

  @Override
  public String toString() {
    return ValueSecrets.mask(CypherText.link(from.id(), type(), properties(), to.id()), "", this);
  }
}
