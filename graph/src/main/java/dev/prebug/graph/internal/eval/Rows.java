package dev.prebug.graph.internal.eval;

import java.util.List;

/** A source of rows. */
@FunctionalInterface
interface Rows {
  /** Returns false if the sink asked to stop. */
  boolean feed(Sink sink);

  static Rows of(List<Object[]> rows) {
    return sink -> {
      for (Object[] row : rows) {
        if (!sink.accept(row)) {
          return false;
        }
      }
      return true;
    };
  }
}
