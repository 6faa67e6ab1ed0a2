package dev.prebug.stubs.load.internal;

import dev.prebug.stubs.load.ExportRecord;
import dev.prebug.stubs.load.internal.UnrunLogic.OnTable;
import dev.prebug.stubs.load.internal.UnrunLogic.OnUse;
import dev.prebug.stubs.load.internal.UnrunLogic.Timing;
import dev.prebug.stubs.load.internal.UnrunLogic.Trigger;
import dev.prebug.stubs.script.ScriptLocation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the fields that are set in a record which runs here, and that nothing accounts for. */
final class UnappliedFields {
  /**
   * @param known the fields that are applied, refused elsewhere or without effect in a test
   * @param trigger when a record of the type acts
   */
  private record Type(Pattern known, Function<ExportRecord, Trigger> trigger) {}

  /** Bookkeeping, and a customer's own fields, which only scripts can read. */
  private static final String EVERYWHERE =
      "sys_(?!overrides)* [ux]_* name active order description short_description comments ";

  private static final String JOB =
      """
      run_* entered_* time_zone advanced repeat_every conditional condition upgrade_safe max_drift
      business_calendar offset offset_type\s""";

  private static final Map<String, Type> TYPES = types();

  private UnappliedFields() {}

  private static Map<String, Type> types() {
    Map<String, Type> all = new HashMap<>();
    Function<ExportRecord, Trigger> script = it -> OnUse.script(it.name());
    Function<ExportRecord, Trigger> outbound = it -> new OnUse(OnUse.OUTBOUND);
    Function<ExportRecord, Trigger> anyImport = it -> LogicFinder.ANY_IMPORT;
    add(
        all,
        "sys_script",
        RecordTriggers::ofRule,
        """
        collection when action_* filter_condition role_conditions condition template add_message
        message abort_action script access advanced is_rest rest_* priority client_callable
        execute_function change_fields application""");
    add(
        all,
        "sys_script_include",
        script,
        "script api_name access caller_access (client|mobile|sandbox)_callable");
    add(
        all,
        "sys_script_fix",
        script,
        "script before record_for_rollback unloadable flush_cache run_once");
    add(all, "sys_script_email", script, "script");
    add(all, "sysevent_script_action", script, "event_name condition_script script");
    add(all, "sysauto_script", script, JOB + "script");
    add(
        all,
        "sys_ws_operation",
        script,
        """
        operation_* default_operation_uri relative_path http_method web_service_* consumes*
        produces* requires_* enforce_acl request_example""");
    add(
        all,
        "sys_ws_definition",
        it -> new OnUse(OnUse.INBOUND),
        """
        base_uri namespace service_id consumes* produces* is_versioned default_version doc_link
        enforce_acl""");
    add(
        all,
        "sys_rest_message sys_rest_message_fn",
        outbound,
        """
        access rest_* function_name qualified_name http_method content authentication_type
        basic_auth_* oauth2_profile use_(basic_auth|mutual_auth|mid_server) protocol_name lock""");
    add(
        all,
        "basic_auth_credentials api_key_credentials oauth_2_0_credentials",
        outbound,
        "(?!authentication_algorithm)*");
    add(
        all,
        "scheduled_import_set",
        anyImport,
        JOB + "data_source parent (pre|post)_script* concurrent_import partition_*");
    add(
        all,
        "sys_data_source",
        anyImport,
        """
        type format category import_set_table_* file_* zipped csv_delimiter header_row sheet_*
        [jx]path_root_node discard_arrays expand_node_children data_in_single_column properties
        data_loader parsing_script *parallel_loading* last_* use_last_run_datetime batch_size
        connection_* *connection_alias request_action support_pagination limit offset maximum_rows
        database_* instance_name jdbc_* oracle_* query* sql_statement table_name ldap* mid_server
        scp_* ssh_* glide_keystore use_integrated_authentication""");
    add(
        all,
        "sys_transform_map sys_transform_entry sys_transform_script",
        anyImport,
        """
        map when script run_script source_* target_* use_source_script run_business_rules coalesce
        coalesce_(case_sensitive|empty_fields) create_new_record_on_empty_coalesce_fields
        copy_empty_fields enforce_mandatory_fields choice_action date_format reference_value_field""");
    add(
        all,
        "sysevent_email_action",
        it -> OnUse.notification(it.name()),
        """
        generation_type event_* collection action_* condition advanced_condition recipient_* weight
        send_self force_delivery from reply_to importance subject message* template content_type
        type=email category mandatory subscribable item* affected_field_on_event exclude_delegates
        digest* default_interval omit_watermark sms_alternate""");
    add(
        all,
        "sysevent_email_template sys_email_layout",
        it -> new OnUse(OnUse.NOTIFICATION),
        "collection subject message* sms_alternate *layout advanced");
    add(
        all,
        "sys_data_policy2",
        it -> onWrite(it.get("model_table")),
        "model_table conditions inherit reverse_if_false apply_(import_set|soap) enforce_ui");
    add(
        all,
        "sys_db_object",
        it -> onWrite(it.name()),
        """
        label super_class extends number_ref *access create_access_controls user_role is_extendable
        extension_model live_feed_enabled scriptable_table""");
    add(
        all,
        "sys_dictionary sys_dictionary_override",
        it -> onWrite(it.get("name")),
        """
        element* internal_type max_length column_label default_value* attributes* mandatory*
        read_only(_override)? read_only_option(_override)? unique display* choice* dependent*
        use_dependent_field reference* use_reference_qualifier dynamic_* use_dynamic_default
        virtual* calculation formula function_* base_table *_roles audit text_index primary array*
        table_reference next_element sizeclass defaultsort spell_check widget xml_view mtom
        label plural hint help url* language""");
    add(
        all,
        "cmdb_identifier cmdb_identifier_entry cmdb_related_entry",
        it -> new OnUse(OnUse.IDENTIFICATION),
        "applies_to independent identifier table (main_)?attributes allow_null_attribute referenced_field");
    add(
        all,
        "sys_rest_insert_multiple",
        it -> onWrite(it.get("source_table")),
        "source_table transformation");
    add(all, "sys_connection http_connection", outbound, "(?!connection_timeout)*");
    Function<ExportRecord, Trigger> used = it -> OnUse.row(it.sysId());
    // A template's related templates follow it only when a module applies it.
    add(
        all,
        "sys_template",
        used,
        "table template global user group* roles next* link_element view show_on_template_bar");
    add(
        all,
        "cmn_schedule",
        used,
        "time_zone type document* read_only parent label plural_label calendar_name is_legacy_schedule");
    add(
        all,
        "cmn_schedule_span",
        used,
        """
        schedule type show_as all_day (start|end)_date_time repeat_* days_of_week monthly_type
        yearly_type float_* month notes group user task""");
    add(all, "cmn_other_schedule", used, "schedule child_schedule type");
    add(
        all,
        "sys_alias",
        used,
        """
        id type connection_type parent configuration_template retry_policy multiple_connections
        is_internal""");
    add(
        all,
        "oauth_entity oauth_entity_profile",
        used,
        """
        type access *_lifespan client_* *_url *grant_type oauth_entity default oauth_api_script
        send_client_credentials_as=(request_body|basic)* use_pkce code_challenge_method sub_claim
        token_format scope_restriction_status enforce_token_restrictions user""");
    add(
        all,
        "sys_user_role",
        it ->
            new OnTable(
                "sys_user_has_role",
                LogicFinder.INSERT,
                "inherited=false^role=" + it.sysId(),
                Timing.BEFORE),
        "suffix assignable_by can_delegate grantable=true scoped_admin requires_subscription");
    // An application that enforces its privileges may be stopped at any call.
    Function<ExportRecord, Trigger> any = it -> new OnUse(OnUse.ANY);
    add(
        all,
        "sys_app sys_store_app",
        any,
        "(?!runtime_access_tracking=enforcing|js_level=(?!es_latest|helsinki_es5|traditional))*");
    add(all, "sys_scope_privilege", any, "(?!status=denied)*");
    return all;
  }

