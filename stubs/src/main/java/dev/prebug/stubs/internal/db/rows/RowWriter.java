package dev.prebug.stubs.internal.db.rows;

import static java.util.stream.Collectors.joining;

import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.StoredDates;
import dev.prebug.stubs.internal.db.schema.StoredValues;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What happens to values on their way into a table: stamps, cuts and unique keys. */
final class RowWriter {
  private static final String CLASS_NAME = "sys_class_name";

  /** Rows share these, where each would otherwise keep a copy. */
  private static final List<String> SMALL_COUNTS = List.of("0", "1", "2", "3", "4", "5", "6", "7");

  private final RowStore db;
  private String lastError = "";
  private long stampSecond = Long.MIN_VALUE;
  private String stamp = "";

  RowWriter(RowStore db) {
    this.db = db;
  }

  String lastError() {
    return lastError;
  }

  @Nullable StoredRow insert(TableSchema given, @Nullable String[] givenValues, boolean sysFields) {
    TableSchema table = classOf(given, givenValues);
    @Nullable String[] values =
        table.equals(given) ? givenValues : StoredRow.of(given, givenValues).valuesAs(table);
    String sysId = values[TableSchema.SYS_ID];
    if (sysId == null) {
      values[TableSchema.SYS_ID] = db.host.newSysId();
    } else if (db.storage(table).find(sysId) != null) {
      lastError = "Unique Key violation detected by database: " + table + ".sys_id " + sysId;
      return null;
    }
    if (sysFields) {
      stampCreated(values);
    }
    StoredRow row = finish(table, values, null);
    if (row != null) {
      db.storage(table).add(row);
      db.inserted(row);
    }
    return row;
  }

  @Nullable StoredRow update(StoredRow before, @Nullable String[] given, boolean sysFields) {
    IndexedRows rows = db.storage(before.table());
    IndexedRows.Entry entry = rows.find(before.sysId());
    if (entry == null) {
      lastError = "The record " + before + " no longer exists";
      return null;
    }
    StoredRow stored = entry.row;
    @Nullable String[] values = stored.equals(before) ? given : changesOnto(stored, before, given);
    TableSchema table = classOf(stored.table(), values);
    if (!table.equals(stored.table())) {
      values = StoredRow.of(stored.table(), values).valuesAs(table);
    }
    values[TableSchema.SYS_ID] = stored.sysId();
    if (sysFields) {
      String count = values[TableSchema.MOD_COUNT];
      long next = count == null ? 1 : Long.parseLong(count) + 1;
      values[TableSchema.MOD_COUNT] =
          next >= 0 && next < SMALL_COUNTS.size()
              ? SMALL_COUNTS.get((int) next)
              : Long.toString(next);
      stampUpdated(values);
    }
    StoredRow row = finish(table, values, stored);
    if (row != null) {
      rows.replace(entry, row);
    }
    return row;
  }

  StoredRow put(TableSchema given, Map<String, String> fields) {
    String sysId = fields.get("sys_id");
    StoredRow old = sysId == null ? null : db.get(given, sysId);
    TableSchema table = old != null ? old.table() : db.table(given.name());
    @Nullable String[] values = old != null ? old.copyValues() : table.blank();
    if (old == null) {
      stampCreated(values);
      for (Column column : table.defaulted) {
        if (!DefaultValues.isScripted(column)) {
          values[column.slot()] = db.normalize(column, column.defaultValue());
        }
      }
    }
    fields.forEach(
        (name, text) -> {
          Column column = db.column(table, name);
          if (column != null) {
            values[column.slot()] = db.normalize(column, text);
          }
        });
    StoredRow row = old != null ? update(old, values, false) : insert(table, values, false);
    if (row == null) {
      throw new IllegalArgumentException(lastError);
    }
    return row;
  }

  /** Stores a row again after the schema has changed. */
  void relocate(StoredRow row) {
    TableSchema table = db.table(row.table().name());
    @Nullable String[] values = row.valuesAs(table);
    for (Column column : table.columns()) {
      String value = values[column.slot()];
      values[column.slot()] = value == null ? null : db.normalize(column, value);
    }
    fillImplied(table, values);
    db.storageAsIs(table).add(StoredRow.of(table, values));
  }

