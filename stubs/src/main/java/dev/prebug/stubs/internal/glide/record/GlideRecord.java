package dev.prebug.stubs.internal.glide.record;

import static java.util.Objects.requireNonNull;

import dev.prebug.core.journal.Entry.Log.Level;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.query.BoundQuery;
import dev.prebug.stubs.internal.db.query.Query;
import dev.prebug.stubs.internal.db.rows.FormulaColumn;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.StoredDates;
import dev.prebug.stubs.internal.db.schema.StoredValues;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.script.Call;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The state of a GlideRecord: a query, a cursor over its result, and the row being edited. */
public class GlideRecord {
  public final Platform platform;
  public TableSchema table;
  public Query query;
  public boolean runsRules = true;
  public boolean stampsSystemFields = true;
  public boolean forcesUpdate;
  public boolean runsEngines = true;
  public boolean isImported;
  public boolean isAborted;
  boolean abortsNextWrite;
  boolean countsAllMatches;
  boolean skipsCount;
  boolean isNew;
  boolean hasOwnConditions;
  public @Nullable String operation;
  public @Nullable String lastError;

  /** The row as it was read or last written, which {@code changes()} compares with. */
  private @Nullable StoredRow saved;

  /** The edited values; null until something is assigned. */
  private @Nullable String @Nullable [] edited;

  private @Nullable Map<String, GlideRecord> references;

  /** The fields that were assigned, and whether updateMultiple writes each. */
  private @Nullable Map<Column, Boolean> assigned;

  private @Nullable Map<String, String> errors;
  private @Nullable Map<String, Integer> debugCounts;
  private @Nullable Map<Column, String> journalAuthors;
  private @Nullable Set<Column> functions;
  private @Nullable Map<Column, BigDecimal> increments;
  private List<StoredRow> result = List.of();
  private int position = -1;
  private int savedPosition;

  /** The position that was last saved or set. */
  int markedPosition;

  private boolean isPastEnd;

  /** Creates a blank record with no query. */
  public GlideRecord(Platform platform, TableSchema table) {
    this.platform = platform;
    this.table = table;
    query = new Query(table);
  }

  /** Returns a record of the row's own table, with that row as its current one. */
  public static GlideRecord at(Platform platform, StoredRow row) {
    var record = new GlideRecord(platform, row.table());
    record.moveTo(row);
    return record;
  }

  public static GlideRecord argument(Call call, int index) {
    GlideRecord record = call.state(index, GlideRecord.class);
    if (record == null) {
      throw call.notModelled(
          "Passing '" + call.string(index) + "' as a record", "A GlideRecord is needed here.");
    }
    return record;
  }

  /** Returns the table that the record was opened on. */
  public TableSchema table() {
    return table;
  }

  /** Returns the class of the current row, which may extend {@link #table}. */
  public TableSchema rowClass() {
    return saved == null ? table : saved.table();
  }

  public @Nullable StoredRow saved() {
    return saved;
  }

  /** Returns the current values as a row, saved or not. */
  public StoredRow row() {
    if (edited == null && saved != null) {
      return saved;
    }
    return StoredRow.of(rowClass(), edited == null ? table.blank() : edited.clone());
  }

  /** Returns a field's value, or null if it is empty. */
  public @Nullable String get(Column column) {
    if (column instanceof FormulaColumn) {
      return row().get(column);
    }
    if (edited != null) {
      return column.slot() < edited.length ? edited[column.slot()] : null;
    }
    return saved == null ? null : saved.get(column);
  }

  /** Returns the value of a field that the table is known to have. */
  public @Nullable String get(String field) {
    return get(requireNonNull(table.column(field), field));
  }

  /** Looks a row up as a script's {@code get} does, and tells whether there is one. */
  public boolean get(String field, String value) {
    if (hasOwnConditions) {
      platform.assume(PlatformAssumptions.GET_AFTER_QUERY);
    }
    hasOwnConditions = false;
    query = new Query(table);
    query.add(field, "=", value);
    query();
    if (!hasNext()) {
      moveTo(null);
    }
    return next();
  }

  /** Returns the sys_id, or null if the record has none yet. */
  public @Nullable String sysId() {
    return get("sys_id");
  }

  /** Assigns text to a field as a script would. */
  public void set(Column column, @Nullable String text) {
    platform.watcher().assigned(this, column.name(), text);
    if (text != null && !text.isEmpty()) {
      FieldConversions.check(platform, column, text);
    }
    String value = platform.db().normalize(column, text);
    if (column instanceof FormulaColumn) {
      setAttribute(column, value);
      return;
    }
    @Nullable String[] values = editable();
    if (increments != null) {
      increments.remove(column);
    }
    // updateMultiple must write what is no change to this row, and clears only for the word NULL.
    if (value == null || value.equals(original(column))) {
      assigned = assigned == null ? new HashMap<>() : assigned;
      assigned.put(column, value != null || "NULL".equals(text));
    }
    values[column.slot()] = value;
  }

