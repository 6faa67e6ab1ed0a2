package dev.prebug.core.state;

import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param name its name
 * @param bookkeeping whether the consumer fills it by itself, like a generated id or a time stamp,
 *     so that two runs may differ in it without disagreeing
 * @param references the table whose {@link Row#id} its values are, or null
 */
public record Column(String name, boolean bookkeeping, @Nullable String references) {
  /** Returns a column of ordinary data. */
  public static Column of(String name) {
    return new Column(name, false, null);
  }
}
