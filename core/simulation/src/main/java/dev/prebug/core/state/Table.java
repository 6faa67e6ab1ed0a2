package dev.prebug.core.state;

import java.util.List;
import java.util.Optional;

/**
 * A table at one moment.
 *
 * @param name its name
 * @param columns its columns, in order
 * @param rows its rows, in a stable order
 */
public record Table(String name, List<Column> columns, List<Row> rows) {
  /** Copies the lists. */
  public Table {
    columns = List.copyOf(columns);
    rows = List.copyOf(rows);
  }

  /** Returns the first row with exactly this value. */
  public Optional<Row> find(String column, String value) {
    return rows.stream().filter(row -> row.get(column).equals(value)).findFirst();
  }
}