  /** Adds to a number. An update adds to what is stored by then, not to what was read. */
  void add(Column column, BigDecimal amount) {
    BigDecimal earlier = increments().get(column);
    if (earlier == null && saved != null && changes(column)) {
      platform.log(Level.ERROR, "addValue was not processed, since " + column + " was set before");
      return;
    }
    BigDecimal total = earlier == null ? amount : earlier.add(amount);
    set(column, plus(original(column), total));
    increments = increments == null ? new HashMap<>() : increments;
    increments.put(column, total);
  }

  Map<Column, BigDecimal> increments() {
    return increments == null ? Map.of() : increments;
  }

  static String plus(@Nullable String value, BigDecimal amount) {
    return StoredValues.plain(value == null ? amount : new BigDecimal(value).add(amount));
  }

  private void setAttribute(Column column, @Nullable String value) {
    DynamicAttribute attribute = DynamicAttribute.at(platform, table, column.name());
    if (attribute == null) {
      throw platform.notModelled("Assigning to " + column.name(), "A function can only be read.");
    }
    attribute.write(this, value);
  }

  /** Lets the script read a function's value like a field's. */
  void addFunction(Column function) {
    functions = functions == null ? new HashSet<>() : functions;
    functions.add(function);
  }

  /** Assigns to a field by name, failing or recording the loss if there is no such field. */
  public void set(String field, @Nullable String text) {
    Column column = column(field);
    if (column == null) {
      platform.observe(
          ObservationKind.ASSIGNMENT_DROPPED, table.name() + "." + field, "'" + text + "'");
    } else {
      set(column, text);
    }
  }

  /** Returns a field. An unknown one fails, or is null if the table is declared complete. */
  public @Nullable Column column(String field) {
    Column column = table.column(field);
    if (column != null) {
      return column;
    }
    TableSchema current = platform.db().table(table.name());
    if (!current.equals(table)) {
      // Fields were declared after this record was opened.
      TableSchema rowClass = platform.db().table(rowClass().name());
      edited = edited == null ? null : row().valuesAs(rowClass);
      saved = saved == null ? null : StoredRow.of(rowClass, saved.valuesAs(rowClass));
      table = current;
    }
    return platform.db().column(table, field);
  }

  @Nullable String[] editable() {
    if (edited == null) {
      edited = saved == null ? table.blank() : saved.copyValues();
    }
    return edited;
  }

  boolean wasAssigned(Column column) {
    return (changes(column) && get(column) != null)
        || (assigned != null && assigned.getOrDefault(column, false));
  }

  boolean wasOnlyEmptied(Column column) {
    return assigned != null && assigned.containsKey(column) && !wasAssigned(column);
  }

  @Nullable String original(Column column) {
    return saved == null ? null : saved.get(column);
  }

  public boolean changes(Column column) {
    return !Objects.equals(get(column), original(column));
  }

