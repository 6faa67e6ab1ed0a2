package dev.prebug.stubs.internal.glide.datetime;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The state of a GlideSchedule: the spans of a cmn_schedule and of the schedules that it includes.
 */
final class WorkingHours {
  private static final DateTimeFormatter SPAN_TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss", Locale.ROOT);

  /** How far ahead a search for open time looks. */
  private static final int MOST_DAYS = 3660;

  private record Span(
      LocalDateTime start,
      LocalDateTime end,
      String repeat,
      int every,
      String weekdays,
      LocalDate until,
      boolean excluded) {
    boolean startsOn(LocalDate day) {
      LocalDate first = start.toLocalDate();
      if (day.isBefore(first) || day.isAfter(until)) {
        return false;
      }
      int weekday = day.getDayOfWeek().getValue();
      String chosen =
          switch (repeat) {
            case "weekdays" -> "12345";
            case "weekends" -> "67";
            case "weekMWF" -> "135";
            case "weekTT" -> "24";
            default -> weekdays;
          };
      boolean onWeekday = chosen.indexOf('0' + weekday) >= 0;
      return switch (repeat) {
        case "" -> day.equals(first);
        case "daily" -> ChronoUnit.DAYS.between(first, day) % every == 0;
        case "weekly" ->
            onWeekday && ChronoUnit.WEEKS.between(first.with(DayOfWeek.MONDAY), day) % every == 0;
        case "monthly" ->
            day.getDayOfMonth() == first.getDayOfMonth()
                && ChronoUnit.MONTHS.between(first, day) % every == 0;
        case "yearly" ->
            MonthDay.from(day).equals(MonthDay.from(first))
                && ChronoUnit.YEARS.between(first, day) % every == 0;
        default -> onWeekday;
      };
    }
  }

  private record Period(Instant start, Instant end) {
    boolean contains(Instant time) {
      return !time.isBefore(start) && time.isBefore(end);
    }
  }

  ZoneId zone;
  String name = "";

  private final Platform platform;
  private final List<Span> spans = new ArrayList<>();

  WorkingHours(Platform platform) {
    this.platform = platform;
    this.zone = platform.zone();
  }

  /** A schedule's own zone wins. The given one counts for a floating schedule. */
  void load(String sysId, @Nullable ZoneId given, String excludedSpan) {
    StoredRow schedule = platform.db().get(platform.db().table("cmn_schedule"), sysId);
    if (schedule == null) {
      throw platform.notModelled(
          "The schedule " + sysId, "Load its cmn_schedule and cmn_schedule_span records.");
    }
    if (schedule.get("parent") != null) {
      // One page says that a parent's entries apply as well, and another that they constrain.
      throw platform.notModelled(
          "The parent of the schedule " + schedule.get("name"),
          "Empty that field with sn.update, and give the schedule all its entries.");
    }
    platform.unapplied().reach(schedule);
    String own = schedule.get("time_zone");
    zone = own != null ? zoneNamed(own) : requireNonNullElse(given, platform.zone());
    name = requireNonNullElse(schedule.get("name"), "");
    spans.clear();
    addSpans(sysId, excludedSpan, false);
    for (StoredRow child : rows("cmn_other_schedule", sysId)) {
      addSpans(
          requireNonNullElse(child.get("child_schedule"), "none"),
          excludedSpan,
          "exclude".equals(child.get("type")));
    }
  }

  ZoneId zoneNamed(String id) {
    try {
      return ZoneId.of(id, ZoneId.SHORT_IDS);
    } catch (DateTimeException e) {
      throw platform.notModelled("The time zone " + id, "Give an id such as Europe/Oslo.");
    }
  }

  private void addSpans(String schedule, String excludedSpan, boolean excluded) {
    for (StoredRow row : rows("cmn_schedule_span", schedule)) {
      if (row.sysId().equals(excludedSpan)) {
        continue;
      }
      String repeat = requireNonNullElse(row.get("repeat_type"), "");
      boolean byPosition =
          (repeat.equals("monthly")
                  && !"dom".equals(requireNonNullElse(row.get("monthly_type"), "dom")))
              || (repeat.equals("yearly")
                  && !"doy".equals(requireNonNullElse(row.get("yearly_type"), "doy")));
      if (byPosition
          || !repeat.matches("|daily|weekly|weekdays|weekends|weekMWF|weekTT|monthly|yearly")) {
        throw platform.notModelled(
            "The way that the schedule entry " + row.get("name") + " repeats",
            "Give its days as single entries.");
      }
      platform.assume(PlatformAssumptions.SCHEDULE);
      LocalDateTime start = time(row, "start_date_time");
      LocalDateTime end = time(row, "end_date_time");
      // The form ends a whole day at 23:59:59.
      end = end.toLocalTime().toSecondOfDay() == 86_399 ? end.plusSeconds(1) : end;
      String until = requireNonNullElse(row.get("repeat_until"), "00000000");
      spans.add(
          new Span(
              start,
              end,
              repeat,
              Math.max(1, Integer.parseInt(requireNonNullElse(row.get("repeat_count"), "1"))),
              requireNonNullElse(
                  row.get("days_of_week"), String.valueOf(start.getDayOfWeek().getValue())),
              until.startsWith("0000") ? LocalDate.MAX : parse(until + "T000000").toLocalDate(),
              excluded || "exclude".equals(row.get("type"))));
    }
  }

