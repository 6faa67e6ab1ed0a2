package dev.prebug.stubs.internal.glide.importset;

import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.StoredDates;
import dev.prebug.stubs.internal.glide.automation.JobScheduler;
import dev.prebug.stubs.internal.glide.importset.source.SourceFile;
import dev.prebug.stubs.internal.glide.importset.source.SourceRows;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.platform.UnappliedSettings;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.internal.js.ScriptValues;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Loads data sources into import sets, by hand or as scheduled imports. */
public final class DataSources {
  static final String TABLE = "sys_data_source";
  private static final String SCHEDULED = "scheduled_import_set";

  /** The state of the {@code result} of a parsing script. */
  static final class ParsedLine {
    final List<Map<String, String>> rows = new ArrayList<>();
    boolean isSkipped;
  }

  private final Platform platform;
  private final ImportSets imports;

  public DataSources(Platform platform) {
    this.platform = platform;
    this.imports = platform.service(ImportSets.class);
  }

  /** Returns the data source of a name or sys_id. */
  public StoredRow named(String name) {
    List<StoredRow> all = platform.db().rows(platform.db().table(TABLE));
    List<StoredRow> found =
        all.stream()
            .filter(row -> row.sysId().equals(name) || row.text("name").equals(name))
            .toList();
    if (found.size() != 1) {
      throw new IllegalArgumentException(
          "%s data source is named '%s'. These are there: %s%s"
              .formatted(
                  found.isEmpty() ? "No" : "More than one",
                  name,
                  all.stream().map(row -> row.text("name") + " (" + row.sysId() + ")").toList(),
                  platform.export().skipped().getOrDefault(TABLE, List.of()).stream()
                      .map(it -> "\n  Not loaded: " + it)
                      .collect(Collectors.joining())));
    }
    return found.get(0);
  }

  /** Loads a data source as one set, transforms that, and returns its staging rows. */
  public List<StoredRow> importFrom(StoredRow source) {
    StoredRow set = newSet(source).row();
    loadAndTransform(set, source);
    return platform.db().schema().find(set.text("table_name")) == null
        ? List.of()
        : platform.rows(set.text("table_name"), "sys_import_set", set.sysId());
  }

  /** Runs a scheduled import with its scripts, and then those that wait for it. */
  public void runScheduled(String sysId) {
    StoredRow job = platform.rows(SCHEDULED, "sys_id", sysId).get(0);
    StoredRow source =
        platform.rows(TABLE, "sys_id", job.get("data_source")).stream()
            .findFirst()
            .orElseThrow(
                () ->
                    platform.notModelled(
                        "The data source of " + place(job), "Load the export that holds it."));
    if (!platform.session().user.hasRole("import_admin,import_transformer")) {
      platform.observe(
          ObservationKind.WARNED_AGAINST,
          job.text("name"),
          "an import may leave fields unwritten unless its user has the role import_admin");
    }
    if (job.isTrue("concurrent_import")) {
      platform
          .unapplied()
          .requireWaiver(
              UnappliedSettings.CONCURRENT_IMPORTS,
              "The concurrent import " + place(job),
              "An instance deals the rows into several sets, which it transforms in no fixed order");
    }
    GlideRecord set = newSet(source);
    GlideRecord sourceRecord = GlideRecord.at(platform, source);
    if (isCancelled(job, "pre_script", set, sourceRecord)) {
      imports.change(set.row(), Map.of("state", "cancelled"));
      return;
    }
    // The first script may have given the source another path, saved or not.
    boolean succeeded = loadAndTransform(set.row(), sourceRecord.row());
    set.get("sys_id", set.row().sysId());
    isCancelled(job, "post_script", set, sourceRecord);
    if (succeeded
        || !"true"
            .equals(
                platform
                    .service(SystemProperties.class)
                    .get("glide.scheduled_import.stop_on_error"))) {
      platform.rows(SCHEDULED, "parent", sysId).stream()
          .filter(child -> child.isTrue("active") && child.text("run_type").equals("parent"))
          .sorted(StoredRow.BY_ORDER)
          .forEach(child -> platform.service(JobScheduler.class).runSoon(child.sysId()));
    }
  }

