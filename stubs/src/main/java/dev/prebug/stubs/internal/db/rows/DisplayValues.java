package dev.prebug.stubs.internal.db.rows;

import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.StoredDates;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;

/** Stored values as a user sees them. */
final class DisplayValues {
  /** A display field can itself be a reference, and such references can form a ring. */
  private static final int DEEPEST = 10;

  private DisplayValues() {}

  static String of(RowStore db, StoredRow row, Column column) {
    return of(db, row, column, 0);
  }

  private static String of(RowStore db, StoredRow row, Column column, int depth) {
    String value = row.get(column);
    if (value == null || depth > DEEPEST) {
      return "";
    }
    return switch (column.type()) {
      case REFERENCE -> named(db, column, value, "", depth);
      case LIST -> {
        var names = new StringJoiner(", ");
        for (String item : value.split(",", -1)) {
          names.add(named(db, column, item, column.choices().getOrDefault(item, item), depth));
        }
        yield names.toString();
      }
      case DATE -> db.host.show(value);
      case DATE_TIME -> db.host.show(local(db, value));
      case TIME -> db.host.show(local(db, value).substring(11));
      case DURATION -> duration(Duration.between(time("1970-01-01"), time(value)));
      case INTEGER, DECIMAL -> withCommas(db, column, value, label(row, column, value));
      default -> label(row, column, value);
    };
  }

  private static String local(RowStore db, String utc) {
    return StoredDates.format(StoredDates.inZone(time(utc), db.host.zone()));
  }

  private static String withCommas(RowStore db, Column column, String value, String label) {
    if (!label.equals(value) || "none".equals(column.attributes().get("format"))) {
      return label;
    }
    if ("glide_duration".equals(column.attributes().get("format"))) {
      throw db.host.notModelled(
          "The attribute format=glide_duration of " + column,
          "Read its value, or declare the field with format=none.");
    }
    var number = new BigDecimal(value);
    if (column.isMoney()) {
      return (number.signum() < 0 ? "-$" : "$")
          + String.format(Locale.ROOT, "%,." + Math.max(2, number.scale()) + "f", number.abs());
    }
    return String.format(Locale.ROOT, "%,." + number.scale() + "f", number);
  }

  private static String label(StoredRow row, Column column, String value) {
    if (column.name().equals("sys_class_name")) {
      return row.table().label();
    }
    // The row's own class may have other choices than the table that was queried.
    Column own = Objects.requireNonNullElse(row.table().column(column.name()), column);
    return own.choices().getOrDefault(value, value);
  }

  private static String named(RowStore db, Column column, String id, String otherwise, int depth) {
    String table = column.reference();
    StoredRow target = table == null ? null : db.get(db.table(table), id);
    return target == null ? otherwise : of(db, target, target.table().displayColumn(), depth + 1);
  }

  private static String duration(Duration duration) {
    long[] amounts = {duration.toDays(), duration.toHoursPart(), duration.toMinutesPart()};
    String[] units = {"Day", "Hour", "Minute"};
    var words = new StringJoiner(" ").setEmptyValue(amount(duration.toSecondsPart(), "Second"));
    for (int i = 0; i < amounts.length; i++) {
      if (amounts[i] != 0) {
        words.add(amount(amounts[i], units[i]));
      }
    }
    return words.toString();
  }

  /** As the platform shows it, so with no separator between thousands. */
  private static String amount(long count, String unit) {
    return count + " " + unit + (count == 1 ? "" : "s");
  }

  private static LocalDateTime time(String stored) {
    return Objects.requireNonNull(StoredDates.parse(stored), stored);
  }
}
