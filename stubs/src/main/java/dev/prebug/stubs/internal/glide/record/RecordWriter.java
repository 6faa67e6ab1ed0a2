package dev.prebug.stubs.internal.glide.record;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.query.Database;
import dev.prebug.stubs.internal.db.query.Query;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.UnappliedSettings;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Inserts, updates and deletes, each with its business rules in the platform's order. */
public final class RecordWriter {
  /** What a write counts towards the statement limit. */
  private static final int COST = 20;

  /** Is told of each change, before the after rules run. */
  @FunctionalInterface
  public interface RowListener {
    /** Receives the row before (null for an insert) and after (null for a delete). */
    void written(@Nullable StoredRow before, @Nullable StoredRow after);
  }

  private static final List<String> SCHEMA_TABLES =
      List.of("sys_db_object", "sys_dictionary", "sys_dictionary_override", "sys_number");

  private static final List<String> READ_AT_START =
      List.of(
          "sys_script",
          "sys_script_include",
          "sysevent_script_action",
          "sysevent_email_action",
          "sys_data_policy2",
          "sysrule",
          "contract_sla",
          "sys_security_acl",
          "sys_ws_operation");

  private final Platform platform;
  private final RecordListener recordListener;
  private final Map<TableSchema, List<Column>> journalColumns = new HashMap<>();
  private final Set<String> written = new HashSet<>();
  private final Set<String> touched = new HashSet<>();
  private final List<RowListener> listeners = new ArrayList<>();
  private final List<Consumer<GlideRecord>> afterInsert = new ArrayList<>();

  public RecordWriter(Platform platform, RecordListener recordListener) {
    this.platform = platform;
    this.recordListener = recordListener;
  }

  RecordListener recordListener() {
    return recordListener;
  }

  private List<Column> journalColumns(TableSchema table) {
    return journalColumns.computeIfAbsent(
        table, key -> key.columns().stream().filter(column -> column.type().isJournal()).toList());
  }

  /** Returns the tables that a row was ever stored in, by name. */
  public Set<String> touchedTables() {
    return touched;
  }

  public void touch(String table) {
    touched.add(table);
  }

  /** Adds a listener. */
  public void onWrite(RowListener listener) {
    listeners.add(listener);
  }

  /** Adds a step that follows the after rules of each insert whose rules are on. */
  public void afterInsert(Consumer<GlideRecord> step) {
    afterInsert.add(step);
  }

  @Nullable String insert(GlideRecord record) {
    StoredRow copied = record.saved();
    record.detach();
    if (record.sysId() == null || (copied != null && copied.sysId().equals(record.sysId()))) {
      record.set("sys_id", platform.newSysId());
    }
    platform.db().applyDefaults(record.table, record.editable());

    StoredRow row = write(record, "insert", null);
    if (row != null && record.rulesAreOn()) {
      afterInsert.forEach(step -> step.accept(record));
    }
    return row == null ? null : row.sysId();
  }

  @Nullable String update(GlideRecord record) {
    StoredRow saved = record.saved();
    // A before-insert rule may have stored current already, which then has only its sys_id.
    String sysId = saved == null ? record.sysId() : saved.sysId();
    StoredRow stored = sysId == null ? null : platform.db().get(record.table, sysId);
    if (stored == null) {
      platform.observe(
          ObservationKind.UPDATE_INSERTED_ROW,
          record.table.name(),
          "the record was not a stored row");
      record.detach();
      return insert(record);
    }
    Map<Column, @Nullable String> seen = new HashMap<>();
    record.increments().keySet().forEach(column -> seen.put(column, record.get(column)));
    StoredRow row = write(record, "update", stored);
    if (row != null && !seen.isEmpty()) {
      // The sums of addValue are not read back.
      @Nullable String[] values = row.copyValues();
      seen.forEach((column, value) -> values[column.slot()] = value);
      record.moveTo(StoredRow.of(row.table(), values));
    }
    return row == null ? null : row.sysId();
  }