  /** Each word is a pattern for a field, or for {@code field=value}. A star is any letters. */
  private static void add(
      Map<String, Type> all, String tables, Function<ExportRecord, Trigger> trigger, String known) {
    String names = (EVERYWHERE + known).replace("*", "\\w*").replaceAll("\\s+", "|");
    var type = new Type(Pattern.compile("(?:" + names + ")(?:=|$)"), trigger);
    Stream.of(tables.split(" ")).forEach(table -> all.put(table, type));
  }

  private static Trigger onWrite(String table) {
    return new OnTable(table, List.of("insert", "update"), "", Timing.BEFORE);
  }

  /** Of the fields that the SDK's tables switch on by default, only one acts and is not applied. */
  private static boolean isSet(String field, String value) {
    return !value.isEmpty() && (field.equals("grantable") || !value.matches("false|0"));
  }

  static List<UnrunLogic> in(ExportRecord record) {
    Type type = TYPES.get(record.table());
    if (type == null) {
      return List.of();
    }
    return record.fields().keySet().stream()
        .filter(field -> isSet(field, record.get(field).strip()))
        .filter(field -> !type.known.matcher(field + "=" + record.get(field).strip()).lookingAt())
        .map(
            field ->
                new UnrunLogic(
                    "setting",
                    "record settings",
                    new ScriptLocation(record.table() + "." + field, record.file(), record.line()),
                    type.trigger.apply(record),
                    "It is set in '" + record.name() + "'"))
        .toList();
  }
}
