package dev.prebug.stubs.load.internal;

import static dev.prebug.stubs.load.internal.RecordTriggers.onWrite;
import static dev.prebug.stubs.load.internal.RecordTriggers.operations;

import dev.prebug.stubs.internal.db.schema.DatabaseSchema;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.load.Export;
import dev.prebug.stubs.load.ExportRecord;
import dev.prebug.stubs.load.internal.RecordTypes.Treatment;
import dev.prebug.stubs.load.internal.UnrunLogic.OnCall;
import dev.prebug.stubs.load.internal.UnrunLogic.OnRequest;
import dev.prebug.stubs.load.internal.UnrunLogic.OnTable;
import dev.prebug.stubs.load.internal.UnrunLogic.Timing;
import dev.prebug.stubs.load.internal.UnrunLogic.Trigger;
import dev.prebug.stubs.script.ScriptLocation;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the logic in an export that does not run here, and what would set it off. */
public final class LogicFinder {

  static final List<String> INSERT = List.of("insert");
  private static final List<String> WRITES = List.of("insert", "update");
  static final Trigger ANY_WRITE = new OnTable(UnrunLogic.ANY_TABLE, WRITES, "", Timing.AFTER);

  static final Trigger ANY_IMPORT = new OnTable("sys_import_set_run", INSERT, "", Timing.AFTER);
  private final Export export;
  private final FlowTriggers flows;
  private final Map<String, Treatment> treatments = new HashMap<>();
  private final Set<UnrunLogic> found = new LinkedHashSet<>();

  private LogicFinder(Export export) {
    this.export = export;
    flows = new FlowTriggers(export);
  }

  /** Returns the active logic that does not run. A record with several triggers occurs for each. */
  public static List<UnrunLogic> in(Export export) {
    var finder = new LogicFinder(export);
    export.allRecords().forEach(finder::read);
    export
        .calibration()
        .ifPresent(
            it -> {
              finder.found.addAll(UnappliedAttributes.in(it));
              finder.found.addAll(UnappliedAttributes.ofCalibratedTypes(export, it));
            });
    FlowAction.in(export).forEach(finder::action);
    finder.found.addAll(SkippedLogic.in(export));
    // Where several would act on one write, the failure names one whose trigger is certain.
    return finder.found.stream()
        .sorted(Comparator.comparing(it -> it.kind().endsWith(" record")))
        .toList();
  }

