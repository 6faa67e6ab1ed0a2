package dev.prebug.stubs.load.internal;

import dev.prebug.stubs.load.Calibration;
import dev.prebug.stubs.load.Export;
import dev.prebug.stubs.load.ExportRecord;
import dev.prebug.stubs.load.internal.UnrunLogic.OnTable;
import dev.prebug.stubs.load.internal.UnrunLogic.Timing;
import dev.prebug.stubs.script.ScriptLocation;
import dev.prebug.stubs.store.FieldDefinition;
import dev.prebug.stubs.store.FieldType;
import dev.prebug.stubs.store.TableDefinition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the attributes and field types that change what the server does, and are not applied. */
public final class UnappliedAttributes {
  private static final String UNKNOWN = "Prebug does not know it";
  private static final List<String> INSERT = List.of("insert");
  private static final List<String> WRITES = List.of("insert", "update");

  /** The attributes that are applied, or that concern screens, search, auditing or the database. */
  private static final Pattern ACCOUNTED_FOR =
      Pattern.compile(
          NameList.toRegex(
              """
          scale format close_states default_*_state i18n_locale_text_match html_sanitize
          import_attribute_name ip_data_control allow* approval_user attachment_index barcode base_*
          calendar_elements collection_interval critical current_location default_rows detail_row
          disable_execute_now display_image *document_viewer* email_client exclude_* extensions_only
          field_* glide.db.* global_visibility has* hide_* icons ignore_filter_on_new image include_*
          isOrder iterativeDelete json_view knowledge_* (large|small)Table live_feed *_label
          maintain_order mode_toggler model_* nibble_* no_* omit_sys_original onlineAlter order
          pop-?up_processor readable ref_* reference_types (remote|static)Dependent
          repeat_type_field ro_collapsible saver_exempt script show_* skip_root sla_* slushbucket_*
          start_locked *pdf* synch_attachments table* target_* text_* timeDimension track_* ts_weight
          tree_picker types update_* use_workflow vertical_layout edge_encryption_* encode_utf8
          readonly_clickthrough is_multi_text preview_* *query_hints extended_operators serializer
          strict_read_only dynamic_creation enforce_dot_walk_cross_scope_access [ux]_*"""));

  /** The types whose value is the text that was written, from ServiceNow's list of field types. */
  private static final Pattern TEXT_TYPES =
      Pattern.compile(
          NameList.toRegex(
              """
          string string_full_utf8 char choice radio multi_* wide_text wiki_text translated* *html*
          *script* *condition* *template_value expression *table_name *field_name field_list json*
          xml css *name_values properties compressed url email ph_number phone_number ip_addr
          password2? *color* *icon *image audio video file_attachment domain_* sys_class_*
          sysevent_name source_* tree_* record_hierarchy_path user_input user_roles slushbucket
          workflow version language documentation_field internal_type composite_name graphql_schema
          integer_date schedule_date_time days_of_weeks? week_of_month month_of_year repeat_type
          dynamic_attribute_store"""),
          Pattern.CASE_INSENSITIVE);

  private UnappliedAttributes() {}

  /** Returns those of a dictionary entry or override. */
  static List<UnrunLogic> in(ExportRecord entry) {
    if (entry.table().endsWith("_override") && !entry.flag("attributes_override")) {
      return List.of();
    }
    return Stream.of(entry.get("attributes").split(",", -1))
        .flatMap(it -> of(entry.get("name"), entry.get("element"), it, entry.file(), entry.line()))
        .toList();
  }

  /** Returns a dictionary entry's type, if it is not known to be plain text and is so here. */
  static List<UnrunLogic> ofType(ExportRecord entry) {
    String type = entry.get("internal_type");
    return ofType(entry.get("name"), entry.get("element"), type, entry.file(), entry.line());
  }

  private static List<UnrunLogic> ofType(
      String table, String field, String type, @Nullable Path file, int line) {
    String changes = field + "VALCHANGES";
    String condition =
        switch (type) {
          case "auto_increment", "auto_number", "insert_timestamp" -> field + "ISEMPTY";
          case "ip_address" -> field + "LIKE:";
          case "phone_number_e164" ->
              "%1$sNOT LIKE+^OR%1$sLIKE ^OR%1$sLIKE-^".formatted(field) + changes;
          default -> type.isEmpty() || field.isEmpty() || isModelled(type) ? null : changes;
        };
    if (condition == null) {
      return List.of();
    }
    List<String> operations = condition.endsWith("ISEMPTY") ? INSERT : WRITES;
    var trigger = new OnTable(table, operations, condition, Timing.BEFORE);
    return List.of(logic("type " + type, table, field, file, line, trigger, ""));
  }

  private static boolean isModelled(String type) {
    return FieldDefinition.field("any").dictionaryType(type).type() != FieldType.STRING
        || TEXT_TYPES.matcher(type).matches();
  }

