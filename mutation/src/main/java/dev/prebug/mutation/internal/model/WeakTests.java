package dev.prebug.mutation.internal.model;

import dev.prebug.mutation.Verdict;
import dev.prebug.mutation.WeakTest;
import dev.prebug.mutation.internal.model.MutantResult.Kill;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The tests that run mutated code and kill no mutant by checking a value.
 *
 * @param known those that were tried on every mutant that they run
 * @param undecided how many more were not, because another test had killed it first
 */
public record WeakTests(List<WeakTest> known, int undecided) {
  private static final Pattern NO_VALUE = Pattern.compile("null|undefined|\\{ return null; }");

  private static final Pattern RETURNS_VALUE = Pattern.compile("\\breturn\\b\\s*[^\\s;}]");

  /** A script's function that has lost its {@code return} gives {@code undefined}. */
  private static boolean leavesNoValue(SourceChange change) {
    return NO_VALUE.matcher(change.replacement()).matches()
        || (change.replacement().equals("{}")
            && RETURNS_VALUE
                .matcher(change.unit().text())
                .region(change.start(), change.end())
                .find());
  }

  /** A part of a run says nothing, since a test may kill what was left out. */
  public static WeakTests of(RunResult run) {
    if (!run.scope().selection().isEmpty() || run.scope().shard().of() > 1) {
      return new WeakTests(List.of(), 0);
    }
    Map<String, Integer> kills = new TreeMap<>();
    Set<String> checking = new HashSet<>();
    Set<String> untried = new HashSet<>();
    for (MutantResult result : run.results()) {
      result.coveredBy().forEach(test -> kills.putIfAbsent(test, 0));
      Set<String> others = new HashSet<>(result.coveredBy());
      for (Kill kill : result.kills()) {
        kills.computeIfPresent(kill.test(), (test, count) -> count + 1);
        others.remove(kill.test());
        if (kill.byAssertion() && !leavesNoValue(result.change())) {
          checking.add(kill.test());
        }
      }
      if (result.verdict() == Verdict.KILLED && !result.hasAllKills()) {
        untried.addAll(others);
      }
    }
    kills.keySet().removeAll(checking);
    untried.retainAll(kills.keySet());
    kills.keySet().removeAll(untried);
    return new WeakTests(
        kills.entrySet().stream()
            .map(each -> new WeakTest(each.getKey(), each.getValue()))
            .toList(),
        untried.size());
  }
}
