package dev.prebug.stubs.internal.glide.assembly;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.DatabaseText;
import dev.prebug.stubs.internal.glide.automation.EventQueue;
import dev.prebug.stubs.internal.glide.automation.JobRows;
import dev.prebug.stubs.internal.glide.automation.JobScheduler;
import dev.prebug.stubs.internal.glide.automation.LoadedJobSchedule;
import dev.prebug.stubs.internal.glide.automation.RuleDefinition;
import dev.prebug.stubs.internal.glide.automation.RuleRunner;
import dev.prebug.stubs.internal.glide.automation.RunnableScripts;
import dev.prebug.stubs.internal.glide.importset.DataSources;
import dev.prebug.stubs.internal.glide.importset.ImportSets;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.ScriptIncludes;
import dev.prebug.stubs.internal.glide.record.RecordWriter;
import dev.prebug.stubs.internal.glide.rest.InboundRouter;
import dev.prebug.stubs.internal.js.Sandbox;
import dev.prebug.stubs.load.Export;
import dev.prebug.stubs.load.ExportRecord;
import dev.prebug.stubs.script.ScriptSource;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the records of an export into an instance's scripts, rules, jobs and resources. */
public final class ExportInstaller {
  private final Platform platform;
  private final Export export;

  private ExportInstaller(Platform platform, Export export) {
    this.platform = platform;
    this.export = export;
  }

  /** Installs an export that was read from these paths. No script runs. */
  static void install(Platform platform, Export export, List<Path> roots) {
    roots.forEach(platform.fileNames()::addRoot);
    var installer = new ExportInstaller(platform, export);
    // A job needs the zone, wherever in the export that property stands.
    List<ExportRecord> rows =
        export.records().stream()
            .filter(it -> platform.db().schema().find(it.table()) != null)
            .toList();
    rows.forEach(installer::store);
    for (ExportRecord record : rows) {
      platform.service(RecordWriter.class).touch(record.table());
      if (!record.scope().equals(Sandbox.GLOBAL)) {
        platform.service(ScriptIncludes.class).addScope(record.scope());
      }
      installer.install(record);
    }
    installer.noteSkippedJobs();
  }

  /** Scheduled reports and the like are jobs too, and a test may be waiting for one. */
  private void noteSkippedJobs() {
    export
        .skipped()
        .forEach(
            (table, all) -> {
              if (table.startsWith("sysauto")) {
                all.forEach(
                    job ->
                        platform.observe(
                            ObservationKind.JOB_SKIPPED, job.name(), table + ": " + job.reason()));
              }
            });
  }

  private void store(ExportRecord record) {
    try {
      platform.db().load(record.table(), withOwnTableIds(record));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(record + " cannot be loaded. " + e.getMessage(), e);
    }
  }

  /** A table's sys_id differs between instances, so the platform goes by the name beside it. */
  private Map<String, String> withOwnTableIds(ExportRecord record) {
    Map<String, String> fields = record.fields();
    for (Column column : platform.db().table(record.table()).columns()) {
      String table =
          "sys_db_object".equals(column.reference()) ? record.attribute(column.name(), "name") : "";
      if (!table.isEmpty() && record.get(column.name()).matches("[0-9a-f]{32}")) {
        fields = new LinkedHashMap<>(fields);
        fields.put(column.name(), DatabaseText.idFor("table " + table));
        if (platform.db().schema().find(table) == null) {
          platform.assume(
              "A loaded reference to the table "
                  + table
                  + " leads nowhere unless that is declared.");
        }
      }
    }
    return fields;
  }

  private void install(ExportRecord record) {
    switch (record.table()) {
      case "sys_script_include" -> include(record);
      case "sys_script_fix" -> runnable(record);
      case "sys_script" -> rule(record);
      case "sysevent_script_action" -> action(record);

      case "scheduled_import_set" -> {
        platform.service(ImportSets.class).loaded(record);
        job(record);
      }
      case "sys_ws_operation" -> resource(record);
      case "sys_trigger" ->
          platform
              .rows("sys_trigger", "sys_id", record.sysId())
              .forEach(row -> platform.service(JobRows.class).written(null, row));
      case "sys_data_source", "sys_transform_map", "sys_transform_entry", "sys_transform_script" ->
          platform.service(ImportSets.class).loaded(record);
      default -> {
        if (platform.db().table(record.table()).isA("sysauto_script")) {
          job(record);
        }
      }
    }
  }

  private static ScriptSource script(ExportRecord record, String field) {
    return requireNonNullElse(record.script(field), ScriptSource.of(record.name(), ""));
  }

