package dev.prebug.core.assertions;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Picks what a failed assertion most likely meant. */
final class Closest {
  // Bodies and log lines can be huge, and their start tells them apart well enough.
  private static final int COMPARED_LENGTH = 500;

  private Closest() {}

  /** Returns the first candidate whose whole text needs the fewest edits to become the wanted. */
  static <T> Optional<T> to(String wanted, Collection<T> candidates, Function<T, String> text) {
    return pick(wanted, candidates, text, false);
  }

  /** Returns the first candidate that needs the fewest edits to contain the fragment. */
  static <T> Optional<T> containing(
      String fragment, Collection<T> candidates, Function<T, String> text) {
    return pick(fragment, candidates, text, true);
  }

  private static <T> Optional<T> pick(
      String wanted, Collection<T> candidates, Function<T, String> text, boolean anywhere) {
    String pattern = fold(wanted);
    T best = null;
    int fewest = Integer.MAX_VALUE;
    for (T candidate : candidates) {
      String folded = fold(text.apply(candidate));
      int edits =
          !anywhere && withoutPadding(folded).equals(withoutPadding(pattern))
              ? 0
              : edits(pattern, folded, anywhere);
      if (edits < fewest) {
        fewest = edits;
        best = candidate;
      }
    }
    return Optional.ofNullable(best);
  }

  private static String fold(String text) {
    return text.substring(0, Math.min(text.length(), COMPARED_LENGTH)).toLowerCase(Locale.ROOT);
  }

  /** An id that lost its leading zeros is the usual near miss, however many there were. */
  private static String withoutPadding(String text) {
    String stripped = text.strip();
    int start = 0;
    while (start < stripped.length() - 1 && stripped.charAt(start) == '0') {
      start++;
    }
    return stripped.substring(start);
  }

  private static int edits(String pattern, String text, boolean anywhere) {
    int[] costs = new int[pattern.length() + 1];
    for (int i = 0; i < costs.length; i++) {
      costs[i] = i;
    }
    int fewest = pattern.length();
    for (int j = 0; j < text.length(); j++) {
      int diagonal = costs[0];
      costs[0] = anywhere ? 0 : j + 1;
      for (int i = 1; i < costs.length; i++) {
        int replace = diagonal + (pattern.charAt(i - 1) == text.charAt(j) ? 0 : 1);
        diagonal = costs[i];
        costs[i] = Math.min(replace, Math.min(costs[i], costs[i - 1]) + 1);
      }
      fewest = Math.min(fewest, costs[pattern.length()]);
    }
    return anywhere ? fewest : costs[pattern.length()];
  }
}
