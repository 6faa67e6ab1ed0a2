package dev.prebug.core.report.internal.mask;

import dev.prebug.support.secrets.KnownValues;
import dev.prebug.support.secrets.NamedValues;
import dev.prebug.support.secrets.SecretNames;
import dev.prebug.support.secrets.Secrets;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes secrets and the values of hidden columns out of everything that goes onto a page. */
public final class ReportMask {
  /** What stands in their place. */
  public static final String HIDDEN = "•••";

  private static final int TEXT_LENGTH = 4_000;
  private static final int CELL_LENGTH = 1_000;

  /** How far past a cut the mask looks, so that a value which straddles it is still recognised. */
  private static final int LOOK_AHEAD = 2_000;

  private static final Pattern MASKED_EARLIER = Pattern.compile("(?<!\\*)\\*\\*\\*(?!\\*)");
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?<![\\p{L}\\p{N}._%+-])[\\p{L}\\p{N}._%+-]++@[\\p{L}\\p{N}-]++\\.[\\p{L}\\p{N}.-]*\\p{L}");
  private static final Pattern SCHEME =
      Pattern.compile("(?i)(Basic|Bearer|Digest|SharedAccessSignature) ");
  private static final Pattern ISO_DATE =
      Pattern.compile("(\\d{4})-((0?)(\\d\\d?))-((0?)(\\d\\d?))(?:[ T].*)?");
  private static final List<String> DATE_SPELLINGS =
      List.of(
          "$1-$2-$5 $1/$2/$5 $1$2$5 $5.$2.$1 $5/$2/$1 $5-$2-$1 $2/$5/$1 $2-$5-$1 $4/$7/$1 $7.$4.$1"
              .split(" "));

  /** Such a cell that equals a hidden one does so by chance. */
  private static final Pattern TELLS_NOTHING = Pattern.compile("true|false|\\d{0,2}");

  private final Secrets secrets;
  private final HiddenColumns columns;
  private final KnownValues certain;
  private final KnownValues likely;
  private final boolean hidesAddresses;
  private final Map<String, String> cells = new HashMap<>();

  /**
   * Creates the mask.
   *
   * @param certain values that are masked everywhere
   * @param likely values that are masked except in a cell of a column that is shown
   */
  ReportMask(Secrets secrets, HiddenColumns columns, Set<String> certain, Set<String> likely) {
    this.secrets = secrets;
    this.columns = columns;
    this.certain = inAllSpellings(certain);
    this.likely = inAllSpellings(likely);
    // A finding may quote an address from a run that the report has never seen.
    hidesAddresses = certain.stream().anyMatch(value -> ADDRESS.matcher(value).find());
  }

  private static KnownValues inAllSpellings(Set<String> values) {
    KnownValues known = new KnownValues();
    for (String value : values) {
      known.add(value);
      Matcher date = ISO_DATE.matcher(value);
      if (date.matches()) {
        DATE_SPELLINGS.forEach(spelling -> known.add(date.replaceFirst(spelling)));
      }
    }
    return known;
  }

  /** Masks a text. */
  public String text(String text) {
    return mask(text, Integer.MAX_VALUE - LOOK_AHEAD, true);
  }

  /** Masks each text. */
  public List<String> texts(List<String> texts) {
    return texts.stream().map(this::text).toList();
  }

  /** Masks a text that may be too long to show whole. */
  public String excerpt(String text) {
    return mask(text, TEXT_LENGTH, true);
  }

  /** Masks a cell. An empty one stays empty in any column, since that is often the finding. */
  public String cell(String column, String value) {
    if (isHidden(column, value)) {
      return HIDDEN;
    }
    return cells.computeIfAbsent(
        value,
        v -> TELLS_NOTHING.matcher(v).matches() ? v : mask(v, CELL_LENGTH, v.contains("\"")));
  }

  /** Masks the value of a message's property. */
  public String property(String name, String value) {
    return isHidden(name, value) ? HIDDEN : excerpt(value);
  }

  /** Masks the value of an HTTP header, except for a scheme such as {@code Bearer}. */
  public String header(String name, String value) {
    if (!SecretNames.isSecretSetting(name, value)) {
      return property(name, value);
    }
    Matcher scheme = SCHEME.matcher(value);
    return scheme.lookingAt() ? scheme.group() + HIDDEN : HIDDEN;
  }

  private boolean isHidden(String name, String value) {
    return !value.isEmpty() && (columns.covers(name) || SecretNames.isSecret(name, value));
  }

  private String mask(String whole, int most, boolean isFreeText) {
    String text = whole.substring(0, Math.min(whole.length(), most + LOOK_AHEAD));
    BitSet marks = secrets.find(text);
    if (text.contains(Secrets.MASK)) {
      markAll(MASKED_EARLIER, text, marks);
    }
    if (!columns.isEmpty()) {
      markHidden(text, isFreeText, marks);
    }
    int end = Math.min(text.length(), most);
    if (end < text.length() && Character.isLowSurrogate(text.charAt(end))) {
      end--;
    }
    String shown = Secrets.replace(text.substring(0, end), marks, HIDDEN);
    return end < whole.length()
        ? shown + "… (" + (whole.length() - end) + " more characters)"
        : shown;
  }

  private void markHidden(String text, boolean isFreeText, BitSet marks) {
    certain.mark(text, marks);
    NamedValues.mark(
        text,
        (name, form, within, start, end) ->
            columns.covers(name) && !(end - start == 4 && within.startsWith("null", start)),
        marks);
    if (isFreeText) {
      likely.mark(text, marks);
      if (hidesAddresses) {
        markAll(ADDRESS, text, marks);
      }
    }
  }

  private static void markAll(Pattern pattern, String text, BitSet marks) {
    pattern.matcher(text).results().forEach(match -> marks.set(match.start(), match.end()));
  }
}
