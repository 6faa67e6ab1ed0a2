package dev.prebug.graph.internal.function;

import dev.prebug.graph.internal.value.CypherText;
import dev.prebug.graph.internal.value.NotModelled;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A date, a time of day and a zone, any of which may be missing. */
record TemporalParts(@Nullable LocalDate date, @Nullable LocalTime time, @Nullable ZoneId zone) {
  private static final List<DateTimeFormatter> DATES =
      formats("uuuu-MM-dd", "uuuu-M-d", "uuuuMMdd", "uuuu-DDD");
  private static final List<DateTimeFormatter> TIMES =
      Stream.of("HH[:mm[:ss", "HH[mm[ss")
          .map(
              pattern ->
                  new DateTimeFormatterBuilder()
                      .appendPattern(pattern)
                      .optionalStart()
                      .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
                      .toFormatter(Locale.ROOT)
                      .withResolverStyle(ResolverStyle.STRICT))
          .toList();
  private static final Pattern TIME_AND_ZONE =
      Pattern.compile("([\\d:.]+)(Z|[-+][\\d:]+)?(?:\\[(.+)])?");

  static TemporalParts of(Temporal value) {
    return new TemporalParts(
        value.query(TemporalQueries.localDate()),
        value.query(TemporalQueries.localTime()),
        value.query(TemporalQueries.zone()));
  }

  /** Reads the ISO 8601 forms in common use. Any other is named, since Neo4j knows a few more. */
  static Temporal parse(String kind, String text, ZonedDateTime now) {
    boolean dated = kind.contains("date");
    int split = dated ? text.indexOf('T') : -1;
    String clock = !dated ? text : split < 0 ? "00" : text.substring(split + 1);
    Matcher parts = TIME_AND_ZONE.matcher(clock);
    if (!parts.matches()) {
      throw unknownForm(text);
    }
    boolean zoned = parts.group(2) != null || parts.group(3) != null;
    if ((kind.equals("date") && split >= 0) || (kind.startsWith("local") && zoned)) {
      throw new IllegalArgumentException(
          "Text cannot be parsed to a " + kind + ": " + CypherText.brief(text));
    }
    LocalDate date = dated ? parseDate(split < 0 ? text : text.substring(0, split)) : null;
    LocalTime time = LocalTime.from(first(TIMES, parts.group(1)));
    ZoneOffset offset = parts.group(2) == null ? null : ZoneOffset.of(parts.group(2));
    ZoneId zone = parts.group(3) == null ? offset : ZoneId.of(parts.group(3));
    if (date != null && offset != null && zone != null) {
      return ZonedDateTime.ofStrict(date.atTime(time), offset, zone);
    }
    return new TemporalParts(date, time, zone).as(kind, now);
  }

  /** The value of the kind that the function of that name gives. */
  Temporal as(String kind, ZonedDateTime now) {
    if (!kind.contains("date")) {
      if (time == null) {
        throw new IllegalArgumentException("A " + kind + " needs a time of day");
      }
      ZoneId where = zone == null ? now.getZone() : zone;
      return kind.equals("localtime")
          ? time
          : time.atOffset(
              date == null
                  ? where.getRules().getOffset(now.toInstant())
                  : date.atTime(time).atZone(where).getOffset());
    }
    if (date == null) {
      throw new IllegalArgumentException("A " + kind + " needs a date");
    }
    LocalDateTime local = date.atTime(time == null ? LocalTime.MIDNIGHT : time);
    return kind.equals("date")
        ? date
        : kind.equals("localdatetime") ? local : local.atZone(zone == null ? now.getZone() : zone);
  }

  private static LocalDate parseDate(String text) {
    if (text.matches("\\d{4}(-\\d\\d)?")) {
      return LocalDate.parse((text + "-01-01").substring(0, 10));
    }
    return LocalDate.from(
        first(text.contains("W") ? List.of(DateTimeFormatter.ISO_WEEK_DATE) : DATES, text));
  }

  private static TemporalAccessor first(List<DateTimeFormatter> formats, String text) {
    for (DateTimeFormatter format : formats) {
      java.text.ParsePosition end = new java.text.ParsePosition(0);
      if (format.parseUnresolved(text, end) != null && end.getIndex() == text.length()) {
        return format.parse(text);
      }
    }
    throw unknownForm(text);
  }

  private static NotModelled unknownForm(String text) {
    return new NotModelled(
        "the date or time " + CypherText.brief(text) + ", which is not in a common ISO 8601 form");
  }

  private static List<DateTimeFormatter> formats(String... patterns) {
    return Stream.of(patterns)
        .map(
            pattern ->
                DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
                    .withResolverStyle(ResolverStyle.STRICT))
        .toList();
  }
}
