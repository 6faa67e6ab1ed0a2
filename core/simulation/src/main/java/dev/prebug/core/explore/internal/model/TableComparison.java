package dev.prebug.core.explore.internal.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.prebug.core.state.Column;
import dev.prebug.core.state.Row;
import dev.prebug.core.state.Table;
import dev.prebug.core.state.Tables;
import dev.prebug.support.NearestName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Which tables and columns count when two consumers are compared, and how their rows pair up. */
public final class TableComparison {
  private static final int DEEPEST_KEY = 4;

  private final Map<String, List<String>> keys;
  private final Map<String, List<String>> ignored = new HashMap<>();
  private final Map<String, Predicate<Row>> parityRows;

  public TableComparison(
      Map<String, List<String>> keys,
      Map<String, List<String>> ignored,
      Map<String, Predicate<Row>> parityRows) {
    this.keys = new LinkedHashMap<>(keys);
    ignored.forEach((table, columns) -> this.ignored.put(table, List.copyOf(columns)));
    this.parityRows = Map.copyOf(parityRows);
  }

  public Set<String> tables() {
    return keys.keySet();
  }

  /** Returns the key columns of a compared table. */
  public List<String> keyOf(String table) {
    return requireNonNull(keys.get(table));
  }

  /**
   * Drops the rows that the paths need not agree on, and the references to those rows.
   *
   * @param eitherSide whether a row also counts if only the actual one passes the test
   */
  public List<TableMismatch> forParity(
      List<TableMismatch> mismatches, ConsumerSnapshot expected, boolean eitherSide) {
    if (parityRows.isEmpty() || mismatches.isEmpty()) {
      return mismatches;
    }
    Set<String> exempt = new HashSet<>();
    expected
        .tables()
        .forEach(
            (table, compared) ->
                compared.rows().stream()
                    .filter(item -> !countsForParity(table, item.row()))
                    .forEach(item -> exempt.add(referenceTo(item.key()))));
    return mismatches.stream()
        .filter(
            each ->
                (eitherSide ? each.rows() : List.of(each.item().row()))
                    .stream().anyMatch(row -> countsForParity(each.table(), row)))
        .filter(each -> !exempt.contains(each.item().cell(each.column())))
        .toList();
  }

  private static String referenceTo(String key) {
    return "(" + key + ")";
  }

  public boolean countsForParity(String table, Row row) {
    return parityRows.getOrDefault(table, any -> true).test(row);
  }

  /** Returns the values that name a row, as far as its table has a natural key. */
  public List<String> keyValues(String table, Row row) {
    return keys.getOrDefault(table, List.of()).stream()
        .map(column -> row.values().getOrDefault(column, ""))
        .toList();
  }

  public String describe(String table, Row row) {
    return keys.containsKey(table)
        ? keys.get(table).stream()
            .map(column -> column + "=" + row.values().getOrDefault(column, ""))
            .collect(joining(", "))
        : row.id();
  }

  public ConsumerSnapshot read(Tables state) {
    Reader reader = new Reader(state);
    Map<String, ConsumerSnapshot.ComparedTable> byName = new LinkedHashMap<>();
    keys.keySet().forEach(table -> byName.put(table, reader.compared(table)));
    return new ConsumerSnapshot(byName);
  }

  public static Table table(Tables state, String name) {
    try {
      return state.table(name);
    } catch (IllegalArgumentException e) {
      throw new SetupException("The consumer has no table '" + name + "': " + e.getMessage());
    }
  }

  /** Generated ids differ between consumers, so a reference is read as its target's natural key. */
  private final class Reader {
    private final Tables state;
    private final Map<String, Table> tables = new HashMap<>();
    private final Map<String, Map<String, Row>> rowsById = new HashMap<>();
    private final Map<String, Map<String, Integer>> copyNumbers = new HashMap<>();
    private final Map<String, List<Column>> keyColumns = new HashMap<>();

