package dev.prebug.stubs.internal.db.rows;

import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.DatabaseSchema;
import dev.prebug.stubs.internal.db.schema.StoredValues;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.store.FieldType;
import dev.prebug.stubs.store.TableDefinition;
import dev.prebug.support.NearestName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one instance's tables. Values are text, and null stands for empty. Business rules are
 * the caller's to run. Not thread-safe.
 */
public abstract class RowStore {
  public final DatabaseHost host;
  public final Consumer<String> assume;

  private final Map<String, IndexedRows> rowsByRoot = new LinkedHashMap<>();
  private final DefaultValues defaults = new DefaultValues(this);
  private final RowWriter writes = new RowWriter(this);
  private final DeferredRows deferred = new DeferredRows(this);
  private DatabaseSchema schema;

  /** Grows with each write and each change of the schema. */
  private long version;

  private long schemaVersion;

  protected RowStore(DatabaseSchema schema, DatabaseHost host) {
    this.schema = schema;
    this.host = host;
    this.assume = host::assume;
  }

  /** Is called after a new row was stored. */
  protected abstract void inserted(StoredRow row);

  public DatabaseSchema schema() {
    return schema;
  }

  /** Adds tables and fields, keeping the rows that are there. */
  public void declare(List<TableDefinition> definitions) {
    schema = schema.with(definitions);
    schemaVersion = ++version;
    for (String root : List.copyOf(rowsByRoot.keySet())) {
      Collection<IndexedRows.Entry> entries = Objects.requireNonNull(rowsByRoot.get(root)).all();
      if (entries.stream().anyMatch(entry -> !isCurrent(entry.row.table()))) {
        rowsByRoot.remove(root);
        entries.forEach(entry -> writes.relocate(entry.row));
      }
    }
    deferred.schemaChanged();
  }

  /** Returns a table, or fails as not modelled. */
  public TableSchema table(String name) {
    TableSchema table = schema.find(name);
    if (table == null) {
      List<String> known = List.copyOf(schema.names());
      throw host.notModelled(
          "The table " + name + suggestion(name, known),
          ".declare(table(\"%s\")%s)"
              .formatted(name, name.startsWith("cmdb_ci_") ? ".extending(\"cmdb_ci\")" : ""));
    }
    return table;
  }

  /** Returns a column. An unknown one is null if the table is complete, and otherwise fails. */
  public @Nullable Column column(TableSchema table, String name) {
    Column column = table.column(name);
    if (column == null && Column.isExpression(name)) {
      return host.computed(table, name);
    }
    if (column == null) {
      host.lacksField(table, name);
    }
    // No table has a field without a name.
    if (column == null && !table.isComplete() && !name.isEmpty()) {
      List<String> known = table.columns().stream().map(Column::name).toList();
      throw host.notModelled(
          "The field "
              + table
              + "."
              + name
              + childWith(table, name).orElseGet(() -> suggestion(name, known)),
          ".declare(table(\"%s\").field(\"%s\")), or if the real table lacks it too, .declare(table(\"%s\").complete())"
              .formatted(table, name, table));
    }
    return column;
  }

  private Optional<String> childWith(TableSchema table, String field) {
    return schema.descendants(table.name()).stream()
        .map(child -> child.column(field))
        .filter(Objects::nonNull)
        .map(
            column ->
                " (only its child %1$s has it: query that, or walk ref_%1$s)"
                    .formatted(column.owner()))
        .findFirst();
  }

  private static String suggestion(String name, List<String> known) {
    return NearestName.similar(name, known).map(near -> " (did you mean " + near + "?)").orElse("");
  }

  /** Returns the value that a field holds after text is assigned to it. */
  public @Nullable String normalize(Column column, @Nullable String text) {
    return StoredValues.stored(column, text, assume);
  }

  /** Fills the empty fields that have a default, and gives a numbered row its number. */
  public void applyDefaults(TableSchema table, @Nullable String[] values) {
    defaults.apply(table, values);
  }

  /** Takes the next number of a table, or returns null when it has no numbering. */
  public @Nullable String nextNumber(TableSchema table) {
    return defaults.nextNumber(table);
  }

  /**
   * Stores a new row, and keeps the array. Returns null on a duplicate key.
   *
   * @param sysFields whether to stamp the created and updated fields and the counter
   */
  public @Nullable StoredRow insert(
      TableSchema table, @Nullable String[] values, boolean sysFields) {
    return writes.insert(table, values, sysFields);
  }

  /**
   * Stores the fields in which the values differ from {@code before}, so that what another writer
   * changed meanwhile is kept. Returns null on a duplicate key or when the row is gone.
   */
  public @Nullable StoredRow update(
      StoredRow before, @Nullable String[] values, boolean sysFields) {
    return writes.update(before, values, sysFields);
  }

  /** Returns why the latest insert or update returned null. */
  public String lastError() {
    return writes.lastError();
  }

