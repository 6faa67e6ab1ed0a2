package dev.prebug.core.explore.internal.model;

import dev.prebug.core.state.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The compared tables of a consumer, in a form that does not depend on its generated ids. */
public record ConsumerSnapshot(Map<String, ComparedTable> tables) {
  /** A table, with the target of each column that is a reference. */
  public record ComparedTable(
      List<String> columns, List<KeyedRow> rows, Map<String, String> references) {}

  /** A row under its natural key, with its filled cells. */
  public record KeyedRow(String key, Map<String, String> cells, Row row) {
    private static final Pattern REFERENCE =
        Pattern.compile(
            "(?s)\\((?:\\w+=((?:(?!, \\w+=).)*)|(?:.*, )?(?:u_)?name=(.*?)(?:, \\w+=.*)?)\\)");

    public String cell(String column) {
      return cells.getOrDefault(column, "");
    }

    /** Returns a cell, and for a reference the key or name of its target. */
    public String plain(String column) {
      String cell = cells.getOrDefault(column, row.values().getOrDefault(column, ""));
      if (cell.equals(row.values().get(column))) {
        return cell;
      }
      Matcher target = REFERENCE.matcher(cell);
      return target.matches() ? Objects.requireNonNullElse(target.group(1), target.group(2)) : cell;
    }

    /** Returns the column that says whether the row is in use, if it has one. */
    public Optional<String> activeColumn() {
      return Stream.of("active", "u_active", "isActive").filter(cells::containsKey).findFirst();
    }

    public boolean isActiveColumn(String column) {
      return activeColumn().equals(Optional.of(column));
    }

    public boolean isInactive() {
      return activeColumn().filter(column -> cell(column).equals("false")).isPresent();
    }
  }

  /** Returns how another snapshot departs from this one. */
  public List<TableMismatch> mismatchesIn(ConsumerSnapshot actual) {
    return mismatchesIn(actual, UnaryOperator.identity());
  }

  /**
   * The same, for snapshots that spell some values differently.
   *
   * @param normal maps two texts that mean the same to one
   */
  public List<TableMismatch> mismatchesIn(ConsumerSnapshot actual, UnaryOperator<String> normal) {
    List<TableMismatch> found = new ArrayList<>();
    tables.forEach(
        (table, expected) -> {
          ComparedTable other =
              actual.tables.getOrDefault(table, new ComparedTable(List.of(), List.of(), Map.of()));
          Set<String> columns = new LinkedHashSet<>(expected.columns());
          columns.addAll(other.columns());
          Map<String, List<KeyedRow>> unpaired = byKey(other, normal);
          byKey(expected, normal)
              .forEach(
                  (key, rows) ->
                      pair(rows, unpaired.remove(key), normal)
                          .forEach(pair -> compare(table, columns, pair, normal, found)));
          unpaired.values().stream()
              .flatMap(List::stream)
              .forEach(extra -> found.add(TableMismatch.ofRow(table, null, extra)));
        });
    return found;
  }

  private record Pair(@Nullable KeyedRow expected, @Nullable KeyedRow actual) {}

  /** Rows that share a key pair up with their equals first, so that only the odd ones show. */
  private static List<Pair> pair(
      List<KeyedRow> expected, @Nullable List<KeyedRow> actual, UnaryOperator<String> normal) {
    List<KeyedRow> left = expected;
    List<KeyedRow> right = actual == null ? List.of() : actual;
    if (left.size() > 1 || right.size() > 1) {
      List<KeyedRow> onlyLeft = without(left, right, normal);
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

  private static List<KeyedRow> without(
      List<KeyedRow> rows, List<KeyedRow> equals, UnaryOperator<String> normal) {
    Map<String, Integer> counts = new HashMap<>();
    equals.forEach(item -> counts.merge(content(item, normal), 1, Integer::sum));
    List<KeyedRow> rest = new ArrayList<>();
    for (KeyedRow item : rows) {
      if (counts.merge(content(item, normal), -1, Integer::sum) < 0) {
        rest.add(item);
      }
    }
    rest.sort(Comparator.comparing(item -> content(item, normal)));
    return rest;
  }

  private static String content(KeyedRow item, UnaryOperator<String> normal) {
    return normal.apply(new TreeMap<>(item.cells()).toString());
  }

  private static void compare(
      String table,
      Set<String> columns,
      Pair pair,
      UnaryOperator<String> normal,
      List<TableMismatch> found) {
    KeyedRow expected = pair.expected();
    KeyedRow actual = pair.actual();
    if (expected == null || actual == null) {
      found.add(TableMismatch.ofRow(table, expected, actual));
    } else if (!expected.cells().equals(actual.cells())) {
      for (String column : columns) {
        String right = expected.cell(column);
        String got = actual.cell(column);
        if (!right.equals(got) && !normal.apply(right).equals(normal.apply(got))) {
          found.add(TableMismatch.ofCell(table, column, expected, actual));
        }
      }
    }
  }

  private static Map<String, List<KeyedRow>> byKey(
      ComparedTable table, UnaryOperator<String> normal) {
    Map<String, List<KeyedRow>> rows = new LinkedHashMap<>();
    for (KeyedRow item : table.rows()) {
      rows.computeIfAbsent(normal.apply(item.key()), key -> new ArrayList<>(1)).add(item);
    }
    return rows;
  }
}