  boolean delete(GlideRecord record) {
    boolean isDeleted = deleteRow(record);
    if (isDeleted && touched.contains("sys_attachment")) {
      deleteAll(AttachmentStubs.of(record));
    }
    return isDeleted;
  }

  private boolean deleteRow(GlideRecord record) {
    StoredRow saved = record.saved();
    StoredRow stored = saved == null ? null : platform.db().get(record.table, saved.sysId());
    return stored != null
        && !DeleteCascade.isRestricted(record, stored, this)
        && write(record, "delete", stored) != null;
  }

  /** Deletes each match, and as on the platform leaves its attachments. */
  public void deleteAll(GlideRecord template) {
    forEachMatch(template, template.effectiveQuery().withoutLimit(), this::deleteRow);
  }

  void updateAll(GlideRecord template) {
    List<Column> changed = template.table.columns().stream().filter(template::wasAssigned).toList();
    if (changed.stream().anyMatch(DynamicAttribute::isStore)) {
      throw platform.notModelled("updateMultiple of dynamic attributes", "Update row by row.");
    }
    platform.assume(PlatformAssumptions.UPDATE_MULTIPLE);
    for (Column column : template.table.columns()) {
      if (template.wasOnlyEmptied(column)) {
        platform.observe(
            ObservationKind.ASSIGNMENT_DROPPED,
            template.table.name() + "." + column.name(),
            "updateMultiple clears a field only for 'NULL'");
      }
    }
    forEachMatch(
        template,
        template.effectiveQuery(),
        record -> {
          for (Column column : changed) {
            BigDecimal amount = template.increments().get(column);
            if (amount == null) {
              record.set(column, template.get(column));
            } else {
              record.add(column, amount);
            }
          }
          update(record);
        });
  }

  private void forEachMatch(GlideRecord template, Query query, Consumer<GlideRecord> action) {
    for (StoredRow match : platform.read(platform.db().select(query))) {
      // A rule for an earlier row may have changed or deleted this one.
      StoredRow row = platform.db().get(match.table(), match.sysId());
      if (row != null) {
        GlideRecord record = GlideRecord.at(platform, row);
        record.runsRules = template.runsRules;
        record.runsEngines = template.runsEngines;
        record.stampsSystemFields = template.stampsSystemFields;
        record.forcesUpdate = template.forcesUpdate;
        action.accept(record);
      }
    }
  }

  /** Returns the row as it stands afterwards, or null if the write was aborted or refused. */
  private @Nullable StoredRow write(
      GlideRecord record, String operation, @Nullable StoredRow stored) {
    platform.sandbox().spend(COST);
    TableSchema opened = record.table;
    String outerOperation = record.operation;
    record.table = record.rowClass();
    record.operation = operation;
    record.lastError = null;
    record.isAborted = record.abortsNextWrite;
    record.abortsNextWrite = false;
    try {
      platform.unapplied().reachWrite(record.table);
      String refusal = TableAccess.refusalByRole(platform, record.table.name(), operation);
      if (refusal != null) {
        record.lastError = refusal;
        platform.observe(ObservationKind.WRITE_REFUSED, record.table.name(), refusal);
        return null;
      }
      RecordListener.WriteSteps steps = recordListener.startWrite(record, operation, stored);
      steps.beforeWrite();
      if (record.isAborted) {
        record.lastError =
            requireNonNullElse(
                record.lastError,
                "Operation against file '"
                    + record.table.name()
                    + "' was aborted by a business rule");
        return null;
      }
      platform.watcher().saved(record, record.table, record.sysId());
      if (stored != null
          && operation.equals("update")
          && !record.forcesUpdate
          && !record.changes()) {
        steps.unchanged();
        return stored;
      }
      StoredRow row =
          operation.equals("delete") ? remove(requireNonNull(stored)) : store(record, stored);
      if (row != null) {
        if (steps.needsAfterWrite()) {
          showToRules(record, row);
          steps.afterWrite(row);
          row = requireNonNullElse(platform.db().get(row.table(), row.sysId()), row);
        }
        record.moveTo(row);
      }
      return row;
    } finally {
      record.table = opened;
      record.operation = outerOperation;
    }
  }

