package dev.prebug.stubs.internal.glide.datetime;

import dev.prebug.stubs.internal.db.schema.DatabaseAssumptions;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.script.Call;
import java.text.Format;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes dates as the platform does. */
public final class DateFormats {
  public static final DateTimeFormatter DATE_TIME = pattern("uuuu-MM-dd HH:mm:ss");
  static final DateTimeFormatter DATE = pattern("uuuu-MM-dd");
  public static final DateTimeFormatter TIME = pattern("HH:mm:ss");

  /**
   * The patterns that GlideDateTime's constructor tries, in the order of its page and KB0594666.
   */
  private static final List<Format> ACCEPTED =
      Stream.of(
              "uuuu-M-d H:m:s",
              "M/d/uuuu H:m:s",
              "M-d-uuuu H:m:s",
              "M-d-uuuu H:m",
              "M-d-uuuu",
              "M/d/uu H:m:s",
              "M/d/uuuu",
              "d-M-uuuu H:m:s",
              "d-M-uuuu H.m.s",
              "d-M-uuuu H.m",
              "d-M-uu H:m:s",
              "d-M-uu H.m.s",
              "d/M/uuuu",
              "d-M-uuuu",
              "uuuu-M-d H:m",
              "uuuu-M-d",
              "d.M.uuuu H:m:s",
              "d.M.uuuu H.m.s",
              "d.M.uuuu h:m:s a",
              "d.M.uuuu h.m.s a",
              "d.M.uuuu")
          .map(text -> pattern(text).toFormat())
          .toList();

  private DateFormats() {}

  private static DateTimeFormatter pattern(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US).withResolverStyle(ResolverStyle.STRICT);
  }

  public static String utc(ZonedDateTime time) {
    return DATE_TIME.format(time.withZoneSameInstant(ZoneOffset.UTC));
  }

  /** Returns the time that the first fitting pattern reads, or null if none fits. */
  static @Nullable LocalDateTime parse(String text, Call call) {
    String trimmed = text.strip();
    LocalDateTime fromStart = null;
    for (Format format : ACCEPTED) {
      var position = new ParsePosition(0);
      if (format.parseObject(trimmed, position) instanceof TemporalAccessor parsed) {
        LocalDateTime time =
            parsed.isSupported(ChronoField.HOUR_OF_DAY)
                ? LocalDateTime.from(parsed)
                : LocalDate.from(parsed).atStartOfDay();
        if (position.getIndex() == trimmed.length()) {
          return time;
        }
        fromStart = fromStart == null ? time : fromStart;
      }
    }
    if (fromStart != null) {
      call.assume(
          trimmed.matches(".{10}T.{8}\\.\\d{3}[-+]\\d{4}")
              ? PlatformAssumptions.ISO_WITH_OFFSET
              : DatabaseAssumptions.ISO_DATE_TIME);
    }
    return fromStart;
  }

  /** Returns a script's own pattern, which the platform documents as SimpleDateFormat's. */
  static SimpleDateFormat custom(String pattern, ZoneId zone, Call call) {
    try {
      var format = new SimpleDateFormat(pattern, Locale.US);
      format.setTimeZone(TimeZone.getTimeZone(zone));
      format.setLenient(false);
      return format;
    } catch (IllegalArgumentException e) {
      throw call.error(e.getMessage() + " in the date format " + pattern);
    }
  }
}
