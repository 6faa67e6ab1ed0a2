package dev.prebug.core.producer;

import static java.util.Objects.requireNonNull;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Reads the common spellings of a date as .NET's invariant culture does on a server in UTC. That
 * culture puts the month first, so 01.02.2026 is the 2nd of January.
 */
final class InvariantDates {
  private static final int FIRST_TWO_DIGIT_YEAR = 1950;
  private static final List<DateTimeFormatter> FORMATS =
      Stream.concat(
              Stream.of(
                      "uuuu-M[-d]",
                      "uuuu/M/d",
                      "uuuu.M.d",
                      "[EEE, ]d [MMMM][MMM] uuuu",
                      "[MMMM][MMM] d[,] uuuu")
                  .map(pattern -> start().appendPattern(pattern)),
              Stream.of("M/d/", "M.d.", "M-d-")
                  .map(
                      pattern ->
                          start()
                              .appendPattern(pattern)
                              .appendValueReduced(ChronoField.YEAR, 2, 4, FIRST_TWO_DIGIT_YEAR)))
          .map(InvariantDates::withOptionalTime)
          .toList();

  private InvariantDates() {}

  static OffsetDateTime time(String text) {
    DateTimeException last = null;
    for (DateTimeFormatter format : FORMATS) {
      try {
        TemporalAccessor parsed = format.parse(text);
        LocalTime time = parsed.query(TemporalQueries.localTime());
        return OffsetDateTime.of(
            LocalDate.from(parsed),
            time == null ? LocalTime.MIDNIGHT : time,
            ZoneOffset.from(parsed));
      } catch (DateTimeException e) {
        last = e;
      }
    }
    throw requireNonNull(last);
  }

  /** A {@code DateOnly} takes a time only if that is midnight. */
  static LocalDate date(String text) {
    OffsetDateTime time = time(text);
    if (!time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      throw new DateTimeException(text + " has a time of day");
    }
    return time.toLocalDate();
  }

  private static DateTimeFormatterBuilder start() {
    return new DateTimeFormatterBuilder().parseCaseInsensitive();
  }

  private static DateTimeFormatter withOptionalTime(DateTimeFormatterBuilder date) {
    return date.appendPattern("[ h:mm[:ss] a][['T'][ ]H:mm[:ss[")
        .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
        .appendPattern("]][ 'GMT'][[ ]XXX][XX]]")
        .parseDefaulting(ChronoField.DAY_OF_MONTH, 1)
        .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
        .toFormatter(Locale.US)
        .withResolverStyle(ResolverStyle.STRICT);
  }
}
