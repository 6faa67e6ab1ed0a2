package dev.prebug.core.explore.internal.source;

import dev.prebug.core.explore.internal.model.AwkwardValue;
import dev.prebug.core.explore.internal.model.Calibration.ColumnMapping;
import dev.prebug.core.explore.internal.model.Calibration.Feed;
import dev.prebug.core.explore.internal.model.Flaw;
import dev.prebug.core.journal.Entry;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides whether a cell that differs from its property is a bug, or may be meant. */
final class CellJudge {
  private static final Pattern JUNK =
      Pattern.compile("(?<![\\w-])(undefined|null|NaN|Invalid Date)(?![\\w-])|\\[object \\w+]");
  private static final Pattern NOTHING =
      Pattern.compile("(?i)none|unknown|unspecified|undefined|n/?a|other|0|false");

  private final ColumnMapping mapping;
  private final List<String> key;
  private final List<Statement> about;
  private final ProducerState producer;
  private final ZoneId zone;

  /** Takes the statements of the column's channels about one row, oldest first. */
  CellJudge(
      ColumnMapping mapping,
      List<String> key,
      List<Statement> about,
      ProducerState producer,
      ZoneId zone) {
    this.mapping = mapping;
    this.key = key;
    this.about = about.stream().filter(said -> propertyIn(said).isPresent()).toList();
    this.producer = producer;
    this.zone = zone;
  }

  /** Whether a value is what JavaScript makes of a missing one, and the producer never said it. */
  static boolean isJunk(String stored, List<Statement> about) {
    Matcher junk = JUNK.matcher(stored);
    return junk.find()
        && !stored.startsWith("{")
        && !stored.startsWith("[{")
        && about.stream()
            .flatMap(said -> said.values().values().stream())
            .noneMatch(value -> value.contains(junk.group()));
  }

  Optional<Claim> latest() {
    return about.isEmpty() ? Optional.empty() : Optional.of(claimOf(about.get(about.size() - 1)));
  }

  /**
   * Returns the flaw of a cell that is not faithful to the latest claim, if it is surely one.
   *
   * @param targets for a reference, the keys of the rows that it could lead to
   */
  Optional<Flaw> flawOf(String stored, Claim claim, @Nullable Set<String> targets) {
    String said = claim.value();
    if (stored.isEmpty()) {
      return isLost(said) || (targets != null && targets.contains(said))
          ? Optional.of(Flaw.LOST)
          : Optional.empty();
    }
    if (mapping.feed() == Feed.TRANSLATED) {
      return Optional.empty();
    }
    if (Likeness.isBoolean(stored)) {
      boolean stuck = stored.equals("true") && said.equals("false") && wasSaidEarlier(stored);
      return stuck || (mapping.feed() == Feed.REQUIRED && !said.isEmpty())
          ? Optional.of(Flaw.STALE)
          : Optional.empty();
    }
    Likeness likeness = Likeness.of(said, stored, zone);
    boolean fromElsewhere =
        likeness != Likeness.IMPRECISE
            && (producer.holds(key, stored) || claim.statement().values().containsValue(stored));
    if (fromElsewhere && mapping.feed() != Feed.REQUIRED) {
      return Optional.empty();
    }
    if (wasSaidEarlier(stored)) {
      // A message may leave out what has not changed, so only the entity shows that it is gone.
      if (said.isEmpty()) {
        return producer.holds(key, "") || !(claim.statement().entry() instanceof Entry.Message)
            ? Optional.of(Flaw.NOT_CLEARED)
            : Optional.empty();
      }
      return Optional.of(Flaw.STALE);
    }
    if (mapping.feed() == Feed.REFORMED || said.isEmpty()) {
      return Optional.empty();
    }
    if (targets != null) {
      return targets.contains(said) || (likeness == Likeness.CUT && AwkwardValue.is(said))
          ? Optional.of(Flaw.WRONG)
          : Optional.empty();
    }
    boolean sure = mapping.feed() == Feed.REQUIRED;
    return Optional.ofNullable(
        switch (likeness) {
          case CUT ->
              sure
                      || AwkwardValue.is(said)
                      || Character.isLetterOrDigit(said.charAt(stored.length()))
                  ? Flaw.CUT
                  : null;
          case GARBLED, IMPRECISE -> Flaw.DAMAGED;
          case MISREAD, SHIFTED -> Flaw.SHIFTED;
          default -> sure ? Flaw.WRONG : null;
        });
  }

  /**
   * A consumer may blank a cell for a reason of its own. It is a loss if the value is the reason.
   */
  private boolean isLost(String said) {
    return switch (mapping.feed()) {
      case REQUIRED -> true;
      case TRANSLATED ->
          !NOTHING.matcher(said).matches()
              && !AwkwardValue.is(said)
              && (said.length() < 3 || said.chars().noneMatch(Character::isDigit));
      default ->
          (Likeness.isNumber(said) && new BigDecimal(said).signum() == 0)
              || (mapping.neverLost() && AwkwardValue.is(said));
    };
  }

  boolean wasSaidEarlier(String stored) {
    return about.stream()
        .anyMatch(said -> Likeness.of(claimOf(said).value(), stored, zone).isFaithful());
  }

  private Claim claimOf(Statement said) {
    return new Claim(said, propertyIn(said).orElseThrow());
  }

  /** A channel in which the property is always null taught nothing, but it does say so. */
  private Optional<String> propertyIn(Statement said) {
    return Optional.ofNullable(mapping.properties().get(said.channel()))
        .or(
            () ->
                mapping.properties().values().stream()
                    .filter(property -> "".equals(said.values().get(property)))
                    .findFirst());
  }
}
