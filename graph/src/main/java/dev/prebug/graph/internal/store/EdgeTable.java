package dev.prebug.graph.internal.store;

import java.util.List;

/** The relationships of one type as plain arrays, for passes over all of them. */
public final class EdgeTable {
  public final String type;
  public final StoredRelationship[] relationships;
  public final int[] from;
  public final int[] to;

  EdgeTable(String type, List<StoredRelationship> ofType) {
    this.type = type;
    relationships = ofType.toArray(StoredRelationship[]::new);
    from = ofType.stream().mapToInt(each -> each.from().index).toArray();
    to = ofType.stream().mapToInt(each -> each.to().index).toArray();
  }
}
