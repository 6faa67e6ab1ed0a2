package dev.prebug.stubs.store.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The lookups that found nothing. A lookup is a query that asks for a value in some field. Looking
 * before inserting is ordinary, so an insert takes away the misses that it would have answered.
 */
public final class Misses {
  /** Beyond this many different queries for one value, further ones only add to a count. */
  private static final int MOST_PER_VALUE = 64;

  private final Database db;
  private final Set<Miss> open = new LinkedHashSet<>();
  private final Map<FieldPath, Map<String, List<Miss>>> waiting = new HashMap<>();

  Misses(Database db) {
    this.db = db;
  }

  /** Notes that a selection was empty. Equal origins and queries are counted together. */
  public void record(Selection selection, Object origin) {
    var lookups = new ArrayList<Equality>(1);
    if (!collect(selection.match, lookups)) {
      return;
    }
    List<Miss> same = bucket(lookups.get(0).path, lookups.get(0).keys.iterator().next());
    String query = same.isEmpty() ? "" : selection.encoded();
    for (Miss earlier : same) {
      if (earlier.origin().equals(origin)
          && earlier.selection.table().equals(selection.table())
          && (same.size() >= MOST_PER_VALUE || earlier.query().equals(query))) {
        earlier.count++;
        return;
      }
    }
    var miss = new Miss(selection, origin);
    open.add(miss);
    for (Equality lookup : lookups) {
      lookup.keys.forEach(key -> bucket(lookup.path, key).add(miss));
    }
  }

  /** Returns the misses that no insert has answered, oldest first. */
  public List<Miss> open() {
    return List.copyOf(open);
  }

  void inserted(Row row) {
    waiting.forEach(
        (path, byKey) -> {
          if (!byKey.isEmpty() && path.startsAt(row)) {
            byKey.computeIfPresent(
                Values.key(path.column(), path.read(db, row)),
                (key, misses) -> unanswered(misses, row));
          }
        });
  }

  private @Nullable List<Miss> unanswered(List<Miss> misses, Row row) {
    misses.removeIf(
        miss -> !open.contains(miss) || (miss.selection.matches(row) && open.remove(miss)));
    return misses.isEmpty() ? null : misses;
  }

  private List<Miss> bucket(FieldPath path, String key) {
    List<Miss> misses =
        waiting
            .computeIfAbsent(path, unused -> new HashMap<>())
            .computeIfAbsent(key, unused -> new ArrayList<>(1));
    misses.retainAll(open);
    return misses;
  }

  /** Finds equalities of which any matching row must meet one. False if there are none. */
  private static boolean collect(Match match, List<Equality> lookups) {
    if (match instanceof Equality equality) {
      return equality.isLookup() && lookups.add(equality);
    }
    if (match instanceof Match.Any any) {
      var each = new ArrayList<Equality>();
      return any.alternatives().stream().allMatch(alternative -> collect(alternative, each))
          && lookups.addAll(each);
    }
    return match instanceof Match.All all
        && all.clauses().stream().anyMatch(clause -> collect(clause, lookups));
  }
}