  private void read(ExportRecord record) {
    if (record.table().equals("sys_hub_flow")
        ? !FlowTriggers.isActive(record)
        : !record.flag("active")) {
      return;
    }
    found.addAll(UnappliedFields.in(record));
    switch (record.table()) {
      case "sys_hub_flow" -> flow(record);
      case "wf_workflow_version" -> workflow(record);
      case "sysrule_assignment" ->
          add(
              "assignment rule",
              record,
              onWrite(record, WRITES, Timing.BEFORE, "assigned_toISEMPTY^assignment_groupISEMPTY"));
      case "dl_definition" ->
          add(
              "data lookup",
              record,
              new OnTable(record.get("source_table"), operations(record), "", Timing.BEFORE));
      case "dl_u_priority", "dl_u_assignment" ->
          add("data lookup", record, new OnTable("incident", WRITES, "", Timing.BEFORE));
      case "contract_sla" ->
          add("SLA", record, onWrite(record, WRITES, Timing.AFTER, "").with(true, true));
      case "sc_cat_item" -> catalogItem(record);
      case "sysevent_in_email_action" ->
          add(
              "inbound e-mail action",
              record,
              new OnTable("sys_email", INSERT, "type=received", Timing.BACKGROUND));
      case "sys_script_vtable" ->
          add(
              "remote table",
              record,
              new OnTable(record.get("table"), List.of("query"), "", Timing.BEFORE));
      case "sys_security_acl" -> accessControl(record, record.get("name"));
      case "sys_security_data_filter" -> accessControl(record, record.get("table_name"));
      case "sys_robust_import_set_transformer" ->
          add(
              "Robust Transform",
              record,
              new OnTable(record.get("source_table"), INSERT, "", Timing.AFTER));
      case "ecc_agent_script_include" ->
          add(
              "MID script",
              record,
              new OnTable(
                  "ecc_queue",
                  INSERT,
                  "queue=output^payloadLIKE" + record.name(),
                  Timing.BACKGROUND));
      case "sys_web_service" ->
          add("SOAP service", record, new OnRequest("/" + record.name() + ".do"));
      case "sys_processor" ->
          add("processor", record, new OnRequest("/" + record.get("path") + ".do"));
      case "sys_pd_process_definition" -> playbook(record);
      case "sys_dictionary" -> {
        field(record);
        found.addAll(UnappliedAttributes.ofType(record));
        found.addAll(UnappliedAttributes.in(record));
      }
      case "sys_dictionary_override" -> found.addAll(UnappliedAttributes.in(record));
      case "sys_data_policy_rule" -> {
        if (record.flag("mandatory") || record.flag("disabled")) {
          part(
              record,
              "sys_data_policy",
              "sys_data_policy2",
              onWrite(record, WRITES, Timing.BEFORE, ""));
        }
      }
      case "sys_transform_entry" -> part(record, "map", "sys_transform_map", ANY_IMPORT);
      case "sys_transform_script" -> {
        part(record, "map", "sys_transform_map", ANY_IMPORT);
        unknownMoment(
            "transform script",
            record,
            "|onStart|onBefore|onAfter|onComplete|onReject|onForeignInsert|onChoiceCreate",
            ANY_IMPORT);
      }
      case "sys_script" -> {
        unknownMoment(
            "business rule",
            record,
            "|before|after|async|async_always|before_display|display",
            RecordTriggers.ofRule(record));
        if (record.flag("is_rest")) {
          add(
              "web service call of the rule",
              record,
              onWrite(record, operations(record), Timing.AFTER, ""));
        }
      }
      case "sysevent_script_action" -> stockEvent(record);
      case "sysevent_email_action" -> {
        if (!List.of("engine", "triggered").contains(record.get("generation_type"))) {
          stockEvent(record);
        }
      }
      default -> {
        Treatment treatment = treatments.computeIfAbsent(record.table(), RecordTypes::of);
        // A schedule needs no screen, API or parent to set it off.
        boolean isScheduled =
            treatment != Treatment.RUNS && record.fields().containsKey("run_type");
        if ((treatment == Treatment.NOT_LISTED || isScheduled) && mayBeLogic(record)) {
          RecordTriggers.byShape(record).forEach(it -> add(record.table() + " record", record, it));
        }
      }
    }
  }

  private void flow(ExportRecord flow) {
    String kind = flow.get("type").equals("subflow") ? "subflow" : "flow";
    try {
      add(kind, flow, flows.of(flow));
    } catch (IllegalArgumentException e) {
      add(kind, flow, flow.name(), ANY_WRITE, String.valueOf(e.getMessage()));
    }
    // Whatever its trigger, a script can start it.
    add(kind, flow, new OnCall(FlowVariables.apiName(flow)));
  }

  private void workflow(ExportRecord version) {
    if (!version.flag("published") && version.fields().containsKey("published")) {
      return;
    }
    boolean startsItself =
        !version.get("condition_type").isEmpty() || !version.fields().containsKey("condition_type");
    Timing timing = version.flag("after_business_rules") ? Timing.AFTER : Timing.BEFORE;
    add(
        "workflow",
        version,
        startsItself
            ? onWrite(version, WRITES, timing, "").with(true, !version.flag("run_multiple"))
            : new OnCall("it through Workflow"));
  }

  private void unknownMoment(String kind, ExportRecord record, String moments, Trigger trigger) {
    if (!record.get("when").matches(moments)) {
      String problem =
          "Its when is '%s', not one of %s"
              .formatted(record.get("when"), moments.replace('|', ' ').strip());
      add(kind, record, record.name(), trigger, problem);
    }
  }

