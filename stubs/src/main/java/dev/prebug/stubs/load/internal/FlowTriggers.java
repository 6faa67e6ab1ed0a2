package dev.prebug.stubs.load.internal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prebug.stubs.load.Export;
import dev.prebug.stubs.load.ExportRecord;
import dev.prebug.stubs.load.internal.UnrunLogic.OnCall;
import dev.prebug.stubs.load.internal.UnrunLogic.OnSchedule;
import dev.prebug.stubs.load.internal.UnrunLogic.OnTable;
import dev.prebug.stubs.load.internal.UnrunLogic.Timing;
import dev.prebug.stubs.load.internal.UnrunLogic.Trigger;
import dev.prebug.support.JsonText;
import dev.prebug.support.Wording;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.zip.GZIPInputStream;

/** Reads what sets a flow off, from the three forms in which exports hold it. */
final class FlowTriggers {
  private static final int MOST_BYTES = 16 << 20;

  /** The operations of a playbook's trigger types, by their ids in ServiceNow's SDK. */
  private static final Map<String, List<String>> PLAYBOOK_OPERATIONS =
      Map.of(
          "ab6951170f1200108c87f4f0ff767e4f",
          List.of("insert"),
          "b08951170f1200108c87f4f0ff767e54",
          List.of("update"));

  private final Export export;
  private final FlowVariables variables;

  FlowTriggers(Export export) {
    this.export = export;
    variables = new FlowVariables(export);
  }

  /** Fluent builds a flow as a draft, and activates it when the application is installed. */
  static boolean isActive(ExportRecord flow) {
    return !List.of("false", "0").contains(flow.get("active").strip())
        || flow.get("generation_source").equals("fluent");
  }

  /** Returns the trigger, or throws an IllegalArgumentException that says why it cannot be read. */
  Trigger of(ExportRecord flow) {
    if (flow.get("type").equals("subflow")) {
      return new OnCall(FlowVariables.apiName(flow));
    }
    Map<String, String> inputs = new HashMap<>();
    List<ExportRecord> compiled =
        variables.children(
            "sys_flow_record_trigger", "sys_id", flow.get("remote_trigger_id"), flow.file());
    if (compiled.isEmpty()) {
      compiled = unlinkedTriggers(flow);
    }
    String type = "";
    try {
      type = read(flow, inputs);
    } catch (IllegalArgumentException e) {
      if (compiled.isEmpty()) {
        throw e;
      }
    }
    if (!compiled.isEmpty()) {
      ExportRecord trigger = compiled.get(0);
      inputs.putAll(trigger.fields());
      return onRecord(inputs, RecordTriggers.operations(trigger));
    }
    return switch (type) {
      case "record_create" -> onRecord(inputs, List.of("insert"));
      case "record_update" -> onRecord(inputs, List.of("update"));
      case "record_create_or_update" -> onRecord(inputs, List.of("insert", "update"));
      case "daily", "weekly", "monthly" -> onSchedule(type, inputs);
      case "repeat" -> onSchedule("periodically", inputs);
      case "run_once" -> onSchedule("once", inputs);
      case "email" ->
          new OnTable("sys_email", List.of("insert"), "type=received", Timing.BACKGROUND);
      // A catalog item or an SLA names such a flow, and answers for it.
      case "service_catalog", "sla_task" -> new OnCall(FlowVariables.apiName(flow));
      default ->
          inputs.containsKey("table")
              ? onRecord(inputs, List.of("insert", "update"))
              : new UnrunLogic.Unknown();
    };
  }

  /** Returns a playbook's trigger. One with no table is started by hand or by other logic. */
  Trigger ofPlaybook(ExportRecord playbook) {
    for (ExportRecord trigger :
        variables.children(
            "sys_pd_trigger_instance", "process_definition", playbook.sysId(), playbook.file())) {
      Map<String, String> inputs =
          FlowVariables.texts(variables.of(trigger.sysId(), trigger.file(), List.of()));
      if (inputs.getOrDefault("table", "").matches("\\w+")) {
        return onRecord(
            inputs,
            PLAYBOOK_OPERATIONS.getOrDefault(
                trigger.get("trigger_type"), List.of("insert", "update")));
      }
    }
    return new UnrunLogic.Unknown();
  }

  /** A flow that is alone in its file, or in the export, has the record triggers that are there. */
  private List<ExportRecord> unlinkedTriggers(ExportRecord flow) {
    for (Predicate<ExportRecord> isNear :
        List.<Predicate<ExportRecord>>of(it -> true, it -> it.file().equals(flow.file()))) {
      List<ExportRecord> near = export.allRecords().stream().filter(isNear).toList();
      if (near.stream().filter(it -> it.table().equals(flow.table())).count() == 1) {
        return near.stream().filter(it -> it.table().equals("sys_flow_record_trigger")).toList();
      }
    }
    return List.of();
  }

  /** Adds the inputs of the published trigger, or else of the draft's, and returns its type. */
  private String read(ExportRecord flow, Map<String, String> inputs) {
    for (String version :
        List.of(flow.get("latest_snapshot"), flow.get("master_snapshot"), flow.sysId())) {
      for (String table : List.of("sys_hub_trigger_instance_v2", "sys_hub_trigger_instance")) {
        List<ExportRecord> found =
            version.isEmpty() ? List.of() : variables.children(table, "flow", version, flow.file());
        if (!found.isEmpty()) {
          ExportRecord trigger = found.get(0);
          inputs.putAll(
              FlowVariables.texts(variables.of(trigger.sysId(), trigger.file(), List.of())));
          unpacked(trigger)
              .forEach(
                  input -> inputs.put(input.path("name").asText(), input.path("value").asText()));
          return trigger.get("trigger_type");
        }
      }
    }
    throw new IllegalArgumentException("Its trigger is not in the export");
  }

  private static Iterable<JsonNode> unpacked(ExportRecord trigger) {
    String packed = trigger.get("trigger_inputs");
    if (packed.isBlank()) {
      return List.of();
    }
    try (var in =
        new GZIPInputStream(new ByteArrayInputStream(Base64.getMimeDecoder().decode(packed)))) {
      return JsonText.mapper().readTree(in.readNBytes(MOST_BYTES));
    } catch (IOException | IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "Its trigger_inputs (%s:%s) are damaged: %s"
              .formatted(
                  trigger.file(),
                  trigger.line(),
                  Wording.firstLine(requireNonNullElse(e.getMessage(), "they end too early"))),
          e);
    }
  }

  private static Trigger onRecord(Map<String, String> inputs, List<String> operations) {
    String table = inputs.getOrDefault("table", "");
    if (!table.matches("\\w+")) {
      throw new IllegalArgumentException("Its trigger names no table");
    }
    boolean inForeground = "foreground".equals(inputs.get("run_flow_in"));
    return new OnTable(
            table,
            operations,
            inputs.getOrDefault("condition", ""),
            inForeground ? Timing.AFTER : Timing.BACKGROUND)
        .with(
            !List.of("false", "0").contains(inputs.getOrDefault("run_on_extended", "")),
            "once".equals(inputs.get("trigger_strategy")));
  }

  private static Trigger onSchedule(String runType, Map<String, String> inputs) {
    return new OnSchedule(
        Map.of(
            "run_type", runType,
            "run_time", inputs.getOrDefault("time", ""),
            "run_dayofweek", inputs.getOrDefault("day_of_week", ""),
            "run_dayofmonth", inputs.getOrDefault("day_of_month", ""),
            "run_period", inputs.getOrDefault("repeat", ""),
            "run_start", inputs.getOrDefault("run_in", inputs.getOrDefault("run_on", ""))));
  }
}
