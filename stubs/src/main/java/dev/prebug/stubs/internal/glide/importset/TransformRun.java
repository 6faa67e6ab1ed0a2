package dev.prebug.stubs.internal.glide.importset;

import static java.util.Objects.requireNonNull;

import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.StoredDates;
import dev.prebug.stubs.internal.glide.platform.JavaList;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.internal.js.ScriptValues;
import dev.prebug.stubs.script.ScriptSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One map's pass over some rows of an import set, from onStart to onComplete. */
final class TransformRun {
  /** The state of a GlideImportSetRun, which a script may make beforehand and ask afterwards. */
  static final class RunState {
    @Nullable String sysId;
    @Nullable ImportLog log;
    boolean halted;
    boolean failed;
  }

  /**
   * What a map made of a row.
   *
   * @param staged the staging row, with its state, comment and target
   * @param response the custom fields that the scripts put on {@code response}
   */
  record RowOutcome(StoredRow staged, Map<String, @Nullable Object> response) {}

  /** The variables by which scripts steer a transform. */
  static final class ControlVariables {
    boolean ignore;
    boolean error;
    String errorMessage = "";
    String statusMessage = "";
  }

  final Platform platform;
  final TransformMapDefinition map;
  final ImportLog log;

  private final StoredRow set;
  private final RunState history;
  private final StoredRow record;

  TransformRun(Platform platform, TransformMapDefinition map, StoredRow set, RunState history) {
    this.platform = platform;
    this.map = map;
    this.set = set;
    this.history = history;
    StoredRow prepared =
        history.sysId == null
            ? null
            : platform.db().get(platform.db().table("sys_import_set_run"), history.sysId);
    boolean unused = prepared != null && prepared.get("sys_transform_map") == null;
    this.record = unused ? requireNonNull(prepared) : newRecord(platform, set.sysId());
    history.sysId = record.sysId();
    this.log = history.log != null ? history.log : new ImportLog(map.name());
    log.run = record.sysId();
  }

  static StoredRow newRecord(Platform platform, @Nullable String set) {
    var run = new GlideRecord(platform, platform.db().table("sys_import_set_run"));
    run.set("set", set);
    run.set("state", "running");
    run.insert();
    return run.row();
  }

  /** With {@code copy}, the rows belong to an earlier map, and this one leaves rows of its own. */
  List<RowOutcome> transform(List<StoredRow> rows, boolean copy) {
    List<RowOutcome> outcomes = new ArrayList<>();
    var start = new ControlVariables();
    var blank =
        new GlideRecord(platform, platform.db().table(requireNonNull(map.row.get("source_table"))));
    run(map.scripts("onStart"), variables(blank, null), start);
    boolean stopped = start.ignore || start.error;
    history.halted = start.error;
    if (start.error) {
      log.error(platform, start.errorMessage.isEmpty() ? "onStart set error" : start.errorMessage);
    }
    RowTransform last = null;
    for (int i = 0; i < rows.size() && !stopped; i++) {
      last = new RowTransform(this, source(rows.get(i), copy));
      outcomes.add(last.run());
      stopped = last.haltsSet;
      history.halted = stopped;
    }
    var end = new ControlVariables();
    if (history.halted) {
      platform.assume(PlatformAssumptions.IMPORT_HALT);
    } else if (!stopped) {
      run(
          map.scripts("onComplete"),
          last == null ? variables(blank, null) : variables(last.source, last.target),
          end);
    }
    finish(outcomes, stopped, end.error);
    return outcomes;
  }

  private GlideRecord source(StoredRow row, boolean copy) {
    GlideRecord source = GlideRecord.at(platform, row);
    source.setWorkflow(false);
    if (copy) {
      source.insert();
    }
    if (source.get("sys_import_row") == null) {
      source.set("sys_import_row", map.imports.nextRowNumber(set));
    }
    source.set("sys_import_set", set.sysId());
    source.set("import_set_run", record.sysId());
    source.set("sys_transform_map", map.row.sysId());
    return source;
  }

  private void finish(List<RowOutcome> outcomes, boolean stopped, boolean errorAtEnd) {
    boolean errors = errorAtEnd || count(outcomes, "error") > 0;
    history.failed |= errors || history.halted;
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put("sys_transform_map", map.row.sysId());
    fields.put(
        "state", stopped ? "did_not_complete" : errors ? "complete_with_errors" : "complete");
    fields.put("completed", StoredDates.format(platform.now()));
    fields.put("total", String.valueOf(outcomes.size()));
    fields.put("inserts", String.valueOf(count(outcomes, "inserted")));
    fields.put("updates", String.valueOf(count(outcomes, "updated")));
    fields.put("ignored", String.valueOf(count(outcomes, "ignored")));
    fields.put("skipped", String.valueOf(count(outcomes, "skipped")));
    fields.put("errors", String.valueOf(count(outcomes, "error")));
    map.imports.change(record, fields);
  }

  private static long count(List<RowOutcome> outcomes, String state) {
    return outcomes.stream()
        .filter(outcome -> state.equals(outcome.staged().get("sys_import_state")))
        .count();
  }

  Map<String, @Nullable Object> variables(GlideRecord source, @Nullable GlideRecord target) {
    Map<String, @Nullable Object> variables = new LinkedHashMap<>();
    variables.put("source", source);
    variables.put("target", target);
    variables.put("map", GlideRecord.at(platform, map.row));
    variables.put("import_set", GlideRecord.at(platform, set));
    variables.put("log", log);
    return variables;
  }

  /** Runs scripts in turn. Each sees the control variables as the one before left them. */
  void run(
      List<ScriptSource> scripts,
      Map<String, @Nullable Object> variables,
      ControlVariables signals) {
    scripts.forEach(script -> run(script, variables, signals));
  }

  /** Runs a script, and returns what it assigned to {@code answer}. */
  @Nullable Object run(
      ScriptSource script, Map<String, @Nullable Object> variables, ControlVariables signals) {
    Map<String, @Nullable Object> all = new LinkedHashMap<>(variables);
    all.put("ignore", signals.ignore);
    all.put("error", signals.error);
    all.put("error_message", signals.errorMessage);
    all.put("status_message", signals.statusMessage);
    all.put("answer", null);
    platform.sandbox().run(script, map.scope, all);
    signals.ignore = ScriptValues.isTruthy(platform.sandbox().toGuest(all.get("ignore")));
    signals.error = ScriptValues.isTruthy(platform.sandbox().toGuest(all.get("error")));
    signals.errorMessage = JavaList.text(all.get("error_message"));
    signals.statusMessage = JavaList.text(all.get("status_message"));
    return all.get("answer");
  }
}