  private void catalogItem(ExportRecord item) {
    if (!(item.get("workflow") + item.get("flow_designer_flow")).isEmpty()) {
      add(
          "flow of the catalog item",
          item,
          new OnTable("sc_req_item", INSERT, "cat_item=" + item.sysId(), Timing.BACKGROUND));
    }
  }

  private void accessControl(ExportRecord rule, String subject) {
    String table = subject.replaceFirst("\\..*", "");
    if (RecordTriggers.TABLE_NAME.matcher(table).matches()) {
      add(
          "access control",
          rule,
          subject,
          new OnTable(table, List.of("access"), "", Timing.BEFORE));
    }
  }

  private void stockEvent(ExportRecord listener) {
    String event = listener.get("event_name");
    if (event.matches("|x_.*|import\\.finished")
        || export.scripts().stream().anyMatch(script -> script.text().contains(event))) {
      return;
    }
    boolean isOwn =
        export.records("sysevent_register").stream()
            .anyMatch(it -> it.get("event_name").equals(event));
    Trigger trigger = StockEvents.triggerOf(event, isOwn);
    if (trigger != null) {
      add("stock rule that fires", listener, event, trigger);
    }
  }

  private void playbook(ExportRecord playbook) {
    if (!playbook.get("status").equals("draft")) {
      add("playbook", playbook, flows.ofPlaybook(playbook));
    }
  }

  /** A calculated field that is not stock stays undeclared, so that its use fails. */
  private void field(ExportRecord entry) {
    String table = entry.get("name");
    String field = entry.get("element");
    TableSchema stock = DatabaseSchema.stock().find(table);
    String name = table + "." + field;
    if (entry.flag("virtual") || entry.flag("function_field")) {
      if (stock != null && stock.column(field) != null) {
        add("calculation of", entry, name, new OnTable(table, WRITES, "", Timing.BEFORE));
      }
    } else if (entry.flag("use_dynamic_default")
        && !entry.get("dynamic_default_value").isEmpty()
        && entry.get("default_value").isEmpty()) {
      add(
          "dynamic default of",
          entry,
          name,
          new OnTable(table, INSERT, field + "ISEMPTY", Timing.BEFORE));
    }
  }

  /** An update set may add to a policy or map that it does not hold. */
  private void part(ExportRecord part, String link, String parentTable, Trigger trigger) {
    if (part.fields().containsKey(link)
        && export.records(parentTable).stream()
            .noneMatch(it -> it.sysId().equals(part.get(link)))) {
      String advice = "Load its %s record as well".formatted(parentTable);
      add(part.table() + " record", part, part.name(), trigger, advice);
    }
  }

  /** Rows of data, and of an application's own tables, act only through scripts. */
  private boolean mayBeLogic(ExportRecord record) {
    if (export.skipped().containsKey(record.table())) {
      return true;
    }
    TableSchema stock = DatabaseSchema.stock().find(record.table());
    if (stock != null) {
      return stock.isA("sys_metadata");
    }
    return !record.table().matches("[ux]_.*")
        && Stream.of("script", "condition", "conditions", "run_type")
            .anyMatch(record.fields()::containsKey);
  }

  private void action(FlowAction action) {
    var call = new OnCall(action.apiName());
    ExportRecord record = action.record();
    if (!action.obstacle().isEmpty()) {
      add("action", record, record.name(), call, action.obstacle());
    }
    for (FlowAction.Step step : action.steps()) {
      if (!step.obstacle().isEmpty()) {
        add("step", step.record(), step.name(), call, step.obstacle());
      }
    }
  }

  private void add(String kind, ExportRecord record, Trigger trigger) {
    add(kind, record, record.name(), trigger);
  }

  private void add(String kind, ExportRecord record, String name, Trigger trigger) {
    add(kind, record, name, trigger, "");
  }

  private void add(String kind, ExportRecord record, String name, Trigger trigger, String problem) {
    var place = new ScriptLocation(name, record.file(), record.line());
    found.add(new UnrunLogic(kind, record.table(), place, trigger, problem));
  }
}