  private LocalDateTime time(StoredRow span, String field) {
    String text = requireNonNullElse(span.get(field), "");
    return text.endsWith("Z")
        ? LocalDateTime.ofInstant(
            parse(text.substring(0, text.length() - 1)).toInstant(ZoneOffset.UTC), zone)
        : parse(text);
  }

  private LocalDateTime parse(String text) {
    try {
      return LocalDateTime.parse(text, SPAN_TIME);
    } catch (DateTimeParseException e) {
      throw platform.notModelled(
          "The schedule time '" + text + "'", "Write it like 20260101T080000.");
    }
  }

  private List<StoredRow> rows(String name, String schedule) {
    TableSchema table = platform.db().table(name);
    List<StoredRow> rows =
        platform.db().rows(table, requireNonNull(table.column("schedule")), schedule);
    rows.forEach(platform.unapplied()::reach);
    return rows;
  }

  boolean isValid() {
    return !spans.isEmpty();
  }

  boolean contains(Instant time) {
    return open(dayOf(time)).stream().anyMatch(period -> period.contains(time));
  }

  Duration between(Instant from, Instant to) {
    Duration total = Duration.ZERO;
    for (LocalDate day = dayOf(from); !day.isAfter(dayOf(to)); day = day.plusDays(1)) {
      for (Period period : open(day)) {
        Duration part =
            Duration.between(
                later(period.start(), from), period.end().isBefore(to) ? period.end() : to);
        total = part.isNegative() ? total : total.plus(part);
      }
    }
    return total;
  }

  /** Returns when an amount of open time has passed, or null if it never does. */
  @Nullable Instant after(Instant from, Duration amount) {
    Duration left = amount;
    for (int days = 0; days < MOST_DAYS; days++) {
      for (Period period : open(dayOf(from).plusDays(days))) {
        Instant start = later(period.start(), from);
        Duration available = Duration.between(start, period.end());
        if (start.isBefore(period.end())) {
          if (available.compareTo(left) >= 0) {
            return start.plus(left);
          }
          left = left.minus(available);
        }
      }
    }
    return null;
  }

  /** Returns the open parts of a day, in order. A schedule with no open span is always open. */
  private List<Period> open(LocalDate day) {
    platform.sandbox().spend(1 + spans.size());
    var whole =
        new Period(
            day.atStartOfDay(zone).toInstant(), day.plusDays(1).atStartOfDay(zone).toInstant());
    List<Period> included = new ArrayList<>();
    if (spans.stream().allMatch(Span::excluded)) {
      platform.assume(PlatformAssumptions.OPEN_SCHEDULE);
      included.add(whole);
    }
    List<Period> excluded = new ArrayList<>();
    var edges = new TreeSet<>(List.of(whole.start(), whole.end()));
    for (Span span : spans) {
      long length = ChronoUnit.DAYS.between(span.start().toLocalDate(), span.end().toLocalDate());
      for (long back = 0; back <= Math.min(length, MOST_DAYS); back++) {
        LocalDate first = day.minusDays(back);
        if (span.startsOn(first)) {
          var period =
              new Period(
                  first.atTime(span.start().toLocalTime()).atZone(zone).toInstant(),
                  first.plusDays(length).atTime(span.end().toLocalTime()).atZone(zone).toInstant());
          (span.excluded() ? excluded : included).add(period);
          edges.addAll(List.of(period.start(), period.end()));
        }
      }
    }
    List<Period> open = new ArrayList<>();
    for (Instant edge : edges.subSet(whole.start(), whole.end())) {
      if (included.stream().anyMatch(it -> it.contains(edge))
          && excluded.stream().noneMatch(it -> it.contains(edge))) {
        open.add(new Period(edge, requireNonNull(edges.higher(edge))));
      }
    }
    return open;
  }

  private LocalDate dayOf(Instant time) {
    return LocalDate.ofInstant(time, zone);
  }

  private static Instant later(Instant a, Instant b) {
    return a.isAfter(b) ? a : b;
  }
}
