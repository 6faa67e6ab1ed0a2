package dev.prebug.stubs.internal.glide.importset;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.query.Query;
import dev.prebug.stubs.internal.db.query.QueryOperator;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.glide.importset.TransformMapDefinition.FieldMapEntry;
import dev.prebug.stubs.internal.glide.importset.TransformRun.ControlVariables;
import dev.prebug.stubs.internal.glide.importset.TransformRun.RowOutcome;
import dev.prebug.stubs.internal.glide.platform.JavaList;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.UnappliedSettings;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.script.ScriptSource;
import dev.prebug.stubs.store.FieldType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Transforms one row: coalesce, onBefore, field maps, map script, write, onAfter. */
final class RowTransform {
  /** The state of the {@code response} that scripts add to for the Import Set API. */
  record CustomResponse(Map<String, @Nullable Object> fields) {}

  private static final int LARGEST_ROW = 8126;

  final GlideRecord source;
  GlideRecord target;
  boolean haltsSet;

  private final TransformRun run;
  private final Platform platform;
  private final TransformMapDefinition map;
  private final ImportedValues values;
  private final ControlVariables signals = new ControlVariables();
  private final CustomResponse response = new CustomResponse(new LinkedHashMap<>());
  private @Nullable String action;

  RowTransform(TransformRun run, GlideRecord source) {
    this.run = run;
    this.platform = run.platform;
    this.map = run.map;
    this.source = source;
    this.target = new GlideRecord(platform, map.target);
    this.values = new ImportedValues(run, this);
  }

  RowOutcome run() {
    checkSize();
    try {
      if (coalesce()) {
        transform();
      } else {
        record("skipped", "Unable to resolve target record, coalesce values not present");
      }
    } catch (ImportedValues.RowRejectedException rejected) {
      platform.assume(PlatformAssumptions.TRANSFORM_REJECT);
      run.run(map.scripts("onReject"), variables(), new ControlVariables());
      fail(String.valueOf(rejected.getMessage()), rejected.code);
    }
    if (!signals.statusMessage.isEmpty() && !"error".equals(source.get("sys_import_state"))) {
      source.set("sys_import_state_comment", signals.statusMessage);
    }
    source.update();
    return new RowOutcome(source.row(), response.fields());
  }

  /** The size depends on the character set (KB0792506), but no source gives the rule. */
  private void checkSize() {
    long size = 0;
    for (Column column : source.table.columns()) {
      size += requireNonNullElse(source.get(column), "").getBytes(UTF_8).length;
    }
    if (size > LARGEST_ROW) {
      platform
          .unapplied()
          .requireWaiver(
              UnappliedSettings.ROW_SIZE,
              "Importing a row of " + size + " bytes from " + source.table,
              "An instance may skip a row of more than " + LARGEST_ROW + " bytes");
    }
  }

  /** Finds or starts the target. Returns false when the row has no key to go by. */
  private boolean coalesce() throws ImportedValues.RowRejectedException {
    Map<FieldMapEntry, String> keys = new LinkedHashMap<>();
    for (FieldMapEntry entry : map.keys) {
      String text = sourceText(entry);
      String value = text.isEmpty() || text.equals("NULL") ? null : values.convert(entry, text);
      if (value != null || entry.is("coalesce_empty_fields")) {
        keys.put(entry, requireNonNullElse(value, "NULL"));
      }
    }
    if (keys.isEmpty()
        && !map.keys.isEmpty()
        && !map.is("create_new_record_on_empty_coalesce_fields")) {
      return false;
    }
    if (!keys.isEmpty() && keys.size() < map.keys.size()) {
      platform.assume(PlatformAssumptions.PARTIAL_COALESCE);
    }
    StoredRow match = keys.isEmpty() ? null : match(keys);
    action = match == null ? "insert" : "update";
    if (match == null) {
      target.newRecord();
    } else {
      target = GlideRecord.at(platform, match);
    }
    target.setWorkflow(map.is("run_business_rules"));
    target.isImported = true;
    keys.forEach(
        (entry, value) -> {
          // A script that coalesces on sys_id answers -1 or the like when it finds nothing.
          if (!entry.target().name().equals("sys_id") || value.matches("[0-9a-f]{32}")) {
            target.set(entry.target(), value);
          }
        });
    return true;
  }

  private @Nullable StoredRow match(Map<FieldMapEntry, String> keys) {
    var finder = new GlideRecord(platform, map.target);
    // Passed as a list, since plain text that starts with javascript: would be run.
    keys.forEach(
        (entry, value) ->
            finder.query.add(entry.target().name(), QueryOperator.EQUALS, List.of(value)));
    finder.setWorkflow(map.is("run_business_rules"));
    Query query = finder.effectiveQuery();
    List<StoredRow> matches =
        platform.db().select(query).rows().stream().filter(row -> hasSameCase(row, keys)).toList();
    if (matches.size() > 1) {
      platform.observe(
          ObservationKind.COALESCE_MATCHED_SEVERAL_ROWS,
          map.target.name(),
          matches.size() + " rows match " + query.encoded() + ", and only the first was updated");
    }
    return matches.isEmpty() ? null : matches.get(0);
  }

