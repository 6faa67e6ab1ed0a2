package dev.prebug.stubs.importset;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * How one field of the target gets its value. Immutable: each method returns a new field map.
 *
 * <pre>{@code
 * FieldMap.of("u_manager", "manager").referencedField("employee_number").choiceAction(IGNORE)
 * }</pre>
 */
public final class FieldMap {
  private final Map<String, String> settings;

  private FieldMap(Map<String, String> settings) {
    this.settings = Collections.unmodifiableMap(settings);
  }

  /** Maps a field of the staging table to a field of the target. */
  public static FieldMap of(String sourceField, String targetField) {
    return new FieldMap(Map.of())
        .with("source_field", sourceField)
        .with("target_field", targetField);
  }

  /** Gives a field of the target the value that a script assigns to {@code answer}. */
  public static FieldMap scripted(String script, String targetField) {
    return new FieldMap(Map.of())
        .with("use_source_script", "true")
        .with("source_script", script)
        .with("target_field", targetField);
  }

  /** Makes this field part of the key by which an existing row is found. */
  public FieldMap coalesce() {
    return with("coalesce", "true");
  }

  /** Coalesces, and matches only a value in the same letter case. */
  public FieldMap coalesceCaseSensitive() {
    return coalesce().with("coalesce_case_sensitive", "true");
  }

  /** Coalesces, and lets an empty value match a row that is empty here. */
  public FieldMap coalesceEmpty() {
    return coalesce().with("coalesce_empty_fields", "true");
  }

  /** Names the field in which a reference is looked up. Without one, it is the display field. */
  public FieldMap referencedField(String field) {
    return with("reference_value_field", field);
  }

  /** Says what happens to a value that matches no referenced row or choice. */
  public FieldMap choiceAction(ChoiceAction action) {
    return with("choice_action", action.name().toLowerCase(Locale.ROOT));
  }

  /** Gives the source's date format, in the letters of {@link java.text.SimpleDateFormat}. */
  public FieldMap dateFormat(String pattern) {
    return with("date_format", pattern);
  }

  /** Returns the field map as the fields of a sys_transform_entry record. */
  public Map<String, String> settings() {
    return settings;
  }

  private FieldMap with(String setting, String value) {
    var changed = new LinkedHashMap<>(settings);
    changed.put(setting, Objects.requireNonNull(value, setting));
    return new FieldMap(changed);
  }

  @Override
  public String toString() {
    return settings.toString();
  }
}
