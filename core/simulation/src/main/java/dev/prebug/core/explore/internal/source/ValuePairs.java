package dev.prebug.core.explore.internal.source;

import dev.prebug.core.explore.internal.model.Calibration.Feed;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The values that one property had beside those of one column, and what they show. */
final class ValuePairs {
  /** Shorter values, such as small counts, agree by chance. */
  private static final int TELLING_LENGTH = 3;

  private final String column;
  private final String property;
  private final ZoneId zone;

  /** For each pair of said and stored, whether the statement was ever the latest. */
  private final Map<List<String>, Boolean> pairs = new HashMap<>();

  private final Map<Likeness, Integer> counts = new EnumMap<>(Likeness.class);
  private int telling;
  private final Set<String> lost = new HashSet<>();

  private final Set<String> constants;

  /**
   * Takes the enum constants that the producer's entities can hold, as {@link #spelling} gives
   * them.
   */
  ValuePairs(String column, String property, ZoneId zone, Set<String> constants) {
    this.constants = constants;
    this.column = column;
    this.property = property;
    this.zone = zone;
  }

  /** Adds a pair. One whose statement may be outdated counts only if it agrees. */
  void add(String said, String stored, boolean current) {
    if (!stored.isEmpty()) {
      pairs.merge(List.of(said, stored), current, Boolean::logicalOr);
    } else if (current) {
      lost.add(said);
    }
  }

  String property() {
    return property;
  }

  boolean wasLost() {
    return !lost.isEmpty();
  }

  /** Returns a score by which to choose between properties that feed a column in the same way. */
  int support() {
    return 4 * faithful()
        - 2 * count(Likeness.OTHER)
        + (PropertyNames.alike(column, property) ? 1 : 0);
  }

  /** Returns how the property feeds the column, if it seems to. */
  Optional<Feed> feed() {
    if (counts.isEmpty()) {
      classify();
    }
    boolean named = PropertyNames.alike(column, property);
    int misread = count(Likeness.MISREAD) + count(Likeness.IMPRECISE);
    int others =
        count(Likeness.OTHER)
            + (count(Likeness.SAME) == 0 ? count(Likeness.SHIFTED) + count(Likeness.CUT) : 0);
    boolean flag =
        PropertyNames.same(column, property)
            && pairs.containsKey(List.of("true", "true"))
            && !pairs.getOrDefault(List.of("true", "false"), false);
    if (flag
        || (faithful() + misread > others && telling >= (named ? 1 : 2))
        || (PropertyNames.same(column, property) && count(Likeness.SAME) > others)) {
      return Optional.of(
          count(Likeness.SAME) + misread > count(Likeness.REFORMED) ? Feed.COPIED : Feed.REFORMED);
    }
    // A column that is filled for a few values only says something else about them.
    return (PropertyNames.endsWith(column, property) || hasACodeForEachConstant())
            && pairs.size() > lost.size()
            && isFunction()
        ? Optional.of(Feed.TRANSLATED)
        : Optional.empty();
  }

  private void classify() {
    pairs.forEach(
        (pair, current) -> {
          Likeness likeness = Likeness.of(pair.get(0), pair.get(1), zone);
          if (current || likeness.isFaithful()) {
            counts.merge(likeness, 1, Integer::sum);
            boolean related =
                likeness.isFaithful()
                    || likeness == Likeness.MISREAD
                    || likeness == Likeness.IMPRECISE;
            if (related
                && pair.get(0).length() >= TELLING_LENGTH
                && !Likeness.isBoolean(pair.get(0))) {
              telling++;
            }
          }
        });
  }

  static String spelling(String constant) {
    return constant.replace("_", "").toLowerCase(Locale.ROOT);
  }

  /** An enum shows by its values where it goes, whatever the column is called. */
  private boolean hasACodeForEachConstant() {
    List<List<String>> current = pairs.keySet().stream().filter(pairs::get).toList();
    return current.size() > 1
        && current.stream().allMatch(pair -> constants.contains(spelling(pair.get(0))))
        && current.stream().map(pair -> pair.get(1)).distinct().count() == current.size();
  }

  private boolean isFunction() {
    List<String> said =
        pairs.keySet().stream().filter(pairs::get).map(pair -> pair.get(0)).toList();
    return !said.isEmpty() && Set.copyOf(said).size() == said.size();
  }

  private int faithful() {
    return count(Likeness.SAME) + count(Likeness.REFORMED);
  }

  private int count(Likeness likeness) {
    return counts.getOrDefault(likeness, 0);
  }
}
