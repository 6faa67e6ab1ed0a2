package dev.prebug.core.producer;

import static java.util.Objects.requireNonNull;

import dev.prebug.core.wire.EnumValue;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Converts the text of a path or query parameter as ASP.NET does, in the invariant culture. */
final class Binder {
  private static final Pattern GUID =
      Pattern.compile(
          "[{(]?(\\p{XDigit}{8})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{12})[})]?");
  private static final Pattern INTEGER = Pattern.compile("[+-]?[0-9]{1,40}");
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?([0-9]{1,40}\\.?[0-9]{0,40}|\\.[0-9]{1,40})([eE][+-]?[0-9]{1,3})?");

  // The invariant culture puts the month first, so 01.02.2026 is the 2nd of January.
  private static final List<DateTimeFormatter> DATES =
      Stream.of(
              "uuuu-M-d",
              "uuuu/M/d",
              "uuuu.M.d",
              "M/d/uuuu",
              "M.d.uuuu",
              "M-d-uuuu",
              "[EEE, ]d MMM uuuu")
          .map(Binder::dateAndTime)
          .toList();

  private static final Map<Class<?>, Function<String, Object>> CONVERTERS =
      Map.of(
          Integer.class, text -> Integer.valueOf(matching(INTEGER, text).group()),
          Long.class, text -> Long.valueOf(matching(INTEGER, text).group()),
          Double.class, text -> Double.valueOf(matching(DECIMAL, text).group()),
          BigDecimal.class, text -> new BigDecimal(matching(DECIMAL, text).group()),
          Boolean.class, Binder::truth,
          UUID.class, text -> UUID.fromString(matching(GUID, text).replaceFirst("$1-$2-$3-$4-$5")),
          OffsetDateTime.class, Binder::time,
          Instant.class, text -> time(text).toInstant(),
          LocalDateTime.class,
              text -> time(text).withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime(),
          LocalDate.class, text -> time(text).toLocalDate());

  private Binder() {}

  /** Returns the value, or nothing if ASP.NET would find the text invalid. */
  @SuppressWarnings("unchecked") // Class.cast would refuse the box of a primitive type.
  static <T> Optional<T> convert(String text, Class<T> type) {
    if (type == String.class) {
      return Optional.of((T) text);
    } else if (type.isEnum()) {
      return (Optional<T>) constant(type, text);
    }
    Function<String, Object> converter =
        CONVERTERS.get(MethodType.methodType(type).wrap().returnType());
    if (converter == null) {
      throw new UnsupportedOperationException(
          "A parameter cannot be read as %s. Use String, an enum or one of %s"
              .formatted(
                  type.getSimpleName(),
                  CONVERTERS.keySet().stream().map(Class::getSimpleName).sorted().toList()));
    }
    try {
      return Optional.of((T) converter.apply(text.strip()));
    } catch (IllegalArgumentException | DateTimeException invalid) {
      return Optional.empty();
    }
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // The caller has checked that the class is an enum.
  private static Optional<?> constant(Class type, String text) {
    Optional<EnumValue<?>> value = EnumValue.parse(type, text);
    return value.flatMap(EnumValue::constant);
  }

  private static Boolean truth(String text) {
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException(text);
    }
    return Boolean.valueOf(text);
  }

  private static OffsetDateTime time(String text) {
    DateTimeException last = null;
    for (DateTimeFormatter format : DATES) {
      try {
        return OffsetDateTime.parse(text, format);
      } catch (DateTimeParseException e) {
        last = e;
      }
    }
    throw requireNonNull(last);
  }

  private static Matcher matching(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.matches()) {
      throw new IllegalArgumentException(text);
    }
    return matcher;
  }

  private static DateTimeFormatter dateAndTime(String date) {
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(date + "[['T'][ ]H:mm[:ss[")
        .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
        .appendPattern("]][ 'GMT'][[ ]XXX][XX]]")
        .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
        .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
        .toFormatter(Locale.US)
        .withResolverStyle(ResolverStyle.STRICT);
  }
}
