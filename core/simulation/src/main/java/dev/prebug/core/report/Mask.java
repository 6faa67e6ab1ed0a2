package dev.prebug.core.report;

import dev.prebug.core.report.HiddenNames.Kind;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes secrets and the values of hidden columns out of everything that goes onto a page. */
final class Mask {
  static final String HIDDEN = "•••";

  private static final int TEXT_LENGTH = 4_000;
  private static final int CELL_LENGTH = 1_000;

  /** How far past a cut the mask looks, so that a value which straddles it is still recognised. */
  private static final int LOOK_AHEAD = 2_000;

  private static final Pattern CREDENTIALS =
      Pattern.compile("://([^/\\s@:\"]*+:[^/\\s@\"]++)@|\\bBearer ([\\w.~+/=-]{12,})");
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?<![\\p{L}\\p{N}._%+-])[\\p{L}\\p{N}._%+-]++@[\\p{L}\\p{N}-]++\\.[\\p{L}\\p{N}.-]*\\p{L}");
  private static final Pattern SCHEME =
      Pattern.compile("(?i)(Basic|Bearer|Digest|SharedAccessSignature) ");

  /** Such a cell that equals a hidden one does so by chance. */
  private static final Pattern TELLS_NOTHING = Pattern.compile("true|false|\\d{0,2}");

  private final HiddenNames names;
  private final ValueFinder certain;
  private final ValueFinder likely;
  private final boolean hidesAddresses;
  private final Map<String, String> cells = new HashMap<>();

  /**
   * Creates the mask.
   *
   * @param certain values that are masked everywhere
   * @param likely values that are masked except in a cell of a column that is shown
   * @param hidesAddresses whether every e-mail address is such a likely value: a finding may quote
   *     one from a run that the report has never seen
   */
  Mask(HiddenNames names, ValueFinder certain, ValueFinder likely, boolean hidesAddresses) {
    this.hidesAddresses = hidesAddresses;
    this.names = names;
    this.certain = certain;
    this.likely = likely;
  }

  static boolean isAddress(String value) {
    return ADDRESS.matcher(value).find();
  }

  String text(String text) {
    return mask(text, Integer.MAX_VALUE - LOOK_AHEAD, true);
  }

  List<String> texts(List<String> texts) {
    return texts.stream().map(this::text).toList();
  }

  /** Like {@link #text}, for something that may be too long to show whole. */
  String excerpt(String text) {
    return mask(text, TEXT_LENGTH, true);
  }

  /** An empty cell stays empty also in a hidden column, since that is often the finding. */
  String cell(String column, String value) {
    if (!value.isEmpty() && names.kind(column) != Kind.SHOWN) {
      return HIDDEN;
    }
    return cells.computeIfAbsent(
        value,
        v -> TELLS_NOTHING.matcher(v).matches() ? v : mask(v, CELL_LENGTH, v.contains("\"")));
  }

  String header(String name, String value) {
    if (value.isEmpty() || names.headerKind(name) == Kind.SHOWN) {
      return excerpt(value);
    }
    Matcher scheme = SCHEME.matcher(value);
    return scheme.lookingAt() ? scheme.group() + HIDDEN : HIDDEN;
  }

  private String mask(String whole, int most, boolean isFreeText) {
    String text = whole.substring(0, Math.min(whole.length(), most + LOOK_AHEAD));
    BitSet marks = new BitSet();
    certain.mark(text, marks);
    if (isFreeText) {
      likely.mark(text, marks);
      if (hidesAddresses) {
        ADDRESS
            .matcher(text)
            .results()
            .forEach(address -> marks.set(address.start(), address.end()));
      }
    }
    NamedValues.spans(
        text,
        (name, start, end) -> {
          if (names.kind(name) != Kind.SHOWN) {
            marks.set(start, end);
          }
        });
    Matcher credentials = CREDENTIALS.matcher(text);
    while (credentials.find()) {
      int group = credentials.group(1) == null ? 2 : 1;
      marks.set(credentials.start(group), credentials.end(group));
    }
    int end = Math.min(text.length(), most);
    if (end < text.length() && Character.isLowSurrogate(text.charAt(end))) {
      end--;
    }
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < end; i++) {
      if (!marks.get(i)) {
        shown.append(text.charAt(i));
      } else if (i == 0 || !marks.get(i - 1)) {
        shown.append(HIDDEN);
      }
    }
    return end < whole.length()
        ? shown + "… (" + (whole.length() - end) + " more characters)"
        : shown.toString();
  }
}