    Reader(Tables state) {
      this.state = state;
    }

    ConsumerSnapshot.ComparedTable compared(String name) {
      Table table = tableNamed(name);
      List<Column> skipped = columns(table, ignored.getOrDefault(name, List.of()));
      List<Column> compared =
          table.columns().stream().filter(c -> !c.bookkeeping() && !skipped.contains(c)).toList();
      List<Column> key = keyOf(name);
      Map<String, String> references = new HashMap<>();
      compared.stream()
          .filter(column -> column.references() != null)
          .forEach(column -> references.put(column.name(), column.references()));
      List<ConsumerSnapshot.KeyedRow> rows = new ArrayList<>();
      for (Row row : table.rows()) {
        Map<String, String> cells = new HashMap<>();
        for (Column column : compared) {
          String value = value(row, column, 0);
          if (!value.isEmpty()) {
            cells.put(column.name(), value);
          }
        }
        rows.add(new ConsumerSnapshot.KeyedRow(label(row, key, 0), cells, row));
      }
      return new ConsumerSnapshot.ComparedTable(
          compared.stream().map(Column::name).toList(), rows, references);
    }

    private String value(Row row, Column column, int depth) {
      String value = row.get(column.name());
      String target = column.references();
      if (target == null || value.isEmpty()) {
        return value;
      }
      Row found = rowsById.computeIfAbsent(target, this::index).get(value);
      if (found == null) {
        return "(no such row)";
      }
      if (depth == DEEPEST_KEY) {
        return "...";
      }
      return referenceTo(label(found, keyOf(target), depth + 1))
          + (keys.containsKey(target) ? "" : copyNumber(target, found));
    }

    /** A lookup that fails each time fills a table with equal rows, which must not pass for one. */
    private String copyNumber(String table, Row row) {
      int number = copyNumbers.computeIfAbsent(table, this::numberCopies).getOrDefault(row.id(), 1);
      return number == 1 ? "" : ", copy " + number;
    }

    private Map<String, Integer> numberCopies(String table) {
      Map<String, Integer> counts = new HashMap<>();
      Map<String, Integer> numbers = new HashMap<>();
      for (Row row : tableNamed(table).rows()) {
        numbers.put(row.id(), counts.merge(label(row, keyOf(table), 0), 1, Integer::sum));
      }
      return numbers;
    }

    private String label(Row row, List<Column> key, int depth) {
      return key.stream()
          .filter(c -> key.size() == 1 || !row.get(c.name()).isEmpty())
          .map(c -> c.name() + "=" + value(row, c, depth))
          .collect(joining(", "));
    }

    private Map<String, Row> index(String table) {
      Map<String, Row> rows = new HashMap<>();
      if (keys.containsKey(table) || state.tableNames().contains(table)) {
        tableNamed(table).rows().forEach(row -> rows.put(row.id(), row));
      }
      return rows;
    }

    /** A table with no declared key is known by all its plain columns. */
    private List<Column> keyOf(String name) {
      Table table = tableNamed(name);
      return keyColumns.computeIfAbsent(
          name,
          unused ->
              keys.containsKey(name)
                  ? columns(table, keys.get(name))
                  : table.columns().stream()
                      .filter(c -> !c.bookkeeping() && c.references() == null)
                      .toList());
    }

    private Table tableNamed(String name) {
      return tables.computeIfAbsent(name, unused -> table(state, name));
    }

    private static List<Column> columns(Table table, List<String> names) {
      return names.stream().map(name -> column(table, name)).toList();
    }

    private static Column column(Table table, String name) {
      for (Column column : table.columns()) {
        if (column.name().equals(name)) {
          return column;
        }
      }
      List<String> names = table.columns().stream().map(Column::name).toList();
      throw new SetupException(
          table.name() + " has no column '" + name + "'. " + NearestName.suggest(name, names));
    }
  }
}
