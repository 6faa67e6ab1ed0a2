package dev.prebug.stubs.load.internal;

import dev.prebug.stubs.load.Calibration;
import dev.prebug.stubs.load.ExportRecord;
import dev.prebug.stubs.load.internal.UnrunLogic.OnTable;
import dev.prebug.stubs.load.internal.UnrunLogic.Timing;
import dev.prebug.stubs.script.ScriptLocation;
import dev.prebug.stubs.store.FieldDefinition;
import dev.prebug.stubs.store.TableDefinition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the dictionary attributes that change what the server does, and are not applied. */
public final class UnappliedAttributes {
  private static final String UNKNOWN = "Prebug does not know it";
  private static final List<String> INSERT = List.of("insert");
  private static final List<String> WRITES = List.of("insert", "update");

  /** The attributes that are applied, or that concern screens, search, auditing or the database. */
  private static final Pattern ACCOUNTED_FOR =
      Pattern.compile(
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
          strict_read_only dynamic_creation enforce_dot_walk_cross_scope_access [ux]_*"""
              .replace("*", ".*")
              .replaceAll("\\s+", "|"));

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

  /** Returns a type whose values an instance makes or converts, and that is plain text here. */
  static List<UnrunLogic> ofType(ExportRecord entry) {
    String table = entry.get("name");
    String field = entry.get("element");
    String type = entry.get("internal_type");
    OnTable trigger =
        switch (type) {
          case "auto_increment", "insert_timestamp" ->
              new OnTable(table, INSERT, field + "ISEMPTY", Timing.BEFORE);
          case "currency2",
              "glide_encrypted",
              "glide_var",
              "glide_precise_time",
              "calendar_date_time" ->
              new OnTable(table, WRITES, field + "VALCHANGES", Timing.BEFORE);
          case "ip_address" -> new OnTable(table, WRITES, field + "LIKE:", Timing.BEFORE);
          default -> null;
        };
    return trigger == null
        ? List.of()
        : List.of(logic("type " + type, table, field, entry.file(), entry.line(), trigger, ""));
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
