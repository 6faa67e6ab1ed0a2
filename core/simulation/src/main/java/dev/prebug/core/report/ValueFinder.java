package dev.prebug.core.report;

import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds any of many values in a text, however it is escaped and in any letter case. */
final class ValueFinder {
  /** A shorter value counts only as a whole word, or little of a text would be left. */
  private static final int INSIDE_WORDS = 4;

  /** A value that a message or a column has cut short still counts if this much of it is left. */
  private static final int CUT_SHORT = 20;

  private static final Pattern ISO_DATE =
      Pattern.compile("(\\d{4})-((0?)(\\d\\d?))-((0?)(\\d\\d?))(?:[ T].*)?");
  private static final List<String> DATE_SPELLINGS =
      List.of(
          "$1-$2-$5",
          "$1/$2/$5",
          "$1$2$5",
          "$5.$2.$1",
          "$5/$2/$1",
          "$5-$2-$1",
          "$2/$5/$1",
          "$2-$5-$1",
          "$4/$7/$1",
          "$7.$4.$1");

  private final NavigableSet<String> values = new TreeSet<>();
  private final BitSet beginnings = new BitSet();
  private int longest;

  ValueFinder(Collection<String> hidden) {
    for (String value : hidden) {
      Spelling.of(value).forEach(spelling -> add(spelling.folded().strip()));
      Matcher date = ISO_DATE.matcher(value);
      if (date.matches()) {
        DATE_SPELLINGS.forEach(spelling -> add(date.replaceFirst(spelling)));
      }
    }
  }

  private void add(String value) {
    if (!value.isEmpty()) {
      values.add(value);
      longest = Math.max(longest, value.length());
      beginnings.set(beginning(value, 0, Math.min(value.length(), INSIDE_WORDS)));
    }
  }

  /** A hash of a few characters, which rules out most places in a text without a search. */
  private static int beginning(String text, int from, int length) {
    int hash = length;
    for (int i = from; i < from + length; i++) {
      hash = hash * 131 + text.charAt(i);
    }
    return hash & 0xFFFFFF;
  }

  /** Marks the characters of a text that belong to one of the values. */
  void mark(String text, BitSet marks) {
    if (values.isEmpty()) {
      return;
    }
    for (Spelling spelling : Spelling.of(text)) {
      String folded = spelling.folded();
      for (int at = 0; at < folded.length(); at++) {
        int length = lengthAt(folded, at);
        if (length > 0) {
          marks.set(spelling.placeInOriginal(at), spelling.placeInOriginal(at + length));
        }
      }
    }
  }

  private int lengthAt(String text, int at) {
    if (at + INSIDE_WORDS <= text.length() && beginnings.get(beginning(text, at, INSIDE_WORDS))) {
      int length = longestMatch(text.substring(at, Math.min(text.length(), at + longest)));
      if (length > 0) {
        return length;
      }
    }
    for (int length = INSIDE_WORDS - 1; length > 0 && !isWordCharacter(text, at - 1); length--) {
      if (at + length <= text.length()
          && !isWordCharacter(text, at + length)
          && beginnings.get(beginning(text, at, length))
          && values.contains(text.substring(at, at + length))) {
        return length;
      }
    }
    return 0;
  }

  /** In sorted order, the values that share most with a text stand right beside it. */
  private int longestMatch(String text) {
    String above = values.ceiling(text);
    int shared = above == null ? 0 : sharedLength(text, above);
    String rest = text;
    for (String below = values.floor(rest); below != null; below = values.floor(rest)) {
      int length = sharedLength(rest, below);
      shared = Math.max(shared, length);
      if (length < INSIDE_WORDS || shared >= CUT_SHORT) {
        break;
      }
      if (length == below.length()) {
        return length;
      }
      rest = rest.substring(0, length);
    }
    return shared >= CUT_SHORT ? shared : 0;
  }

  private static int sharedLength(String one, String other) {
    int length = 0;
    while (length < one.length()
        && length < other.length()
        && one.charAt(length) == other.charAt(length)) {
      length++;
    }
    return length;
  }

  private static boolean isWordCharacter(String text, int index) {
    return index >= 0 && index < text.length() && Character.isLetterOrDigit(text.charAt(index));
  }
}
