package dev.prebug.stubs.internal.db.query;

import dev.prebug.stubs.internal.db.rows.FormulaColumn;
import dev.prebug.stubs.internal.db.rows.IndexedRows;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.StoredValues;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.store.FieldType;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A field, or a dot-walk such as manager.department.name or parent.ref_incident.caller_id. */
public final class FieldPath {
  private static final String CHILD_TABLE = "ref_";
  private static final int LONGEST_WALK = 50;

  /** The table of the first step. A row of another class has no value on this path. */
  private final TableSchema table;

  private final Column first;
  private final @Nullable FieldPath rest;

  private final boolean walk;

  private FieldPath(TableSchema table, Column first, @Nullable FieldPath rest, boolean walk) {
    this.walk = walk;
    this.table = table;
    this.first = first;
    this.rest = rest;
  }

  static @Nullable FieldPath resolve(Database db, TableSchema table, String path) {
    int dot = path.indexOf('.');
    if (dot < 0 || Column.isExpression(path)) {
      Column column = db.column(table, path);
      return column == null ? null : new FieldPath(table, column, null, false);
    }
    if (path.chars().filter(c -> c == '.').count() > LONGEST_WALK) {
      throw db.host.notModelled(
          "A dot-walk of more than " + LONGEST_WALK + " steps", "Shorten the walk.");
    }
    String step = path.substring(0, dot);
    String remainder = path.substring(dot + 1);
    if (step.startsWith(CHILD_TABLE) && table.column(step) == null) {
      TableSchema child = db.table(step.substring(CHILD_TABLE.length()));
      FieldPath inChild = child.isA(table.name()) ? resolve(db, child, remainder) : null;
      return inChild == null
          ? null
          : new FieldPath(inChild.table, inChild.first, inChild.rest, true);
    }
    Column column = db.column(table, step);
    if (column == null) {
      return null;
    }
    String target = column.reference();
    if (target == null || column.type() != FieldType.REFERENCE) {
      if (table.isComplete() && target == null) {
        return null;
      }
      throw db.host.notModelled(
          "A dot-walk through " + table + "." + step + ", which is not known as a reference,",
          ".declare(table(\"%s\").reference(\"%s\", \"<its table>\"))".formatted(table, step));
    }
    TableSchema next = db.table(target);
    db.host.queryReaches(next);
    FieldPath rest = resolve(db, next, remainder);
    return rest == null ? null : new FieldPath(table, column, rest, true);
  }

  /** Returns the field at the end of the walk. */
  public Column column() {
    return rest == null ? first : rest.column();
  }

  /** Returns the row that holds the last field, or null when a reference on the way is empty. */
  public @Nullable StoredRow holder(Database db, StoredRow row) {
    if (!startsAt(row)) {
      return null;
    }
    if (rest == null) {
      return row;
    }
    StoredRow next = db.referenced(row, first);
    return next == null ? null : rest.holder(db, next);
  }

  public @Nullable String read(Database db, StoredRow row) {
    StoredRow holder = holder(db, row);
    return holder == null ? null : holder.get(column());
  }

  /** Returns the display value at the end of the walk, or null when it is empty. */
  @Nullable String readDisplay(Database db, StoredRow row) {
    StoredRow holder = holder(db, row);
    String shown = holder == null ? "" : db.displayValue(holder, column());
    return shown.isEmpty() ? null : shown;
  }

  /**
   * Returns the walk that goes on from a reference to the text that it shows, or null unless every
   * row that it can point at shows the same field as it is stored.
   */
  @Nullable FieldPath toDisplayField(Database db) {
    if (rest != null) {
      FieldPath longer = rest.toDisplayField(db);
      return longer == null ? null : new FieldPath(table, first, longer, true);
    }
    String name = isComputed() ? null : first.reference();
    TableSchema target = name == null ? null : db.schema().find(name);
    if (target == null || !db.schema().showsPlainText(target)) {
      return null;
    }
    return new FieldPath(
        table, first, new FieldPath(target, target.displayColumn(), null, false), true);
  }

  /** Returns the roots of the tables that the walk leads into. */
  List<String> otherTables() {
    return rest == null
        ? List.of()
        : Stream.concat(Stream.of(rest.table.root()), rest.otherTables().stream()).toList();
  }

  boolean startsAt(StoredRow row) {
    return row.table().isA(table.name());
  }

  boolean isWalk() {
    return walk;
  }

  TableSchema table() {
    return table;
  }

  /** Returns whether the value is worked out at each read, so that no index can hold it. */
  boolean isComputed() {
    return column() instanceof FormulaColumn;
  }

  /** Finds the rows whose value has one of some keys, or gives null if that takes more effort. */
  @Nullable Collection<IndexedRows.Entry> withKeys(
      Database db, Collection<String> keys, int effort) {
    return rest == null
        ? withOwnKeys(db, keys, effort)
        : leadingTo(db, effort, end -> end.withOwnKeys(db, keys, effort));
  }

  /** Finds rows by the field at the end of the walk, and follows the indexes back from them. */
  @Nullable Collection<IndexedRows.Entry> leadingTo(
      Database db, int effort, Function<FieldPath, @Nullable Collection<IndexedRows.Entry>> find) {
    if (rest == null) {
      return find.apply(this);
    }
    Collection<IndexedRows.Entry> targets = rest.leadingTo(db, effort, find);
    if (targets == null || targets.size() > effort) {
      return null;
    }
    return withOwnKeys(
        db, targets.stream().map(e -> StoredValues.key(first, e.row.sysId())).toList(), effort);
  }

  private @Nullable Collection<IndexedRows.Entry> withOwnKeys(
      Database db, Collection<String> keys, int effort) {
    IndexedRows rows = db.storage(table);
    if (keys.size() == 1) {
      return rows.withKey(first, keys.iterator().next());
    }
    return RowMatcher.union(keys, key -> rows.withKey(first, key), effort);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FieldPath path
        && table.equals(path.table)
        && first.equals(path.first)
        && Objects.equals(rest, path.rest);
  }

  @Override
  public int hashCode() {
    return 31 * first.hashCode() + Objects.hashCode(rest);
  }
}
