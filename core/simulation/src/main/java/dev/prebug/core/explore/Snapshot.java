package dev.prebug.core.explore;

import dev.prebug.core.state.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The compared tables of a consumer, in a form that does not depend on its generated ids. */
record Snapshot(Map<String, Sheet> sheets) {
  record Sheet(List<String> columns, List<Item> items) {}

  /** A row under its natural key, with its filled cells. */
  record Item(String key, Map<String, String> cells, Row row) {
    String cell(String column) {
      return cells.getOrDefault(column, "");
    }
  }

  /**
   * Returns how another snapshot departs from this one.
   *
   * @param normal maps two texts that mean the same to one
   */
  List<Mismatch> mismatchesIn(Snapshot actual, UnaryOperator<String> normal) {
    List<Mismatch> found = new ArrayList<>();
    sheets.forEach(
        (table, expected) -> {
          Sheet other = actual.sheets.getOrDefault(table, new Sheet(List.of(), List.of()));
          Set<String> columns = new LinkedHashSet<>(expected.columns());
          columns.addAll(other.columns());
          Map<String, List<Item>> unpaired = byKey(other, normal);
          byKey(expected, normal)
              .forEach(
                  (key, items) ->
                      pair(items, unpaired.remove(key), normal)
                          .forEach(pair -> compare(table, columns, pair, normal, found)));
          unpaired.values().stream()
              .flatMap(List::stream)
              .forEach(extra -> found.add(Mismatch.ofRow(table, null, extra)));
        });
    return found;
  }

  private record Pair(@Nullable Item expected, @Nullable Item actual) {}

  /** Rows that share a key pair up with their equals first, so that only the odd ones show. */
  private static List<Pair> pair(
      List<Item> expected, @Nullable List<Item> actual, UnaryOperator<String> normal) {
    List<Item> left = expected;
    List<Item> right = actual == null ? List.of() : actual;
    if (left.size() > 1 || right.size() > 1) {
      List<Item> onlyLeft = without(left, right, normal);
      right = without(right, left, normal);
      left = onlyLeft;
    }
    List<Pair> pairs = new ArrayList<>();
    for (int i = 0; i < Math.max(left.size(), right.size()); i++) {
      pairs.add(
          new Pair(i < left.size() ? left.get(i) : null, i < right.size() ? right.get(i) : null));
    }
    return pairs;
  }

  private static List<Item> without(
      List<Item> items, List<Item> equals, UnaryOperator<String> normal) {
    Map<String, Integer> counts = new HashMap<>();
    equals.forEach(item -> counts.merge(content(item, normal), 1, Integer::sum));
    List<Item> rest = new ArrayList<>();
    for (Item item : items) {
      if (counts.merge(content(item, normal), -1, Integer::sum) < 0) {
        rest.add(item);
      }
    }
    rest.sort(Comparator.comparing(item -> content(item, normal)));
    return rest;
  }

  private static String content(Item item, UnaryOperator<String> normal) {
    return normal.apply(new TreeMap<>(item.cells()).toString());
  }

  private static void compare(
      String table,
      Set<String> columns,
      Pair pair,
      UnaryOperator<String> normal,
      List<Mismatch> found) {
    Item expected = pair.expected();
    Item actual = pair.actual();
    if (expected == null || actual == null) {
      found.add(Mismatch.ofRow(table, expected, actual));
    } else if (!expected.cells().equals(actual.cells())) {
      for (String column : columns) {
        String right = expected.cell(column);
        String got = actual.cell(column);
        if (!right.equals(got) && !normal.apply(right).equals(normal.apply(got))) {
          found.add(Mismatch.ofCell(table, column, expected, actual));
        }
      }
    }
  }

  private static Map<String, List<Item>> byKey(Sheet sheet, UnaryOperator<String> normal) {
    Map<String, List<Item>> items = new LinkedHashMap<>();
    for (Item item : sheet.items()) {
      items.computeIfAbsent(normal.apply(item.key()), key -> new ArrayList<>(1)).add(item);
    }
    return items;
  }
}
