package dev.prebug.graph.internal.relax;

import java.util.Arrays;

/** Indexes in the order of their keys, sorted only as far as anyone looks, which is seldom far. */
final class Ranking {
  private final double[] keys;
  private final int[] order;
  private int sorted;

  /**
   * The sorted ones are at the end of {@code order}, least last; the others form a heap before
   * them.
   */
  Ranking(double[] keys) {
    this.keys = keys;
    order = new int[keys.length];
    Arrays.setAll(order, index -> index);
    for (int i = order.length / 2 - 1; i >= 0; i--) {
      sink(i, order.length);
    }
  }

  int size() {
    return order.length;
  }

  int get(int rank) {
    while (sorted <= rank) {
      int end = order.length - ++sorted;
      int least = order[0];
      order[0] = order[end];
      order[end] = least;
      sink(0, end);
    }
    return order[order.length - 1 - rank];
  }

  private void sink(int start, int end) {
    int item = order[start];
    int place = start;
    for (int child = 2 * place + 1; child < end; child = 2 * place + 1) {
      int less = child + 1 < end && before(order[child + 1], order[child]) ? child + 1 : child;
      if (!before(order[less], item)) {
        break;
      }
      order[place] = order[less];
      place = less;
    }
    order[place] = item;
  }

  private boolean before(int a, int b) {
    return keys[a] < keys[b] || (keys[a] == keys[b] && a < b);
  }
}
