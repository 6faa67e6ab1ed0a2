package dev.prebug.core.data;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.prebug.core.data.internal.infer.TextColumn;
import dev.prebug.core.data.internal.mask.MaskingKey;
import dev.prebug.core.data.internal.mask.NorwegianIds;
import dev.prebug.core.data.internal.mask.TextCipher;
import dev.prebug.core.data.internal.read.CellText;
import dev.prebug.support.JsonText;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Masks single values with a {@link Masking}'s key, for a {@link MaskingRule}. */
public final class Masker {
  // Dates outside these mean "never" or "always". A moved 1900-01-01 would give the shift away.
  private static final LocalDate FIRST_REAL_DAY = LocalDate.of(1900, 1, 2);
  private static final LocalDate LAST_REAL_DAY = LocalDate.of(2098, 12, 31);
  private static final Set<String> NO_DATE = Set.of("", "00000000", "00010101", "99991231");
  private static final Pattern PROPERTY = Pattern.compile("[\\p{L}_$]+\\d?|@[A-Za-z.]+");

  private static final Pattern TIME_START = Pattern.compile("\\d\\d?:\\d\\d");
  private static final Pattern VERSION = Pattern.compile("\\d\\.\\d+\\.\\d+|\\d+\\.\\d\\.\\d+");

  private final TextCipher cipher;
  private final int dateShift;
  private final Map<String, String> byRule = new HashMap<>();
  private final Map<String, String> texts = new HashMap<>();

  Masker(MaskingKey key) {
    cipher = new TextCipher(key);
    dateShift = key.dateShift();
  }

  /** Replaces each letter and digit with one of its kind. */
  public String text(String value) {
    return texts.computeIfAbsent(value, cipher::mask);
  }

  /** Returns another valid id of the same year and sex. What is no valid id is masked as text. */
  public String norwegianNationalId(String value) {
    return NorwegianIds.mask(value, cipher);
  }

  /** Notes what a rule makes of these values, so that they are masked alike in other columns. */
  void learn(TextColumn column, MaskingRule rule) {
    for (String value : column.values()) {
      if (!value.isEmpty()) {
        byRule.computeIfAbsent(value, unused -> rule.mask(value, this));
      }
    }
  }

  TextColumn mask(TextColumn column, MaskingRule rule) {
    return column.withValuesAlike(
        column.values().stream()
            .map(value -> value.isEmpty() ? value : rule.mask(value, this))
            .toList());
  }

  TextColumn mask(TextColumn column) {
    List<String> values = column.values();
    // 20260331 may be an id, unless the whole column is like it.
    boolean allDates =
        values.stream().allMatch(value -> NO_DATE.contains(value) || TextColumn.isRealDate(value));
    // So may 12-05-26, unless most of the column is dates.
    long shortDates = values.stream().filter(Masker::isShortDate).count();
    boolean mostlyDates =
        shortDates > 0
            && shortDates + values.stream().filter(TextColumn::isRealDate).count()
                >= values.stream().filter(value -> !value.isEmpty()).count() / 2.0;
    Map<String, String> done = new HashMap<>();
    List<String> masked = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      int row = i;
      masked.add(
          done.computeIfAbsent(values.get(row), value -> mask(column, row, allDates, mostlyDates)));
    }
    return column.withValuesAlike(List.copyOf(masked));
  }

  private String mask(TextColumn column, int row, boolean allDates, boolean mostlyDates) {
    String value = column.values().get(row);
    if (value.isEmpty() || (allDates && NO_DATE.contains(value)) || byRule.containsKey(value)) {
      return byRule.getOrDefault(value, value);
    }
    if (allDates || (!CellText.isDigits(value) && hasYear(value) && TextColumn.isRealDate(value))) {
      LocalDate day = column.moment(row).local().toLocalDate();
      return day.isBefore(FIRST_REAL_DAY) || day.isAfter(LAST_REAL_DAY)
          ? value
          : column.datePlusDays(row, dateShift);
    }
    if (mostlyDates && isShortDate(value)) {
      return column.datePlusDays(row, dateShift);
    }
    // Dates move by whole days, so a time in a column of its own stays as one beside a date does.
    if (isTime(value)) {
      return value;
    }
    if ((value.startsWith("[") || value.startsWith("{")) && JsonText.parse(value).isPresent()) {
      return json(value);
    }
    String masked = text(value);
    // 37:30 must not become a time, which stands for itself.
    while (isTime(masked)) {
      masked = text(masked);
    }
    return masked;
  }

  /** Masks a value that stands in no column. With dots, 1.2.10 is more likely a version. */
  String mask(String value) {
    return mask(
        DataTable.of("value", List.of("value"), List.of(List.of(value))).body().column("value"),
        0,
        /* allDates= */ false,
        /* mostlyDates= */ !VERSION.matcher(value).matches());
  }

  private static boolean isShortDate(String value) {
    return !value.isEmpty() && Character.isDigit(value.charAt(0)) && TextColumn.isShortDate(value);
  }

  private static boolean isTime(String value) {
    return TIME_START.matcher(value).lookingAt() && TextColumn.isTime(value);
  }

  // Spares most text the parsing of a date.
  private static boolean hasYear(String value) {
    return value.chars().filter(Character::isDigit).count() > 4;
  }

  /** No column tells here whether 12-05-26 is a date or a code, nor how it is to be read. */
  private String maskInJson(String value) {
    try {
      return mask(value);
    } catch (DataException unclear) {
      if (isShortDate(value)) {
        return text(value);
      }
      throw unclear;
    }
  }

  /** Masks the values in a JSON cell, and the names that are data, as in a map by address. */
  private String json(String value) {
    StringWriter text = new StringWriter();
    try (JsonParser in = JsonText.mapper().createParser(value);
        JsonGenerator out = JsonText.mapper().createGenerator(text)) {
      for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
        if (token == JsonToken.VALUE_STRING) {
          out.writeString(maskInJson(in.getText()));
        } else if (token == JsonToken.FIELD_NAME && !PROPERTY.matcher(in.getText()).matches()) {
          out.writeFieldName(maskInJson(in.getText()));
        } else if (token.isNumeric()) {
          out.writeNumber(text(in.getDecimalValue().toPlainString()));
        } else {
          out.copyCurrentEvent(in);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
