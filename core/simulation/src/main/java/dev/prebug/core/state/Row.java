package dev.prebug.core.state;

import java.util.Map;

/**
 * One row as text. Null and empty are both the empty string, and a boolean is {@code true} or
 * {@code false}.
 *
 * @param id what tells this row from the others in its table, for as long as it lives
 * @param values the value of every column of the table; the map is not copied and must not change
 */
public record Row(String id, Map<String, String> values) {
  /**
   * Returns the value of a column.
   *
   * @throws IllegalArgumentException if there is no such column
   */
  public String get(String column) {
    String value = values.get(column);
    if (value == null) {
      throw new IllegalArgumentException(
          "There is no column '" + column + "'. The columns are " + values.keySet());
    }
    return value;
  }
}
