package dev.prebug.stubs.internal.db.query;

import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.DatabaseAssumptions;
import dev.prebug.stubs.internal.db.schema.StoredDates;
import dev.prebug.stubs.store.FieldType;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.time.temporal.WeekFields;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The operators that need a calendar. Days, weeks and months are those of the session's zone. */
final class DateComparisons {
  private static final Pattern PART =
      Pattern.compile(
          ".*datePart\\(\\s*'(\\w+)'\\s*,\\s*'(\\w{1,9})'\\s*,\\s*'(EE|GE|GT|LE|LT)'\\s*\\);?");
  private static final Pattern RELATIVE = Pattern.compile("@(\\w+)@(ago|ahead)@(\\d{1,7})");
  private static final Pattern APART =
      Pattern.compile("[\\w.]+@(\\w+)@(before|after|before_or_after|either)@(\\d{1,7})");

  private DateComparisons() {}

  /** Reads {@code Monday@javascript:gs.datePart('dayofweek','monday','GE')}. */
  static Predicate<String> part(Database db, QueryCondition.Term term, Column column) {
    Matcher parts = matched(db, term, PART);
    ToIntFunction<LocalDateTime> field =
        switch (parts.group(1)) {
          case "dayofweek" -> time -> fromSunday(time.getDayOfWeek());
          case "hour" -> LocalDateTime::getHour;
          case "week" -> time -> time.get(WeekFields.ISO.weekOfWeekBasedYear());
          case "month" -> LocalDateTime::getMonthValue;
          case "quarter" -> time -> time.get(IsoFields.QUARTER_OF_YEAR);
          case "year" -> LocalDateTime::getYear;
          default ->
              throw ValueComparisons.unsupported(db, "The date part " + parts.group(1), term);
        };
    int wanted = partValue(db, term, parts.group(2).toUpperCase(Locale.ROOT));
    QueryOperator operator =
        Objects.requireNonNull(QueryOperator.named("RELATIVE" + parts.group(3)));
    Function<String, LocalDateTime> local = local(db, term, column);
    return value -> operator.accepts(Integer.compare(field.applyAsInt(local.apply(value)), wanted));
  }

  private static int partValue(Database db, QueryCondition.Term term, String text) {
    if (text.chars().allMatch(Character::isDigit)) {
      return Integer.parseInt(text);
    }
    for (DayOfWeek day : DayOfWeek.values()) {
      if (day.name().equals(text)) {
        return fromSunday(day);
      }
    }
    for (Month month : Month.values()) {
      if (text.length() >= 3 && month.name().startsWith(text)) {
        return month.getValue();
      }
    }
    throw ValueComparisons.unsupported(db, "The day or month " + text, term);
  }

  private static int fromSunday(DayOfWeek day) {
    return day.getValue() % 7 + 1;
  }

  /** Reads {@code @hour@ago@1}. RELATIVEEE means in that same hour, day or other unit. */
  static Predicate<String> relative(Database db, QueryCondition.Term term, Column column) {
    Matcher parts = matched(db, term, RELATIVE);
    TemporalUnit unit = unit(db, term, parts.group(1));
    long amount = Long.parseLong(parts.group(3)) * (parts.group(2).equals("ago") ? -1 : 1);
    ZonedDateTime then = db.host.now().atZone(db.host.zone()).plus(amount, unit);
    Function<String, LocalDateTime> local = local(db, term, column);
    if (term.operator() == QueryOperator.RELATIVE_ON) {
      LocalDateTime start = startOf(unit, then.toLocalDateTime());
      return value -> startOf(unit, local.apply(value)).equals(start);
    }
    String bound =
        column.type() == FieldType.DATE
            ? then.toLocalDate().toString()
            : StoredDates.format(then.toInstant());
    return value -> term.operator().accepts(value.compareTo(bound));
  }

  /** Reads {@code other@day@before@3}. */
  static BiPredicate<String, String> apart(
      Database db, QueryCondition.Term term, Column left, Column right) {
    Matcher parts = matched(db, term, APART);
    TemporalUnit unit = unit(db, term, parts.group(1));
    String side = parts.group(2);
    long limit = Long.parseLong(parts.group(3));
    Function<String, LocalDateTime> first = local(db, term, left);
    Function<String, LocalDateTime> second = local(db, term, right);
    if (term.operator() != QueryOperator.MORE_THAN) {
      db.assume.accept(DatabaseAssumptions.DATE_DIFFERENCE);
    }
    return (a, b) -> {
      LocalDateTime own = first.apply(a);
      LocalDateTime other = second.apply(b);
      if ((side.equals("before") && own.isAfter(other))
          || (side.equals("after") && own.isBefore(other))) {
        return false;
      }
      long units = Math.abs(unit.between(own, other));
      return term.operator() == QueryOperator.MORE_THAN ? units > limit : units < limit;
    };
  }

  /** Reads {@code other@day}: the two fields are compared to the day. */
  static BiPredicate<String, String> inUnits(
      Database db, QueryCondition.Term term, Column left, Column right) {
    TemporalUnit unit = unit(db, term, term.value().substring(term.value().indexOf('@') + 1));
    Function<String, LocalDateTime> first = local(db, term, left);
    Function<String, LocalDateTime> second = local(db, term, right);
    return (a, b) ->
        term.operator()
            .accepts(startOf(unit, first.apply(a)).compareTo(startOf(unit, second.apply(b))));
  }

  private static Function<String, LocalDateTime> local(
      Database db, QueryCondition.Term term, Column column) {
    if (!column.type().isTemporal()) {
      throw ValueComparisons.unsupported(
          db, "A date operator on " + column + ", which is no date,", term);
    }
    ZoneId zone = db.host.zone();
    return value -> {
      LocalDateTime stored = Objects.requireNonNull(StoredDates.parse(value), value);
      return column.type() == FieldType.DATE_TIME ? StoredDates.inZone(stored, zone) : stored;
    };
  }

  private static TemporalUnit unit(Database db, QueryCondition.Term term, String name) {
    return switch (name) {
      case "minute" -> ChronoUnit.MINUTES;
      case "hour" -> ChronoUnit.HOURS;
      case "day", "dayofweek" -> ChronoUnit.DAYS;
      case "week" -> ChronoUnit.WEEKS;
      case "month" -> ChronoUnit.MONTHS;
      case "quarter" -> IsoFields.QUARTER_YEARS;
      case "year" -> ChronoUnit.YEARS;
      default -> throw ValueComparisons.unsupported(db, "The unit of time " + name, term);
    };
  }

  private static LocalDateTime startOf(TemporalUnit unit, LocalDateTime time) {
    LocalDateTime day = time.truncatedTo(ChronoUnit.DAYS);
    if (!(unit instanceof ChronoUnit standard)) {
      return day.with(IsoFields.DAY_OF_QUARTER, 1);
    }
    return switch (standard) {
      case WEEKS -> day.with(DayOfWeek.MONDAY);
      case MONTHS -> day.withDayOfMonth(1);
      case YEARS -> day.withDayOfYear(1);
      default -> time.truncatedTo(standard);
    };
  }

  private static Matcher matched(Database db, QueryCondition.Term term, Pattern pattern) {
    Matcher parts = pattern.matcher(term.value());
    if (!parts.matches()) {
      throw ValueComparisons.unsupported(db, "This form of " + term.operator().encoded(), term);
    }
    return parts;
  }
}
