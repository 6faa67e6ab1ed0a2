package dev.prebug.stubs.store.internal;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A join or a related-list condition: counts the rows of another table that point at a row. */
record RelatedRows(
    Database db,
    Condition.Related source,
    FieldPath local,
    Table other,
    FieldPath foreign,
    Match inner)
    implements Match {

  @Override
  public boolean test(Row row) {
    String value = local.read(db, row);
    int count = 0;
    if (value != null) {
      for (Rows.Entry entry : foreign.withKeys(db, List.of(Values.key(foreign.column(), value)))) {
        if (counts(entry.row) && ++count > source.count()) {
          break;
        }
      }
    }
    return accepts(count);
  }

  @Override
  public @Nullable Collection<Rows.Entry> candidates() {
    Collection<Rows.Entry> related = accepts(0) ? null : inner.candidates();
    if (related == null) {
      return null;
    }
    var keys = new HashSet<String>();
    for (Rows.Entry entry : related) {
      String value = foreign.read(db, entry.row);
      if (value != null) {
        keys.add(Values.key(local.column(), value));
      }
    }
    return local.withKeys(db, keys);
  }

  private boolean counts(Row row) {
    return row.table().isA(other.name()) && inner.test(row);
  }

  private boolean accepts(int count) {
    return source.countOperator().accepts(Integer.compare(count, source.count()));
  }

  @Override
  public String explain(Row row) {
    return "not " + source.encoded();
  }
}