  /** Returns the types of a real instance's own fields that no exported entry describes. */
  static List<UnrunLogic> ofCalibratedTypes(Export export, Calibration calibration) {
    Set<String> exported =
        export.records("sys_dictionary").stream()
            .map(it -> it.get("name") + "." + it.get("element"))
            .collect(Collectors.toSet());
    List<UnrunLogic> found = new ArrayList<>();
    for (TableDefinition table : export.tables()) {
      for (FieldDefinition field : table.fields()) {
        String name = table.name() + "." + field.name();
        if (!isStock(name) && !exported.contains(name)) {
          found.addAll(
              ofType(table.name(), field.name(), field.dictionaryType(), calibration.file(), 1));
        }
      }
    }
    return found;
  }

  /** Returns those that only a real instance has shown. */
  static List<UnrunLogic> in(Calibration calibration) {
    List<UnrunLogic> found = new ArrayList<>();
    calibration
        .attributes()
        .forEach(
            (name, settings) -> {
              String[] parts = (name + ".").split("\\.", -1);
              for (String setting : settings.split(",", -1)) {
                of(parts[0], parts[1], setting, calibration.file(), 1)
                    .map(it -> isStock(name) ? listedIfUnknown(it) : it)
                    .forEach(found::add);
              }
            });
    return found;
  }

  private static boolean isStock(String field) {
    return !field.matches("(.*\\.)?[ux]_.*");
  }

  /** Stock fields have many undocumented attributes, which would stop every calibrated test. */
  private static UnrunLogic listedIfUnknown(UnrunLogic it) {
    return it.problem().equals(UNKNOWN)
        ? new UnrunLogic(
            "unknown stock setting",
            it.type(),
            new ScriptLocation(it.kind() + " " + it.name(), it.place().file(), 1),
            new UnrunLogic.Unknown(),
            UNKNOWN)
        : it;
  }

  /** Returns those of a table that a test declares. */
  public static List<UnrunLogic> in(TableDefinition table) {
    List<UnrunLogic> found = new ArrayList<>();
    for (FieldDefinition field : table.fields()) {
      found.addAll(ofType(table.name(), field.name(), field.dictionaryType(), null, 1));
      field
          .attributes()
          .forEach(
              (name, value) ->
                  of(table.name(), field.name(), name + "=" + value, null, 1).forEach(found::add));
    }
    return found;
  }

  private static Stream<UnrunLogic> of(
      String table, String field, String setting, @Nullable Path file, int line) {
    String attribute = setting.strip().replaceFirst("=true$", "");
    String name = attribute.replaceFirst("\\s*=.*", "");
    OnTable trigger =
        switch (name.equals("ip_data_control") ? attribute : name) {
          case "user_preference" -> new OnTable(table, INSERT, field + "ISEMPTY", Timing.BEFORE);
          case "listen" -> new OnTable(table, WRITES, field + "VALCHANGES", Timing.AFTER);
          case "ip_data_control=canonical", "ip_data_control=expanded" ->
              new OnTable(table, WRITES, field + "LIKE:", Timing.BEFORE);
          case "i18n_session_language_sortable" ->
              new OnTable(table, List.of("query"), "", Timing.BEFORE);
          case "no_attachments" -> new OnTable(table, List.of("delete"), "", Timing.BEFORE);
          // Undocumented, but common in exports. By its name it acts only on outer spaces.
          case "trim_value" ->
              new OnTable(
                  table,
                  WRITES,
                  "%1$sSTARTSWITH ^OR%1$sENDSWITH ^%1$sVALCHANGES".formatted(field),
                  Timing.BEFORE);
          case "no_update" -> new OnTable(table, List.of("update"), "", Timing.BEFORE);
          default -> null;
        };
    if (trigger == null && !name.isEmpty() && !ACCOUNTED_FOR.matcher(name).matches()) {
      // No attribute is written down for its default, so false counts too.
      var onChange =
          new OnTable(table, WRITES, field.isEmpty() ? "" : field + "VALCHANGES", Timing.BEFORE);
      return Stream.of(logic("attribute " + name, table, field, file, line, onChange, UNKNOWN));
    }
    if (trigger == null
        || attribute.endsWith("=false")
        || (field.isEmpty() && !trigger.condition().isEmpty())) {
      return Stream.empty();
    }
    return Stream.of(logic("attribute " + attribute, table, field, file, line, trigger, ""));
  }

  private static UnrunLogic logic(
      String what,
      String table,
      String field,
      @Nullable Path file,
      int line,
      OnTable trigger,
      String problem) {
    var place = new ScriptLocation(field.isEmpty() ? table : table + "." + field, file, line);
    return new UnrunLogic(what + " of", "sys_dictionary", place, trigger, problem);
  }
}