  /** Runs one of a scheduled import's scripts, and tells whether it set {@code cancel}. */
  private boolean isCancelled(StoredRow job, String field, GlideRecord set, GlideRecord source) {
    Map<String, @Nullable Object> variables = new LinkedHashMap<>(Map.of("cancel", false));
    variables.put("import_set", set);
    variables.put("data_source", source);
    if (job.isTrue(field + "_bool")) {
      run(job, field, variables);
    }
    return ScriptValues.isTruthy(platform.sandbox().toGuest(variables.get("cancel")));
  }

  private boolean loadAndTransform(StoredRow set, StoredRow source) {
    return load(set, source) && !imports.transform(set, List.of(), null, null);
  }

  GlideRecord newSet(StoredRow source) {
    if (source.get("import_set_table_name") == null) {
      throw platform.notModelled(
          "The staging table of " + place(source), "Set its import_set_table_name.");
    }
    var set = new GlideRecord(platform, platform.db().table("sys_import_set"));
    set.set("data_source", source.sysId());
    set.set("table_name", source.get("import_set_table_name"));
    set.insert();
    return set;
  }

  /** Puts a source's rows into a set, and tells whether all could be read. */
  boolean load(StoredRow set, StoredRow source) {
    String started = StoredDates.format(platform.now());
    SourceRows rows = read(source);
    String table = set.text("table_name");
    List<@Nullable String> fields = StagingColumns.prepare(platform, table, rows);
    imports.load(
        set,
        imports.stagingTable(table),
        IntStream.range(0, rows.size())
            .<Consumer<GlideRecord>>mapToObj(
                row ->
                    record -> {
                      for (int i = 0; i < fields.size(); i++) {
                        String field = fields.get(i);
                        if (field != null) {
                          StagingColumns.fill(record, field, rows.value(row, i));
                        }
                      }
                    })
            .toList());
    String fault = rows.fault();
    if (fault != null) {
      platform.assume(PlatformAssumptions.IMPORT_HALT);
      platform.observe(ObservationKind.IMPORT_LOAD_FAILED, source.text("name"), fault);
      new ImportLog(source.text("name"))
          .error(platform, "Could not load " + source.text("name") + ". " + fault);
      imports.change(set, Map.of("state", "cancelled"));
    } else if (!platform.rows(TABLE, "sys_id", source.sysId()).isEmpty()) {
      platform.put(TABLE, Map.of("sys_id", source.sysId(), "last_success_import_time", started));
    }
    return fault == null;
  }

  private SourceRows read(StoredRow source) {
    String type = source.text("type");
    if (type.equalsIgnoreCase("File")) {
      return new SourceFile(platform, source, place(source)).read(lines -> parse(source, lines));
    }
    if (!type.equalsIgnoreCase("CUSTOM") || source.isTrue("enable_parallel_loading")) {
      throw platform.notModelled(
          "The %s loading of %s"
              .formatted(
                  source.isTrue("enable_parallel_loading") ? "parallel" : type, place(source)),
          "Put its rows in with sn.importRows.");
    }
    var rows = new SourceRows();
    Map<String, @Nullable Object> variables = new LinkedHashMap<>();
    variables.put("import_set_table", rows);
    variables.put("data_source", GlideRecord.at(platform, source));
    variables.put("import_log", new ImportLog(source.text("name")));
    variables.put("last_success_import_time", source.get("last_success_import_time"));
    variables.put("partition_info", null);
    run(source, "data_loader", variables);
    return rows;
  }

  private SourceRows parse(StoredRow source, List<String> lines) {
    var rows = new SourceRows();
    for (int i = 0; i < lines.size(); i++) {
      var result = new ParsedLine();
      run(
          source,
          "parsing_script",
          new LinkedHashMap<>(Map.of("line", lines.get(i), "lineNumber", i + 1, "result", result)));
      if (!result.isSkipped) {
        result.rows.forEach(rows::add);
      }
    }
    return rows;
  }

  private void run(StoredRow row, String field, Map<String, @Nullable Object> variables) {
    platform.sandbox().run(imports.script(row, field), imports.scopeOf(row), variables);
  }

  /** Names a record, with its file if it was loaded. */
  private String place(StoredRow row) {
    return platform.export().records(row.table().name()).stream()
        .filter(record -> record.sysId().equals(row.sysId()))
        .map(String::valueOf)
        .findFirst()
        .orElse(row.table() + " " + row.text("name"));
  }
}