  /** Returns whether the row was still there. */
  public boolean delete(StoredRow row) {
    IndexedRows rows = storage(row.table());
    IndexedRows.Entry entry = rows.find(row.sysId());
    if (entry != null) {
      rows.remove(entry);
    }
    return entry != null;
  }

  /**
   * Inserts a row as data, or updates the one with its sys_id. Fields that are not given get their
   * fixed defaults and stamps; no script runs. Unknown fields are treated as in {@link #column}.
   */
  public StoredRow put(TableSchema table, Map<String, String> fields) {
    return writes.put(table, fields);
  }

  /** As {@link #put}, but an application file waits until its table is first used. */
  public void load(String tableName, Map<String, String> fields) {
    TableSchema table = table(tableName);
    if (DeferredRows.covers(table)) {
      deferred.add(table, fields);
    } else {
      put(table, fields);
    }
  }

  public @Nullable StoredRow get(TableSchema table, String sysId) {
    IndexedRows.Entry entry = storage(table).find(sysId);
    return entry != null && entry.row.table().isA(table.name()) ? entry.row : null;
  }

  /** Returns the rows of a table and its descendants in the order of insertion. */
  public List<StoredRow> rows(TableSchema table) {
    var rows = new ArrayList<StoredRow>();
    for (IndexedRows.Entry entry : storage(table).all()) {
      if (entry.row.table().isA(table.name())) {
        rows.add(entry.row);
      }
    }
    return rows;
  }

  /** Returns the rows whose field equals a value, by index and in the order of insertion. */
  public List<StoredRow> rows(TableSchema table, Column column, String value) {
    var rows = new ArrayList<StoredRow>();
    for (IndexedRows.Entry entry :
        storage(table).withKey(column, StoredValues.key(column, value))) {
      if (entry.row.table().isA(table.name())) {
        rows.add(entry.row);
      }
    }
    return rows;
  }

  /** Returns the row that a reference points at, or null when it is empty or dangling. */
  public @Nullable StoredRow referenced(StoredRow row, Column column) {
    String sysId = row.get(column);
    String target = column.reference();
    return sysId == null || target == null ? null : get(table(target), sysId);
  }

  /** Returns the sys_id of the first row that a reference would show as this text. */
  public @Nullable String referenceTo(Column column, String displayValue) {
    TableSchema target = column.reference() == null ? null : schema.find(column.reference());
    List<StoredRow> rows =
        target == null || displayValue.isEmpty()
            ? List.of()
            : rows(target, target.displayColumn(), displayValue);
    return rows.isEmpty() ? null : rows.get(0).sysId();
  }

  /** Returns the value of a choice, reference or list that is displayed as a text, if any is. */
  public @Nullable String displayedAs(Column column, String text) {
    // Any comma splits a list, even one inside a name (KB0622075).
    return column.type() != FieldType.LIST
        ? itemDisplayedAs(column, text)
        : Stream.of(text.split(",", -1))
            .map(String::strip)
            .map(item -> Objects.requireNonNullElse(itemDisplayedAs(column, item), item))
            .collect(Collectors.joining(","));
  }

  private @Nullable String itemDisplayedAs(Column column, String text) {
    return column.choices().entrySet().stream()
        .filter(choice -> choice.getValue().equalsIgnoreCase(text))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElseGet(() -> referenceTo(column, text));
  }

  /** Returns the text that stands for a row in references. */
  public String displayValue(StoredRow row) {
    return displayValue(row, row.table().displayColumn());
  }

  /** Returns a field as a user sees it: names for references, labels for choices, local time. */
  public String displayValue(StoredRow row, Column column) {
    return DisplayValues.of(this, row, column);
  }

  /** Returns the ascending order of a column's stored values. */
  public Comparator<@Nullable String> ordering(Column column) {
    return StoredValues.ordering(column);
  }

  /** Returns what two values share exactly when the database holds them equal. */
  public String key(Column column, @Nullable String value) {
    return StoredValues.key(column, value);
  }

  public IndexedRows storage(TableSchema table) {
    deferred.storeFor(table);
    if (table.name().equals("syslog")) {
      host.storeLog();
    }
    return storageAsIs(table);
  }

  /** Returns the index of a table that has a definition. It may not be built yet. */
  public OrderedIndex orderedIndex(TableSchema table, OrderedIndex.Definition definition) {
    OrderedIndex index = storage(table).ordered(definition);
    List<String> roots = definition.otherTables();
    long latest = roots == null ? version : roots.isEmpty() ? 0 : schemaVersion;
    for (String root : Objects.requireNonNullElse(roots, List.<String>of())) {
      IndexedRows rows = rowsByRoot.get(root);
      latest = Math.max(latest, rows == null ? 0 : rows.version);
    }
    index.otherRowsAreAt(latest);
    return index;
  }

  IndexedRows storageAsIs(TableSchema table) {
    return rowsByRoot.computeIfAbsent(table.root(), root -> new IndexedRows(() -> ++version));
  }

  boolean isCurrent(TableSchema table) {
    return table.equals(schema.find(table.name()));
  }
}
