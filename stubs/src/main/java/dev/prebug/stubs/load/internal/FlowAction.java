package dev.prebug.stubs.load.internal;

import dev.prebug.stubs.load.Export;
import dev.prebug.stubs.load.ExportRecord;
import dev.prebug.stubs.script.ScriptSource;
import dev.prebug.support.Wording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Flow action as it was last published, or its draft if it never was.
 *
 * @param apiName its scope and internal name
 * @param inputs the records that declare its inputs
 * @param outputs the records that declare its outputs
 * @param values the text or binding of each output
 * @param obstacle why the action as a whole does not run here, or empty
 */
public record FlowAction(
    ExportRecord record,
    String apiName,
    List<ExportRecord> inputs,
    List<Step> steps,
    List<ExportRecord> outputs,
    Map<String, String> values,
    String obstacle) {
  /** The setting that holds the fields of a REST step's form. */
  public static final String FORM = "form_URL_encoded_map";

  /** The obstacle of a step that a MID server runs. */
  public static final String ON_MID = "It runs on a MID server";

  private static final String SCRIPT = "106afb6647032200b4fad7527c9a71e7";
  private static final String REST = "07a762fb47222200b4fad7527c9a7129";

  /** The settings of a REST step that are followed, or that cannot change its request. */
  private static final Pattern REST_SETTING =
      Pattern.compile(
          "connection(_alias|_timeout)?|credential_alias|base_url|resource_path|http_method|query_params|headers|body"
              + "|(mid_)?application|capabilities|mid_selection|(enable_)?retry_policy|honor_duplicate_.*|build_request|override_base_url|"
              + FORM);

  /**
   * One step.
   *
   * @param name the action's name, a slash and the step's label
   * @param values the text or binding of each setting and input
   * @param script the script of a Script step that runs here
   * @param obstacle why the step does not run here, or empty
   */
  public record Step(
      ExportRecord record,
      String name,
      List<ExportRecord> inputs,
      List<ExportRecord> outputs,
      Map<String, String> values,
      @Nullable ScriptSource script,
      String obstacle) {}

  /** Returns the actions of an export. */
  public static List<FlowAction> in(Export export) {
    var variables = new FlowVariables(export);
    return export.records("sys_hub_action_type_definition").stream()
        .map(record -> read(record, variables))
        .toList();
  }

  private static FlowAction read(ExportRecord record, FlowVariables variables) {
    Path file = record.file();
    String version =
        Stream.of(record.get("latest_snapshot"), record.get("master_snapshot"))
            .filter(
                id ->
                    !id.isEmpty()
                        && !variables
                            .children("sys_hub_step_instance", "action", id, file)
                            .isEmpty())
            .findFirst()
            .orElse(record.sysId());
    List<Step> steps = new ArrayList<>();
    for (ExportRecord step : variables.children("sys_hub_step_instance", "action", version, file)) {
      String name = record.name() + "/" + step.get("label");
      boolean isTaken = steps.stream().anyMatch(earlier -> earlier.name.equals(name));
      steps.add(step(step, isTaken ? name + " " + (steps.size() + 1) : name, variables));
    }
    boolean evaluatesErrors =
        variables
            .children("sys_hub_action_status_metadata", "action_type_id", version, file)
            .stream()
            .anyMatch(
                status ->
                    !variables
                        .children(
                            "sys_hub_status_condition",
                            "action_status_metadata_id",
                            status.sysId(),
                            file)
                        .isEmpty());
    String obstacle = "";
    if (steps.isEmpty()) {
      obstacle = "Its file holds no step";
    } else if (evaluatesErrors) {
      obstacle = "It has error conditions of its own";
    }
    List<ExportRecord> outputs =
        variables.children("sys_hub_action_output", "model", version, file).stream()
            .filter(output -> !output.get("element").startsWith("__"))
            .toList();
    return new FlowAction(
        record,
        FlowVariables.apiName(record),
        variables.children("sys_hub_action_input", "model", version, file),
        List.copyOf(steps),
        outputs,
        FlowVariables.texts(variables.of(version, file, outputs)),
        obstacle);
  }

  private static Step step(ExportRecord step, String name, FlowVariables variables) {
    List<ExportRecord> inputs =
        variables.children("sys_hub_step_ext_input", "model", step.sysId(), step.file());
    Map<String, ExportRecord> holders = variables.of(step.sysId(), step.file(), inputs);
    Map<String, String> values = FlowVariables.texts(holders);
    String obstacle = obstacle(step, values);
    if (!variables
        .children("sys_hub_input_scripts", "instance", step.sysId(), step.file())
        .isEmpty()) {
      obstacle = "It has an inline script";
    }
    ExportRecord holder =
        obstacle.isEmpty() && step.get("step_type").equals(SCRIPT) ? holders.get("script") : null;
    ScriptSource script = holder == null ? null : holder.script("value");
    return new Step(
        step,
        name,
        inputs,
        variables.children("sys_hub_step_ext_output", "model", step.sysId(), step.file()),
        values,
        script == null
            ? null
            : new ScriptSource(name, script.file(), script.firstLine(), script.text()),
        obstacle);
  }

  private static String obstacle(ExportRecord step, Map<String, String> values) {
    if (values.getOrDefault("required_runtime", "").equals("mid")
        || isOn(values.getOrDefault("use_mid", ""))) {
      return ON_MID;
    }
    return switch (step.get("step_type")) {
      case SCRIPT ->
          values.getOrDefault("script", "").isBlank() ? "Its script is not in the file" : "";
      case REST ->
          values.keySet().stream()
              .filter(
                  name ->
                      !REST_SETTING.matcher(name).matches() && isOn(values.getOrDefault(name, "")))
              .filter(name -> !(name.equals("request_type") && sendsForm(values)))
              .map(
                  name ->
                      "Its setting " + name + " is " + Wording.quote(values.getOrDefault(name, "")))
              .findFirst()
              .orElse("");
      default ->
          "Only Script and REST steps run, and its type is "
              + Wording.quote(step.attribute("step_type", "display_value"));
    };
  }

  /** Tells whether a REST step with these settings sends a URL-encoded form. */
  public static boolean sendsForm(Map<String, String> values) {
    return "form-url-encoded".equals(values.get("request_type"));
  }

  private static boolean isOn(String value) {
    return !List.of("", "0", "false", "text", "{}", "{\"type\":\"ADV_NV\",\"value\":[]}")
        .contains(value);
  }
}
