package dev.prebug.graph.internal.relax;

import dev.prebug.graph.internal.store.Store;
import java.util.List;

/**
 * What a question found in a store.
 *
 * @param decided false if the budget ran out before it was known whether there is a row
 * @param isCertain whether Neo4j must agree on there being a row, even if the value is a bound
 * @param doubts why the distance is not exact
 * @param steps the work of both passes
 */
public record Answer(
    Question question,
    Store store,
    boolean hasRow,
    boolean decided,
    boolean isCertain,
    Candidate candidate,
    List<String> doubts,
    long steps) {
  /** Zero only on the exact pass's word. */
  public double value() {
    return hasRow ? 0 : Math.max(Double.MIN_NORMAL, candidate.value());
  }

  public double tieBreak() {
    return hasRow ? 0 : Math.max(Double.MIN_NORMAL, candidate.mean());
  }
}
