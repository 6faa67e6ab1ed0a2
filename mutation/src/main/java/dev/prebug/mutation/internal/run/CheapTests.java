package dev.prebug.mutation.internal.run;

import dev.prebug.mutation.internal.run.Baseline.BaselineTest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Picks the tests that are tried first on a mutant, in the hope of a quick kill. */
final class CheapTests {
  /** A survivor runs them again, so they may cost only this part of its whole run. */
  private static final int PART = 8;

  private static final int GROWTH = 4;

  private CheapTests() {}

  /** Returns the cheapest of the affected tests, in ever larger batches. */
  static List<List<BaselineTest>> batchesOf(
      List<BaselineTest> affected, List<BaselineTest> wholeRun) {
    long budget = wholeRun.stream().mapToLong(test -> test.record().cost()).sum() / PART;
    List<BaselineTest> cheapest = new ArrayList<>(affected);
    cheapest.sort(Comparator.comparingLong(test -> test.record().cost()));
    int count = 0;
    while (count < cheapest.size() && cheapest.get(count).record().cost() <= budget) {
      budget -= cheapest.get(count++).record().cost();
    }
    List<List<BaselineTest>> batches = new ArrayList<>();
    for (int from = 0, end = 1; from < count; from = end, end *= GROWTH) {
      batches.add(cheapest.subList(from, Math.min(end, count)));
    }
    return batches;
  }
}
