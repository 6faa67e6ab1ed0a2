package dev.prebug.core.explore.internal.generate;

import dev.prebug.core.explore.internal.model.AwkwardValue;
import dev.prebug.core.explore.internal.model.RecordValues;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.MonthDay;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One way to make a component of a generated command awkward.
 *
 * @param size the length of a long text, the number of a date's edge, or 1 if a key that is still
 *     taken may be offered again
 * @param keySet the number of the set of entities whose new key the component is, or -1
 */
record Variation(String component, AwkwardValue kind, int size, int keySet) {
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final Pattern FORMATTED =
      Pattern.compile("[A-Z_]*|[-+\\d .:/TZ()]*|[0-9a-fA-F-]{32,36}|\\w+://.*");
  private static final List<MonthDay> EDGES =
      List.of(
          MonthDay.of(2, 29),
          MonthDay.of(12, 31),
          MonthDay.of(1, 1),
          MonthDay.of(3, 31),
          MonthDay.of(8, 31));
  private static final long FIRST_INEXACT = (1L << 53) + 1;

  /**
   * The producer as a command finds it, with the keys that it once had and the options picked so
   * far.
   */
  record Surroundings(
      List<Map<String, Object>> entities, List<Set<String>> earlierKeys, List<Object> picked) {}

  static int edges() {
    return EDGES.size();
  }

  /** Returns the command with this variation, unless it does not apply or the record refuses it. */
  Optional<Record> applyTo(Record command, Surroundings around) {
    Map<String, @Nullable Object> values = RecordValues.components(command);
    Object plain = values.get(component);
    Object varied = plain == null ? null : vary(plain, around);
    if (varied == null || varied.equals(plain)) {
      return Optional.empty();
    }
    // Components that are equal, such as two ids of one person, stay equal.
    values.replaceAll(
        (name, value) ->
            Objects.equals(value, plain) && (name.equals(component) || keySet >= 0)
                ? varied
                : value);
    try {
      Class<? extends Record> type = command.getClass();
      Constructor<? extends Record> canonical =
          type.getDeclaredConstructor(
              Stream.of(type.getRecordComponents())
                  .map(RecordComponent::getType)
                  .toArray(Class<?>[]::new));
      canonical.setAccessible(true);
      return Optional.of(canonical.newInstance(values.values().toArray()));
    } catch (ReflectiveOperationException refused) {
      return Optional.empty();
    }
  }

  private @Nullable Object vary(Object plain, Surroundings around) {
    if (plain instanceof String text) {
      return kind == AwkwardValue.REUSED_KEY ? reusedKey(around) : varyText(text, around);
    } else if (plain instanceof Long || plain instanceof Integer) {
      return varyNumber((Number) plain, around);
    } else if (plain instanceof BigDecimal amount && kind == AwkwardValue.LARGE_NUMBER) {
      return amount.add(BigDecimal.valueOf(1_234_567));
    } else if (plain instanceof LocalDate day && kind == AwkwardValue.CALENDAR_EDGE) {
      return day.datesUntil(day.plusYears(9))
          .filter(each -> MonthDay.from(each).equals(EDGES.get(size)))
          .findFirst()
          .orElse(null);
    } else if (plain instanceof Enum<?> constant && kind == AwkwardValue.RARE_CONSTANT) {
      return constant.getDeclaringClass().getEnumConstants()[size];
    }
    return null;
  }

  private @Nullable Object varyNumber(Number plain, Surroundings around) {
    if (kind == AwkwardValue.REUSED_KEY) {
      String key = reusedKey(around);
      return key == null
          ? null
          : plain instanceof Long ? (Object) Long.valueOf(key) : (Object) Integer.valueOf(key);
    }
    boolean isId = keySet >= 0 || component.matches("id|.*(Id|No|Number)");
    return kind == AwkwardValue.LARGE_NUMBER && plain instanceof Long
        ? (isId ? FIRST_INEXACT + 2 * plain.longValue() : plain.longValue() + 1_234_567)
        : null;
  }

  private @Nullable String varyText(String text, Surroundings around) {
    if (DIGITS.matcher(text).matches()) {
      return switch (kind) {
        case LEADING_ZERO -> size == 0 ? "0" + text.substring(1) : "00" + twinSource(text, around);
        case PART_OF_KEY -> partOf(twinSource(text, around));
        case LARGE_NUMBER ->
            text.length() < 16 ? Long.toString(FIRST_INEXACT + 2 * Long.parseLong(text)) : null;
        default -> null;
      };
    }
    // A code, a date or an address of another shape would be no value that the real system has.
    if (FORMATTED.matcher(text).matches()) {
      return null;
    }
    int at = text.indexOf('@');
    int cut = at > 0 ? at : Math.min(text.length(), Math.max(3, text.length() - 1));
    String inserted =
        switch (kind) {
          case LONG_TEXT -> "x".repeat(Math.max(0, size - text.length()));
          case NON_ASCII -> at > 0 ? null : size == 0 ? "ø" : "Ż李";

          case QUOTE -> size == 0 ? "'" : at > 0 ? null : "\"";
          case URL_SIGNS -> at > 0 ? null : size == 0 ? "&" : ",#%";
          default -> null;
        };
    if (inserted != null) {
      return text.substring(0, cut) + inserted + text.substring(cut);
    }
    String source = twinSource(text, around);
    String upper = source.toUpperCase(Locale.ROOT);
    return switch (kind) {
      // Cut at the caret, it names something else that exists.
      case CARET -> at > 0 ? null : source + "^x";
      case PART_OF_KEY -> at > 0 ? null : partOf(source);
      case CASE_TWIN -> upper.equals(source) ? source.toLowerCase(Locale.ROOT) : upper;
      case ACCENT_TWIN ->
          at > 0
              ? null
              : Normalizer.normalize(
                  source.replaceFirst("[aeiouAEIOU]", "$0\u0301"), Normalizer.Form.NFC);
      default -> null;
    };
  }

  /**
   * Returns a value that the producer already has in the component's place, or else the plain one.
   */
  private String twinSource(String plain, Surroundings around) {
    Stream<String> known =
        keySet >= 0
            ? around.entities().get(keySet).keySet().stream()
            : around.entities().stream()
                .flatMap(set -> set.values().stream())
                .map(
                    entity ->
                        entity instanceof Record record
                            ? RecordValues.components(record).get(component)
                            : null)
                .filter(String.class::isInstance)
                .map(String.class::cast);
    return known.filter(value -> !value.isEmpty()).findFirst().orElse(plain);
  }

  /** A lookup by "starts with" or "contains" takes this for the whole key. */
  private @Nullable String partOf(String key) {
    String part = size == 0 ? key.replaceFirst(".$", "") : key.replaceFirst("^.0*", "");
    return part.isBlank() ? null : part.strip();
  }

  private @Nullable String reusedKey(Surroundings around) {
    Set<String> taken = around.entities().get(keySet).keySet();
    Stream<String> stillTaken =
        size == 0
            ? Stream.empty()
            : around.picked().stream().map(Object::toString).filter(taken::contains);
    return Stream.concat(
            stillTaken,
            around.earlierKeys().get(keySet).stream().filter(key -> !taken.contains(key)))
        .reduce((earlier, later) -> later)
        .orElse(null);
  }

  @Override
  public String toString() {
    return kind + " in " + component;
  }
}
