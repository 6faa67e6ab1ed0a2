package dev.prebug.stubs.internal.glide.query;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.prebug.stubs.internal.db.query.Database;
import dev.prebug.stubs.internal.db.query.FieldPath;
import dev.prebug.stubs.internal.db.query.Query;
import dev.prebug.stubs.internal.db.query.QueryOperator;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.StoredDates;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.load.internal.UnrunLogic.OnUse;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.store.FieldType;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sorts a GlideAggregate's rows into periods by a date field. */
@FunctionalInterface
interface AggregateTrend {
  /**
   * One period.
   *
   * @param order what periods sort by
   * @param labels what {@code getValue} gives for it, by name
   */
  record Period(long order, Map<String, @Nullable String> labels) {}

  /** Returns a row's period, or null if the row is left out. */
  @Nullable Period of(StoredRow row);

  /** Reads the arguments of {@code addTrend}. */
  static AggregateTrend byInterval(GlideAggregate it, Call call) {
    Function<LocalDateTime, Period> period = interval(it, call);
    call.assume(PlatformAssumptions.TREND);
    Database db = it.platform.db();
    FieldPath path = dateField(it, call);
    ZoneId zone = path.column().type() == FieldType.DATE ? ZoneOffset.UTC : call.now().getZone();
    return row -> {
      LocalDateTime time = StoredDates.parse(requireNonNullElse(path.read(db, row), ""));
      return time == null
          ? new Period(Long.MIN_VALUE, Collections.singletonMap("timeref", null))
          : period.apply(LocalDateTime.ofInstant(time.toInstant(ZoneOffset.UTC), zone));
    };
  }

  private static Function<LocalDateTime, Period> interval(GlideAggregate it, Call call) {
    return switch (call.string(1).toLowerCase(Locale.ROOT)) {
      case "year" -> time -> inYear(time, 0, time.getYear());
      case "quarter" -> numbered(time -> (time.getMonthValue() + 2) / 3);
      case "month" -> numbered(LocalDateTime::getMonthValue);
      case "week" -> {
        Platform.of(call).unapplied().reach(OnUse.WEEK_TREND);
        yield AggregateTrend::week;
      }
      case "date" -> time -> inYear(time, time.getDayOfYear(), time.toLocalDate());
      case "dayofweek" -> time -> weekday(time, it.includesYear);
      case "hour" -> numbered(LocalDateTime::getHour);
      case "minute" -> {
        long minutes = call.isMissing(2) ? 1 : call.integer(2);
        if (minutes < 1) {
          throw call.notModelled("A trend by " + minutes + " minutes", "Give 1 or more.");
        }
        yield time -> {
          long into = time.get(ChronoField.MINUTE_OF_DAY) % minutes;
          return moment(time.truncatedTo(ChronoUnit.MINUTES).minusMinutes(into));
        };
      }
      case "value" -> AggregateTrend::moment;
      default ->
          throw call.notModelled(
              "A trend by " + call.string(1),
              "Year, quarter, month, week, date, dayofweek, hour, minute and value are.");
    };
  }

  private static Function<LocalDateTime, Period> numbered(Function<LocalDateTime, Integer> part) {
    return time -> inYear(time, part.apply(time), part.apply(time));
  }

  private static Period inYear(LocalDateTime time, int place, Object name) {
    return new Period(
        time.getYear() * 1000L + place, Map.of("timeref", name + "/" + time.getYear()));
  }

  private static Period week(LocalDateTime time) {
    // An ISO week belongs to the year of its Thursday.
    LocalDateTime thursday = time.with(DayOfWeek.THURSDAY);
    int week = thursday.get(ChronoField.ALIGNED_WEEK_OF_YEAR);
    return inYear(thursday, week, week);
  }

  private static Period weekday(LocalDateTime time, boolean includesYear) {
    int fromSunday = time.getDayOfWeek().getValue() % 7;
    String name = DateTimeFormatter.ofPattern("EEEE", Locale.ENGLISH).format(time);
    return includesYear
        ? inYear(time, fromSunday, name)
        : new Period(fromSunday, Map.of("timeref", name));
  }

  private static Period moment(LocalDateTime time) {
    return new Period(
        time.toEpochSecond(ZoneOffset.UTC),
        Map.of("timeref", StoredDates.format(time) + "/" + time.getYear()));
  }

  /** Reads the arguments of {@code addBizCalendarTrend}. */
  static AggregateTrend byCalendar(GlideAggregate it, Call call) {
    Database db = it.platform.db();
    FieldPath path = dateField(it, call);
    NavigableMap<String, String> endByStart = spans(db, call);
    call.assume(PlatformAssumptions.CALENDAR_TREND);
    return row -> {
      LocalDateTime time = StoredDates.parse(requireNonNullElse(path.read(db, row), ""));
      String stored = time == null ? "" : StoredDates.format(time);
      Map.Entry<String, String> span = endByStart.floorEntry(stored);
      return span == null || stored.compareTo(span.getValue()) >= 0
          ? null
          : new Period(
              requireNonNull(StoredDates.parse(span.getKey())).toEpochSecond(ZoneOffset.UTC),
              Map.of("bizcalref", span.getKey(), "bizcalrefend", span.getValue()));
    };
  }

  private static NavigableMap<String, String> spans(Database db, Call call) {
    var query = new Query(db.table("business_calendar_span"));
    query.add("calendar", QueryOperator.EQUALS, call.string(1));
    query.addEncoded("startISNOTEMPTY^endISNOTEMPTY^ORDERBYstart");
    var endByStart = new TreeMap<String, String>();
    for (StoredRow span : db.select(query).rows()) {
      String start = requireNonNull(span.get("start"));
      if (!endByStart.isEmpty() && endByStart.lastEntry().getValue().compareTo(start) > 0) {
        throw call.notModelled("A calendar whose entries overlap", "They do at " + start + ".");
      }
      endByStart.put(start, requireNonNull(span.get("end")));
    }
    if (endByStart.isEmpty()) {
      throw call.notModelled(
          "The business calendar " + call.string(1),
          "Load or insert its business_calendar_span rows.");
    }
    return endByStart;
  }

  private static FieldPath dateField(GlideAggregate it, Call call) {
    FieldPath path = AggregateFunction.path(it.platform.db(), it.table, call.string(0), call);
    if (!path.column().type().isTemporal()) {
      throw call.notModelled("A trend over " + call.string(0), "It is not declared as a date.");
    }
    return path;
  }
}