  private static int rank(ExportRecord record, String field) {
    String rank = record.get(field).replace(",", "").strip();
    return rank.matches("-?\\d{1,9}") ? Integer.parseInt(rank) : 100;
  }

  private void include(ExportRecord record) {
    if (record.flag("active")) {
      boolean isPublic = !record.get("access").equals("package_private");
      platform
          .service(ScriptIncludes.class)
          .addInclude(record.scope(), record.name(), script(record, "script"), isPublic);
    }
  }

  private JobScheduler.Job runnable(ExportRecord record) {
    var job =
        new JobScheduler.Job(
            record.scope(),
            record.get("run_as"),
            record.flag("conditional") ? record.script("condition") : null,
            script(record, "script"),
            record.get("run_as_tz"),
            record.table().equals("sys_script_fix")
                ? null
                : platform.db().get(platform.db().table(record.table()), record.sysId()),
            record.table().equals("scheduled_import_set")
                ? () -> platform.service(DataSources.class).runScheduled(record.sysId())
                : null);
    platform.service(RunnableScripts.class).add(record.name(), job);
    return job;
  }

  private void rule(ExportRecord record) {
    RuleDefinition.When when =
        switch (record.get("when")) {
          case "", "before" -> RuleDefinition.When.BEFORE;
          case "after" -> RuleDefinition.When.AFTER;
          case "async", "async_always" -> RuleDefinition.When.ASYNC;
          default -> null; // A display rule runs only for a form.
        };
    if (!record.flag("active")) {
      platform.service(RuleRunner.class).removeStock(record.name(), record.get("collection"));
    }
    if (record.flag("active") && record.get("collection").equals("global")) {
      platform
          .service(ScriptIncludes.class)
          .addFunctions(
              record.scope(),
              script(record, "script"),
              !record.get("access").equals("package_private"));
    }
    if (when == null || !record.flag("active")) {
      return;
    }
    Set<String> operations =
        Stream.of("insert", "update", "delete", "query")
            .filter(operation -> record.flag("action_" + operation))
            .collect(Collectors.toSet());
    platform
        .service(RuleRunner.class)
        .add(
            new RuleDefinition(
                record.name(),
                record.scope(),
                record.get("collection"),
                when,
                rank(record, "order"),
                rank(record, "priority"),
                operations,
                record.get("filter_condition").strip(),
                record.get("role_conditions"),
                record.script("condition"),
                record.get("template").strip(),
                record.flag("add_message") ? record.get("message") : "",
                record.flag("abort_action"),
                record.script("script")));
  }

  private void action(ExportRecord record) {
    if (record.flag("active")) {
      platform
          .service(EventQueue.class)
          .add(
              new EventQueue.ScriptAction(
                  record.get("event_name"),
                  record.scope(),
                  rank(record, "order"),
                  record.script("condition_script"),
                  script(record, "script")));
    }
  }

  private void job(ExportRecord record) {
    JobScheduler.Job job = runnable(record);
    platform.service(JobScheduler.class).register(record.sysId(), job);
    if (record.flag("active")) {
      new LoadedJobSchedule(platform, platform.service(JobScheduler.class), record, job).schedule();
    }
  }

  private void resource(ExportRecord record) {
    Optional<ExportRecord> service =
        linked("sys_ws_definition", record.get("web_service_definition"));
    Optional<ExportRecord> version = linked("sys_ws_version", record.get("web_service_version"));
    if (Stream.of(Optional.of(record), service, version)
        .flatMap(Optional::stream)
        .anyMatch(it -> !it.flag("active"))) {
      return;
    }
    Set<String> paths =
        new LinkedHashSet<>(
            List.of(record.get("operation_uri"), record.get("default_operation_uri")));
    paths.remove("");
    if (paths.isEmpty() && service.isPresent()) {
      ExportRecord api = service.get();
      String base =
          api.get("base_uri").isEmpty()
              ? "/api/" + api.get("namespace") + "/" + api.get("service_id")
              : api.get("base_uri");
      paths.add(base + "/" + record.get("relative_path"));
    }
    for (String path : paths) {
      platform
          .service(InboundRouter.class)
          .add(
              new InboundRouter.Resource(
                  record.get("http_method"),
                  path,
                  record.scope(),
                  script(record, "operation_script"),
                  record.get("consumes"),
                  record.get("produces")));
    }
  }

  private Optional<ExportRecord> linked(String table, String sysId) {
    return export.allRecords().stream()
        .filter(it -> it.table().equals(table) && it.sysId().equals(sysId))
        .findFirst();
  }
}