  /** Lets the after rules see the stored row, the changes that made it, and the new comments. */
  private void showToRules(GlideRecord record, StoredRow row) {
    @Nullable String[] values = row.copyValues();
    for (Column column : journalColumns(row.table())) {
      values[column.slot()] = record.get(column);
    }
    record.showAsEdited(record.saved(), StoredRow.of(row.table(), values));
  }

  private StoredRow remove(StoredRow row) {
    platform.db().delete(row);
    notifyListeners(row, null);
    DeleteCascade.after(row, platform, this);
    return row;
  }

  private @Nullable StoredRow store(GlideRecord record, @Nullable StoredRow stored) {
    Database db = platform.db();
    StoredRow before =
        stored == null ? null : requireNonNullElse(db.get(stored.table(), stored.sysId()), stored);
    @Nullable String[] values = record.editable().clone();

    JournalFields.extract(record, journalColumns(record.table), values);
    StoredRow row =
        before == null
            ? db.insert(record.table, values, record.stampsSystemFields)
            : db.update(withIncrements(record, before, values), values, record.stampsSystemFields);
    if (row == null) {
      record.lastError = db.lastError();
      platform.observe(
          ObservationKind.WRITE_REFUSED, record.table.name(), String.valueOf(record.lastError));
    } else {
      if (before == null) {
        platform.sandbox().limits().insertedRow(row.sysId());
      }
      noteLimits(row.table());
      notifyListeners(before, row);
    }
    return row;
  }

  /**
   * Adds addValue's amounts to the stored numbers, and returns the row to compare the values with.
   */
  private static StoredRow withIncrements(
      GlideRecord record, StoredRow stored, @Nullable String[] values) {
    StoredRow compared = comparisonRow(record);
    if (record.increments().isEmpty()) {
      return compared;
    }
    @Nullable String[] base = compared.copyValues();
    record
        .increments()
        .forEach(
            (column, amount) -> {
              base[column.slot()] = stored.get(column);
              values[column.slot()] = GlideRecord.plus(stored.get(column), amount);
            });
    return StoredRow.of(compared.table(), base);
  }

  /** Returns the row whose differences from the record are written; other fields stay as stored. */
  private static StoredRow comparisonRow(GlideRecord record) {
    StoredRow saved = record.saved();
    if (saved != null) {
      return saved;
    }
    var onlyId = new GlideRecord(record.platform, record.table);
    onlyId.set("sys_id", record.sysId());
    return onlyId.row();
  }

  /** Reports what the real platform would do besides: a failure always, and the rest only once. */
  private void noteLimits(TableSchema table) {
    if (SCHEMA_TABLES.contains(table.name())) {
      platform
          .unapplied()
          .requireWaiver(
              UnappliedSettings.SCHEMA_CHANGES,
              "Changing the schema by a row of " + table,
              "Load that record, or use sn.declare");
    }
    if (!written.add(table.name())) {
      return;
    }
    touch(table.name());
    if (table.isA("task")) {
      platform.assume(PlatformAssumptions.STOCK_RULES);
    }
    if (READ_AT_START.stream().anyMatch(table::isA)) {
      platform.observe(
          ObservationKind.WRITE_HAS_NO_EFFECT,
          table.name(),
          "scripts and rules are read only from what is loaded");
    }
  }

  private void notifyListeners(@Nullable StoredRow before, @Nullable StoredRow after) {
    for (int i = 0; i < listeners.size(); i++) {
      listeners.get(i).written(before, after);
    }
  }
}
