package dev.prebug.core.scenario;

/**
 * The row that a step is about.
 *
 * @param table the consumer's table
 * @param column the column that tells the row from the others
 * @param value its value there
 */
public record Subject(String table, String column, String value) {
  @Override
  public String toString() {
    return table + " with " + column + " '" + value + "'";
  }
}