  /** Tells whether any field differs from the stored row. */
  public boolean changes() {
    if (edited != null) {
      for (Column column : rowClass().columns()) {
        if (changes(column)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns the field at the end of a path such as {@code manager.email}. */
  public final @Nullable GlideElement element(String path) {
    return element(path, null);
  }

  /** The same. If a script names the path, each step meets the walls of its scope. */
  protected @Nullable GlideElement element(String path, @Nullable Call script) {
    int dot = Column.isExpression(path) ? -1 : path.indexOf('.');
    ChildTableView view = dot < 0 ? null : ChildTableView.of(this, path.substring(0, dot));
    if (view != null) {
      return view.child().element(path.substring(dot + 1), script);
    }
    Column column = column(dot < 0 ? path : path.substring(0, dot));
    if (column == null) {
      return null;
    }
    if (path.startsWith(Column.FUNCTION) && (functions == null || !functions.contains(column))) {
      throw platform.notModelled("Reading " + path, "Pass it to addFunction first.");
    }
    var element = new GlideElement(this, column);
    if (dot < 0) {
      return element;
    }
    GlideRecord target =
        script == null ? referenced(element) : TableAccess.walkedTo(element, script);
    return target.continueWalk(path.substring(dot + 1), script);
  }

  /** Returns a field of this record, which a reference has led to. */
  @Nullable GlideElement continueWalk(String path, @Nullable Call script) {
    if (saved() == null) {
      platform.assume(PlatformAssumptions.EMPTY_REFERENCE);
    }
    return element(path, script);
  }

  public @Nullable String displayValue(String path) {
    GlideElement element = element(path);
    return element == null ? null : element.displayValue();
  }

  /** Returns the record behind a reference, which keeps assignments for updateWithReferences. */
  GlideRecord referenced(GlideElement reference) {
    if (references == null) {
      references = new LinkedHashMap<>();
    }
    GlideRecord known = references.get(reference.column.name());
    if (known == null || !Objects.equals(known.sysId(), reference.value())) {
      known = reference.refRecord();
      references.put(reference.column.name(), known);
    }
    return known;
  }

  /** Returns the messages that setError has put on fields, by field name. */
  Map<String, String> errors() {
    errors = errors == null ? new HashMap<>() : errors;
    return errors;
  }

  /** Returns how often debug was called on fields, by field name. */
  Map<String, Integer> debugCounts() {
    debugCounts = debugCounts == null ? new HashMap<>() : debugCounts;
    return debugCounts;
  }

  void attributeJournalEntry(Column column, String userName) {
    journalAuthors = journalAuthors == null ? new HashMap<>() : journalAuthors;
    journalAuthors.put(column, userName);
  }

  String journalAuthor(Column column) {
    String author = journalAuthors == null ? null : journalAuthors.get(column);
    return author == null ? platform.userName() : author;
  }

  void saveReferences(Call call) {
    if (references != null) {
      new LinkedHashMap<>(references)
          .forEach(
              (field, target) -> {
                String operation = target.saved == null ? "create" : "update";
                if (target.changes() && TableAccess.allows(operation, target, call)) {
                  set(field, target.update());
                }
              });
    }
  }

  /** Empties the record and its query. */
  public void initialize() {
    moveTo(null);
    query = new Query(table);
    hasOwnConditions = false;
    result = List.of();
    position = -1;
  }

  /** Empties the record, then gives it its defaults and a sys_id. */
  public void newRecord() {
    initialize();
    platform.db().applyDefaults(table, editable());
    set("sys_id", platform.newSysId());
    isNew = true;
  }

  /**
   * Fills the system fields of a row that is about to be inserted, as its before rules see them.
   */
  public void presetSystemFields() {
    if (stampsSystemFields) {
      @Nullable String[] values = editable();
      values[TableSchema.CREATED_ON] = StoredDates.format(platform.now());
      values[TableSchema.UPDATED_ON] = values[TableSchema.CREATED_ON];
      values[TableSchema.CREATED_BY] = platform.userName();
      values[TableSchema.UPDATED_BY] = platform.userName();
      values[TableSchema.MOD_COUNT] = "0";
    }
  }

  /** Tells whether neither the record nor its session has turned business rules off. */
  public boolean rulesAreOn() {
    return runsRules && platform.session().runsRules;
  }

  /** Turns business rules on or off for this record. */
  public void setWorkflow(boolean enabled) {
    runsRules = enabled;
  }

  /** Inserts the record, and returns its sys_id or null if that was refused. */
  public @Nullable String insert() {
    return writer().insert(this);
  }

  /** Saves the record, and returns its sys_id or null if that was refused. */
  public @Nullable String update() {
    return writer().update(this);
  }

  /** Deletes the record, and tells whether that was allowed. */
  public boolean delete() {
    return writer().delete(this);
  }

  /** Returns why the last write was refused. */
  public @Nullable String lastError() {
    return lastError;
  }

  private RecordWriter writer() {
    return platform.service(RecordWriter.class);
  }

  public void moveTo(@Nullable StoredRow row) {
    platform.watcher().forget(this);
    if (row != null && platform.sandbox().limits().looksForProgress()) {
      platform.sandbox().limits().metRow(row.sysId());
    }
    saved = row;
    edited = null;
    references = null;
    assigned = null;
    increments = null;
    isNew = false;
    errors = null;
    debugCounts = null;
    isPastEnd = false;
    isAborted = false;
    abortsNextWrite = false;
    journalAuthors = null;
  }

  /** Takes these values while {@code changes()} goes on comparing with the row before. */
  void showAsEdited(@Nullable StoredRow before, StoredRow after) {
    saved = before;
    edited = after.copyValues();
  }

  /** Makes the current values those of a row that is not stored yet. */
  void detach() {
    editable();
    table = rowClass();
    saved = null;
  }

  public void query() {
    BoundQuery selection = platform.db().select(effectiveQuery());
    setResult(platform.read(selection));
    if (result.isEmpty()) {
      platform.recordMiss(selection);
    }
  }

  /** Runs the query without query rules, and records no observation if it finds nothing. */
  void queryWithoutRecordingMiss() {
    setResult(platform.db().select(query).rows());
  }

  public void setResult(List<StoredRow> rows) {
    result = rows;
    position = -1;
  }

  /** Returns the query with whatever the table's query rules add. */
  public Query effectiveQuery() {
    return rulesAreOn() ? writer().recordListener().beforeQuery(this) : query;
  }

  public boolean hasNext() {
    return position + 1 < result.size();
  }

  public boolean next() {
    if (!hasNext()) {
      isPastEnd = true;
      return false;
    }
    moveTo(result.get(++position));
    return true;
  }

  boolean wasNotFound() {
    return saved == null && isPastEnd;
  }

  boolean isValidRecord() {
    return saved != null && !isPastEnd;
  }

  int rowCount() {
    return countsAllMatches && !skipsCount
        ? platform.db().select(effectiveQuery().withoutLimit()).rows().size()
        : result.size();
  }

  public int position() {
    return position;
  }

  void setPosition(long index) {
    position = (int) Math.max(-1, Math.min(index, result.size() - 1L));
    markedPosition = position;
    if (position >= 0) {
      moveTo(result.get(position));
    }
  }

  void savePosition() {
    savedPosition = position;
    markedPosition = position;
  }

  void restorePosition() {
    setPosition(savedPosition);
  }

  @Override
  public String toString() {
    return "[object GlideRecord]";
  }
}
