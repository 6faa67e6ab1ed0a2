package dev.prebug.stubs.importset;

import dev.prebug.stubs.load.Export;
import dev.prebug.stubs.script.ScriptSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How rows of a staging table become rows of a target. Immutable: each method returns a new map.
 * Declaring a map also declares its staging table, with the source fields that it names.
 *
 * <pre>{@code
 * TransformMap.of("u_hr_import", "sys_user")
 *     .coalesce("u_id", "employee_number")
 *     .field("u_title", "title")
 *     .on(ON_BEFORE, "ignore = source.u_title.nil();")
 * }</pre>
 */
public final class TransformMap {
  /**
   * A script and the moment at which it runs.
   *
   * @param hook the moment
   * @param script the script
   */
  public record HookScript(TransformHook hook, ScriptSource script) {}

  private final Map<String, String> settings;
  private final List<FieldMap> fieldMaps;
  private final List<HookScript> hooks;
  private final @Nullable ScriptSource script;

  private TransformMap(
      Map<String, String> settings,
      List<FieldMap> fieldMaps,
      List<HookScript> hooks,
      @Nullable ScriptSource script) {
    this.settings = Collections.unmodifiableMap(settings);
    this.fieldMaps = fieldMaps;
    this.hooks = hooks;
    this.script = script;
  }

  /** Starts a map that runs business rules and does not copy empty fields. */
  public static TransformMap of(String stagingTable, String targetTable) {
    return new TransformMap(Map.of(), List.of(), List.of(), null)
        .with("source_table", stagingTable)
        .with("target_table", targetTable)
        .named(stagingTable + " to " + targetTable);
  }

  /** Sets the name that messages and the Import Set API show. */
  public TransformMap named(String name) {
    return with("name", name);
  }

  /** Sets the place among the maps of one staging table, lowest first. The default is 100. */
  public TransformMap order(int order) {
    return with("order", Integer.toString(order));
  }

  /** Maps a field. */
  public TransformMap field(String sourceField, String targetField) {
    return field(FieldMap.of(sourceField, targetField));
  }

  /** Maps a field that is part of the key by which an existing row is found. */
  public TransformMap coalesce(String sourceField, String targetField) {
    return field(FieldMap.of(sourceField, targetField).coalesce());
  }

  /** Adds a field map. */
  public TransformMap field(FieldMap fieldMap) {
    return new TransformMap(settings, plus(fieldMaps, fieldMap), hooks, script);
  }

  /** Adds a transform script. Those of one hook run in the order in which they are added. */
  public TransformMap on(TransformHook hook, String script) {
    return on(hook, ScriptSource.of(settings.get("name") + " " + hook.when(), script));
  }

  /** Adds a transform script from a .js file. */
  public TransformMap on(TransformHook hook, Path file) {
    return on(hook, read(file));
  }

  private TransformMap on(TransformHook hook, ScriptSource source) {
    return new TransformMap(settings, fieldMaps, plus(hooks, new HookScript(hook, source)), script);
  }

  /** Sets the map's own script, which runs after the field maps and before the write. */
  public TransformMap script(String text) {
    return new TransformMap(
        settings, fieldMaps, hooks, ScriptSource.of(settings.get("name") + " script", text));
  }

  /** Sets the map's own script from a .js file. */
  public TransformMap script(Path file) {
    return new TransformMap(settings, fieldMaps, hooks, read(file));
  }

  /** Returns the map's own script, if it has one. */
  public Optional<ScriptSource> script() {
    return Optional.ofNullable(script);
  }

  /** Writes to the target as with {@code setWorkflow(false)}. */
  public TransformMap withoutBusinessRules() {
    return with("run_business_rules", "false");
  }

  /** Lets an empty source field empty the target's. */
  public TransformMap copyEmptyFields() {
    return with("copy_empty_fields", "true");
  }

  /** Inserts a row whose coalesce fields are all empty, where the default is to skip it. */
  public TransformMap createOnEmptyCoalesce() {
    return with("create_new_record_on_empty_coalesce_fields", "true");
  }

  /** Refuses a row that leaves a mandatory field of the target empty. */
  public TransformMap enforceAllMandatoryFields() {
    return with("enforce_mandatory_fields", "All Fields");
  }

  /** Refuses a row that leaves a mandatory field empty, if the field is mapped. */
  public TransformMap enforceMappedMandatoryFields() {
    return with("enforce_mandatory_fields", "Only Mapped Fields");
  }

  /** Returns the map's settings as the fields of a sys_transform_map record. */
  public Map<String, String> settings() {
    return settings;
  }

  /** Returns the field maps. */
  public List<FieldMap> fieldMaps() {
    return fieldMaps;
  }

  /** Returns the transform scripts. */
  public List<HookScript> hooks() {
    return hooks;
  }

  private TransformMap with(String setting, String value) {
    var changed = new LinkedHashMap<>(settings);
    changed.put(setting, Objects.requireNonNull(value, setting));
    return new TransformMap(changed, fieldMaps, hooks, script);
  }

  private static ScriptSource read(Path file) {
    List<ScriptSource> scripts = Export.read(file).scripts();
    if (scripts.size() != 1) {
      throw new IllegalArgumentException(file + " must hold one script, not " + scripts.size());
    }
    return scripts.get(0);
  }

  private static <T> List<T> plus(List<T> list, T more) {
    var longer = new ArrayList<>(list);
    longer.add(more);
    return List.copyOf(longer);
  }

  @Override
  public String toString() {
    return "Transform map " + settings.get("name");
  }
}