  private static @Nullable String[] changesOnto(
      StoredRow stored, StoredRow before, @Nullable String[] given) {
    StoredRow after = StoredRow.of(before.table(), given);
    @Nullable String[] values = stored.copyValues();
    for (Column column : before.table().columns()) {
      Column target = stored.table().column(column.name());
      if (target != null && !Objects.equals(before.get(column), after.get(column))) {
        values[target.slot()] = after.get(column);
      }
    }
    return values;
  }

  /** Setting sys_class_name moves a row to another table of the same hierarchy. */
  private TableSchema classOf(TableSchema table, @Nullable String[] values) {
    Column column = table.column(CLASS_NAME);
    String named = column == null ? null : values[column.slot()];
    TableSchema other = db.table(named == null ? table.name() : named);
    return other.root().equals(table.root()) ? other : db.table(table.name());
  }

  private @Nullable StoredRow finish(
      TableSchema table, @Nullable String[] values, @Nullable StoredRow stored) {
    fillImplied(table, values);
    if (table.isA("sys_user")) {
      CalculatedUserName.calculate(table, values, stored, db.assume);
    }
    for (Column column : table.bounded) {
      String value = values[column.slot()];
      if (value != null
          && value.length() > column.capacity()
          && value.codePointCount(0, value.length()) > column.capacity()) {
        String kept = value.substring(0, value.offsetByCodePoints(0, column.capacity()));
        values[column.slot()] = kept;
        db.host.truncated(table.name(), column.name(), value, kept);
      }
    }
    StoredRow row = StoredRow.of(table, values);
    if (!table.confidential.isEmpty() || table.name().equals("sys_properties")) {
      db.host.storedConfidential(row);
    }
    for (List<Column> key : table.uniqueKeys) {
      if (isTaken(row, key, stored)) {
        lastError =
            "Unique Key violation detected by database: %s.%s '%s'"
                .formatted(
                    table,
                    key.stream().map(Column::name).collect(joining(",")),
                    key.stream().map(it -> row.get(it)).collect(joining("-")));
        return null;
      }
    }
    return row;
  }

  private static void fillImplied(TableSchema table, @Nullable String[] values) {
    for (Column column : table.booleans) {
      if (values[column.slot()] == null) {
        values[column.slot()] = "false";
      }
    }
    Column className = table.column(CLASS_NAME);
    if (className != null) {
      values[className.slot()] = table.name();
    }
  }

  /** As in SQL, a key with an empty field is never taken. */
  private boolean isTaken(StoredRow row, List<Column> key, @Nullable StoredRow stored) {
    Collection<IndexedRows.Entry> fewest = null;
    boolean isUnchanged = true;
    for (Column column : key) {
      isUnchanged &= stored != null && Objects.equals(row.get(column), stored.get(column.name()));
    }
    if (isUnchanged) {
      return false;
    }
    for (Column column : key) {
      String value = row.get(column);
      if (value == null) {
        return false;
      }
      var same = db.storage(row.table()).withKey(column, StoredValues.key(column, value));
      fewest = fewest == null || same.size() < fewest.size() ? same : fewest;
    }
    for (IndexedRows.Entry other : Objects.requireNonNull(fewest)) {
      if (!other.row.sysId().equals(row.sysId())
          && key.stream().allMatch(it -> keyOf(row, it).equals(keyOf(other.row, it)))) {
        return true;
      }
    }
    return false;
  }

  private static String keyOf(StoredRow row, Column column) {
    String value = row.table().column(column.name()) == null ? null : row.get(column.name());
    return value == null ? "" : StoredValues.key(column, value);
  }

  private void stampCreated(@Nullable String[] values) {
    stampUpdated(values);
    values[TableSchema.CREATED_ON] = values[TableSchema.UPDATED_ON];
    values[TableSchema.CREATED_BY] = values[TableSchema.UPDATED_BY];
    values[TableSchema.MOD_COUNT] = "0";
  }

  private void stampUpdated(@Nullable String[] values) {
    Instant now = db.host.now();
    if (now.getEpochSecond() != stampSecond) {
      stampSecond = now.getEpochSecond();
      stamp = StoredDates.format(now);
    }
    values[TableSchema.UPDATED_ON] = stamp;
    values[TableSchema.UPDATED_BY] = db.host.userName();
  }
}
