package dev.prebug.core.scenario;

import dev.prebug.core.journal.Origin;
import org.jspecify.annotations.Nullable;

/**
 * One expected value beside what the consumer held.
 *
 * @param subject the row
 * @param column the column, or a path through references such as {@code manager.name}
 * @param expected the expected value, or null if the row should not exist
 * @param actual the value, or null if there was not exactly one such row
 * @param passed whether they agree
 * @param note what else helps to understand a failure, such as the nearest row; may be empty
 * @param origin the consumer's line that last changed the cell during the scenario, if known
 */
public record Check(
    Subject subject,
    String column,
    @Nullable String expected,
    @Nullable String actual,
    boolean passed,
    String note,
    @Nullable Origin origin) {
  @Override
  public String toString() {
    if (actual == null) {
      return subject + ": " + note;
    }
    if (expected == null) {
      return subject + " exists, but should not";
    }
    return column
        + " of "
        + subject
        + " is "
        + show(actual)
        + (passed ? "" : ", but should be " + show(expected))
        + (origin == null ? "" : " (written at " + origin + ")");
  }

  private static String show(String value) {
    return value.isEmpty() ? "empty" : "'" + value + "'";
  }
}
