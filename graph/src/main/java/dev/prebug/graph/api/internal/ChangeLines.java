package dev.prebug.graph.api.internal;

import dev.prebug.graph.internal.value.LooseValues;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Works on the lines that say what a request changed, in which a value may be left open by its
 * kind.
 */
public final class ChangeLines {
  static final Pattern TIME_OR_ID =
      Pattern.compile(
          "\\d{4}-\\d\\d-\\d\\d|\\d\\d:\\d\\d|\\p{XDigit}{8}-\\p{XDigit}{4}-\\p{XDigit}{4}");
  private static final Pattern TOKEN =
      Pattern.compile(
          "([a-z]+)\\('[^']*'\\)|('(?:[^'\\\\]++|\\\\.)*+')|(-?\\d+(?:\\.\\d+)?(?:E-?\\d+)?)|`[^`]*`|<[a-z]+(?: now[+-]\\d{1,6}d)?>|\\w+|\\S");

  private static final Pattern NEAR_NOW = Pattern.compile("<([a-z]+) now([+-]\\d+)d>");

  private ChangeLines() {}

  /**
   * Removes from {@code actual} one line for each expected one, and returns those that had none.
   */
  public static List<String> strikeOut(List<String> expected, List<String> actual) {
    List<String> missing = new ArrayList<>();
    // A line that leaves less open goes first, so that a looser one does not take its match.
    for (String line :
        expected.stream()
            .sorted(Comparator.comparingLong(each -> each.chars().filter(c -> c == '<').count()))
            .toList()) {
      if (!actual.remove(line)) {
        actual.stream()
            .filter(each -> fits(line, each))
            .findFirst()
            .ifPresentOrElse(actual::remove, () -> missing.add(line));
      }
    }
    return missing;
  }

  private static boolean fits(String expected, String actual) {
    List<MatchResult> wanted = tokens(expected);
    List<MatchResult> found = tokens(actual);
    return wanted.size() == found.size()
        && IntStream.range(0, found.size())
            .allMatch(i -> fits(wanted.get(i).group(), found.get(i)));
  }

  private static boolean fits(String wanted, MatchResult found) {
    Matcher near = NEAR_NOW.matcher(wanted);
    if (!near.matches()) {
      return wanted.equals(found.group()) || wanted.equals(kind(found));
    }
    // Zones and the lengths of months make the distance a little uncertain.
    long days = Long.parseLong(near.group(2));
    return near.group(1).equals(found.group(1))
        && daysFromNow(found)
            .filter(actual -> Math.abs(actual - days) <= 1 + Math.abs(days) / 10)
            .isPresent();
  }

  private static Optional<Long> daysFromNow(MatchResult token) {
    return token.group(1) != null
            && LooseValues.plain(token.group().replaceAll("^\\w+\\('|'\\)$", ""))
                instanceof ZonedDateTime time
        ? Optional.of(
            Math.round(Duration.between(Instant.now(), time.toInstant()).toHours() / 24.0))
        : Optional.empty();
  }

  /** A time that differs from run to run follows the clock, and so keeps its distance from now. */
  private static String leftOpen(MatchResult varying) {
    return daysFromNow(varying)
        .map(days -> String.format(Locale.ROOT, "<%s now%+dd>", varying.group(1), days))
        .orElse(kind(varying));
  }

  /** The line with those values left open that pass the test. */
  static String leavingOpen(String line, Predicate<String> varies) {
    return replaceTokens(line, token -> varies.test(token.group()) ? kind(token) : token.group());
  }

  private static String replaceTokens(String line, Function<MatchResult, String> replacement) {
    return TOKEN.matcher(line).replaceAll(replacement.andThen(Matcher::quoteReplacement));
  }

  static String withoutTimesOrIds(String line) {
    return leavingOpen(line, TIME_OR_ID.asPredicate().or(token -> token.matches("\\d{10,}")));
  }

  /** The line with the values left open in which the nearest of another run's lines differs. */
  static String alsoFitting(String line, List<String> others) {
    Set<Integer> differing = null;
    List<MatchResult> own = tokens(line);
    for (String other : others) {
      if (fits(leavingOpen(line, value -> true), other)) {
        List<MatchResult> theirs = tokens(other);
        Set<Integer> places =
            IntStream.range(0, own.size())
                .filter(i -> !fits(own.get(i).group(), theirs.get(i)))
                .mapToObj(i -> own.get(i).start())
                .collect(Collectors.toSet());
        differing = differing == null || places.size() < differing.size() ? places : differing;
      }
    }
    Set<Integer> open = differing == null ? Set.of() : differing;
    return replaceTokens(
        line, token -> open.contains(token.start()) ? leftOpen(token) : token.group());
  }

  /** What is done and to which keys, whatever the values and the nodes. */
  static String form(String line) {
    return leavingOpen(line, value -> true).replaceAll("(?<=\\(|^set |^remove )\\w+", "");
  }

  /** What is done, whatever the keys. */
  static String effect(String line) {
    return form(line).replaceAll(" \\{.*}|(?<=^set)\\b \\..*", "");
  }

  private static List<MatchResult> tokens(String line) {
    return TOKEN.matcher(line).results().toList();
  }

  /** The token itself, unless it is a value. */
  private static String kind(MatchResult token) {
    if (token.group(1) != null) {
      return "<" + token.group(1) + ">";
    }
    if (token.group(2) != null) {
      return "<string>";
    }
    return token.group(3) != null ? "<number>" : token.group();
  }
}
