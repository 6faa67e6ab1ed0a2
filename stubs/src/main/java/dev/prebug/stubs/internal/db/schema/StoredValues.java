package dev.prebug.stubs.internal.db.schema;

import dev.prebug.stubs.store.FieldType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How text becomes a stored value of each type, and how stored values compare. */
public final class StoredValues {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d{1,100}(\\.\\d{0,100})?|\\.\\d{1,100})([eE][-+]?\\d{1,3})?");
  private static final Pattern TIME_ONLY = Pattern.compile("\\d{1,2}:\\d{2}:\\d{2}");
  private static final Pattern DAYS_AND_TIME = Pattern.compile("\\d{1,6} \\d{1,2}:\\d{2}:\\d{2}");

  private static final Pattern CURRENCY_CODE = Pattern.compile("^[A-Z]{3};");

  private StoredValues() {}

  public static boolean isEmpty(@Nullable String text) {
    return text == null || text.isEmpty() || text.equals("NULL");
  }

  /** Returns the value that a field holds after text is assigned to it. */
  public static @Nullable String stored(
      Column column, @Nullable String text, Consumer<String> assume) {
    if (text == null || (column.keepsTheWordNull() ? text.isEmpty() : isEmpty(text))) {
      return null;
    }
    return switch (column.type()) {
      case BOOLEAN -> bool(text, assume);
      case INTEGER, DECIMAL -> number(column, text, assume);
      case DATE, DATE_TIME, TIME, DURATION -> {
        String value = temporal(column.type(), text);
        if (value == null) {
          assume.accept(DatabaseAssumptions.UNREADABLE_TEXT);
        } else if (column.type() == FieldType.DATE_TIME
            && text.indexOf('T') == StoredDates.DATE_LENGTH) {
          assume.accept(DatabaseAssumptions.ISO_DATE_TIME);
        }
        yield value;
      }
      default -> text;
    };
  }

  public static String bool(String text, Consumer<String> assume) {
    if (text.equalsIgnoreCase("true") || text.equals("1")) {
      return "true";
    }
    if (!text.equalsIgnoreCase("false") && !text.equals("0")) {
      assume.accept(DatabaseAssumptions.BOOLEAN_TEXT);
    }
    return "false";
  }

  private static @Nullable String number(Column column, String text, Consumer<String> assume) {
    boolean isMoney = column.isMoney();
    if (isMoney) {
      assume.accept(DatabaseAssumptions.MONEY);
    } else if (isSmallWholeNumber(text)) {
      return text;
    }
    BigDecimal number = number(isMoney ? CURRENCY_CODE.matcher(text).replaceFirst("") : text);
    if (number != null) {
      return plain(fitted(column, number, assume));
    }
    assume.accept(DatabaseAssumptions.UNREADABLE_TEXT);
    for (Map.Entry<String, String> choice : column.choices().entrySet()) {
      if (choice.getValue().equalsIgnoreCase(text) && number(choice.getKey()) != null) {
        return choice.getKey();
      }
    }
    return null;
  }

  private static BigDecimal fitted(Column column, BigDecimal number, Consumer<String> assume) {
    if (column.type() == FieldType.INTEGER) {
      if (column.internalType().equals("integer")
          && number.toBigInteger().bitLength() >= Integer.SIZE) {
        return BigDecimal.valueOf(number.signum() > 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE);
      }
      return number.setScale(0, RoundingMode.DOWN);
    }
    String scale = column.attributes().getOrDefault("scale", "");
    int places = column.isMoney() ? 4 : scale.matches("\\d{1,2}") ? Integer.parseInt(scale) : 2;
    if ((column.isMoney() || column.internalType().equals("decimal"))
        && number.stripTrailingZeros().scale() > places) {
      assume.accept(DatabaseAssumptions.ROUNDING);
      return number.setScale(places, RoundingMode.HALF_UP);
    }
    return number;
  }

  /** Up to nine digits fit every numeric type, and need no conversion. */
  private static boolean isSmallWholeNumber(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return text.length() == 1 || (text.length() < 10 && !text.startsWith("0"));
  }

  public static @Nullable BigDecimal number(String text) {
    String digits = text.strip();
    return NUMBER.matcher(digits).matches() ? new BigDecimal(digits) : null;
  }

  public static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }

  public static @Nullable String temporal(FieldType type, String text) {
    boolean fromEpoch = type == FieldType.TIME || type == FieldType.DURATION;
    if (fromEpoch && TIME_ONLY.matcher(text).matches()) {
      return temporal(type, "1970-01-01 " + text);
    }
    if (fromEpoch && DAYS_AND_TIME.matcher(text).matches()) {
      int space = text.indexOf(' ');
      LocalDateTime time = StoredDates.parse("1970-01-01" + text.substring(space));
      return time == null
          ? null
          : StoredDates.format(time.plusDays(Long.parseLong(text.substring(0, space))));
    }
    LocalDateTime time = StoredDates.parse(text);
    if (time == null) {
      return null;
    }
    return type == FieldType.DATE ? time.toLocalDate().toString() : StoredDates.format(time);
  }

  /** Returns what two stored values share exactly when the database holds them equal. */
  public static String key(Column column, @Nullable String value) {
    if (value == null) {
      return "";
    }
    String trimmed = DatabaseText.withoutTrailingSpaces(value);
    return column.isExactText() ? trimmed : DatabaseText.fold(trimmed);
  }

  /** Returns the database's ascending order of stored values, with empty ones first. */
  public static Comparator<@Nullable String> ordering(Column column) {
    Comparator<String> order =
        column.type().isNumeric()
            ? Comparator.comparing(BigDecimal::new)
            : Comparator.comparing(value -> key(column, value));
    return Comparator.nullsFirst(order);
  }
}
