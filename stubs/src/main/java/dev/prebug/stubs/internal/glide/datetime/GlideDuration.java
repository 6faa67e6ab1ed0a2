package dev.prebug.stubs.internal.glide.datetime;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.script.Call;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A length of time, kept as that long after 1970-01-01 00:00:00. */
public final class GlideDuration extends GlideDateTime {
  private static final Pattern DAYS_AND_TIME =
      Pattern.compile("(?:(\\d{1,9}) )?(\\d{1,9}):(\\d\\d?):(\\d\\d?)");

  public GlideDuration(long millis) {
    super(millis, ZoneOffset.UTC);
  }

  Duration length() {
    return Duration.ofMillis(millis);
  }

  @Override
  public void parse(String text, ZoneId readIn, Call call) {
    Matcher parts = DAYS_AND_TIME.matcher(text.strip());
    if (!parts.matches()) {
      super.parse(text, readIn, call);
      return;
    }
    setMillis(
        Duration.ofDays(Long.parseLong(requireNonNullElse(parts.group(1), "0")))
            .plusHours(Long.parseLong(parts.group(2)))
            .plusMinutes(Long.parseLong(parts.group(3)))
            .plusSeconds(Long.parseLong(parts.group(4)))
            .toMillis());
  }

  /** Returns {@code d HH:mm:ss}, without the days if there are none. */
  String daysAndTime() {
    Duration length = length().abs();
    String days = length.toDays() == 0 ? "" : length.toDays() + " ";
    return (millis < 0 ? "-" : "")
        + days
        + DateFormats.TIME.format(LocalTime.MIDNIGHT.plus(length));
  }

  @Override
  String display(Call call) {
    Duration length = length().abs();
    if ((length.toMinutes() == 0 && length.toSecondsPart() != 0) || millis < 0) {
      call.assume(PlatformAssumptions.DURATION_TEXT);
    }
    String text =
        length.toMinutes() == 0
            ? count(length.toSeconds(), "Second")
            : Stream.of(
                    count(length.toDays(), "Day"),
                    count(length.toHoursPart(), "Hour"),
                    count(length.toMinutesPart(), "Minute"))
                .filter(part -> !part.startsWith("0"))
                .collect(Collectors.joining(" "));
    return millis < 0 ? "-" + text : text;
  }

  private static String count(long amount, String unit) {
    return amount + " " + unit + (amount == 1 ? "" : "s");
  }
}
