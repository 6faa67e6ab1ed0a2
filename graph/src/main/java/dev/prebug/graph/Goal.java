package dev.prebug.graph;

/** What counts as satisfying a query. */
public enum Goal {
  /** The query returns at least one row. */
  RETURNS_A_ROW,

  /**
   * At least one row reaches each aggregation. This is the useful goal for {@code RETURN count(n)},
   * which has a row whatever the data. For a query that does not aggregate it is the same as {@link
   * #RETURNS_A_ROW}.
   */
  ROWS_REACH_AGGREGATION
}