  private static boolean hasSameCase(StoredRow row, Map<FieldMapEntry, String> keys) {
    return keys.entrySet().stream()
        .filter(
            key ->
                key.getKey().is("coalesce_case_sensitive")
                    && key.getKey().target().type() == FieldType.STRING)
        .allMatch(
            key ->
                key.getValue().equals(requireNonNullElse(row.get(key.getKey().target()), "NULL")));
  }

  private void transform() throws ImportedValues.RowRejectedException {
    run.run(map.scripts("onBefore"), variables(), signals);
    haltsSet = signals.error;
    String ignoredBy = signals.ignore ? "onBefore script" : "script";
    if (!signals.error && !signals.ignore) {
      for (FieldMapEntry entry : map.others) {
        copy(entry);
      }
      for (StoredRow entry : map.unknownTargets) {
        String text = sourceField(entry);
        if (!text.isEmpty()) {
          target.set(requireNonNull(entry.get("target_field")), text);
        }
      }
      run.run(map.ownScript(), variables(), signals);
    }
    if (signals.error) {
      failByScript();
      return;
    }
    if (signals.ignore) {
      record("ignored", "Row transform ignored by " + ignoredBy);
    } else if (!write()) {
      return;
    }
    // These scripts cannot see that the row was ignored (KB0563524).
    signals.ignore = false;
    run.run(map.scripts("onAfter"), variables(), signals);
    if (signals.error) {
      haltsSet = true;
      failByScript();
    }
  }

  private void copy(FieldMapEntry entry) throws ImportedValues.RowRejectedException {
    String text = sourceText(entry);
    if (entry.target().name().equals("sys_id")
        && target.saved() != null
        && !text.isEmpty()
        && !text.equals(target.sysId())) {
      throw platform.notModelled(
          "Changing the sys_id of a row by a field map of " + map.name(),
          "On an instance that writes to the wrong row (KB0790011). Coalesce on sys_id, or remove the field map.");
    }
    if (text.equals("NULL") || (text.isEmpty() && map.is("copy_empty_fields"))) {
      target.set(entry.target(), null);
    } else if (!text.isEmpty()) {
      String value = values.convert(entry, text);
      if (value != null) {
        target.set(entry.target(), value);
      }
    }
  }

  private String sourceText(FieldMapEntry entry) {
    ScriptSource script = entry.script();
    if (script != null) {
      Object answer = run.run(script, variables(), signals);
      return answer instanceof GlideRecord record
          ? requireNonNullElse(record.sysId(), "")
          : JavaList.text(answer);
    }
    return sourceField(entry.row());
  }

  private String sourceField(StoredRow entry) {
    String field = entry.get("source_field");
    Column column = field == null ? null : source.column(field);
    return column == null ? "" : requireNonNullElse(source.get(column), "");
  }

  private boolean write() {
    for (Column column : map.mandatory()) {
      if (target.get(column) == null) {
        fail("Mandatory field " + column.name() + " of " + map.target + " is empty");
        return false;
      }
    }
    boolean inserting = "insert".equals(action);
    if (!inserting && !target.changes()) {
      record("ignored", "No field values changed");
      return true;
    }
    if ((inserting ? target.insert() : target.update()) == null) {
      fail("Error during " + action + " of " + map.target + ": " + target.lastError());
      return false;
    }
    record(inserting ? "inserted" : "updated", "");
    return true;
  }

  private void failByScript() {
    fail(signals.errorMessage.isEmpty() ? "A transform script set error" : signals.errorMessage);
  }

  private void fail(String message) {
    fail(message, null);
  }

  private void fail(String message, @Nullable String code) {
    record("error", message);
    var error = new GlideRecord(platform, platform.db().table("sys_import_set_row_error"));
    error.set("error_message", message);
    error.set("error_code", code);
    error.set("source_table", source.table.name());
    error.set("source_row", source.sysId());
    error.set("run_history", source.get("import_set_run"));
    source.set("sys_row_error", error.insert());
    run.log.error(platform, message);
  }

  private void record(String state, String comment) {
    source.set("sys_import_state", state);
    source.set("sys_import_state_comment", comment);
    source.set("sys_target_table", map.target.name());
    source.set("sys_target_sys_id", target.saved() == null ? null : target.sysId());
    if (state.equals("skipped")) {
      platform.observe(ObservationKind.IMPORT_ROW_SKIPPED, source.table.name(), comment);
    }
  }

  Map<String, @Nullable Object> variables() {
    Map<String, @Nullable Object> variables = run.variables(source, target);
    variables.put("action", action);
    variables.put("response", response);
    return variables;
  }
}
