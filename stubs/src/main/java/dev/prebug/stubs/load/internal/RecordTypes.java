package dev.prebug.stubs.load.internal;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What becomes of each type of application file. A type that is not listed is taken for logic that
 * does not run here, and {@link LogicFinder} reads its trigger from its fields.
 */
public final class RecordTypes {
  /** What becomes of a type. The first that fits wins. */
  public enum Treatment {
    /** It acts here, but is not kept as a row unless its table is known. */
    RUNS_WITHOUT_ROW(
        """
        sys_data_policy2 sys_data_policy_rule sysevent_email_action sysevent_email_template
        sys_email_layout sys_script_email sys_module sys_hub_action_type_* sys_hub_step_*
        sys_hub_action_input sys_hub_action_output sys_variable_value sys_element_mapping"""),
    /** It acts here, or is a row that scripts and the platform read. */
    RUNS(
        """
        sys_db_object sys_dictionary* sys_index sys_choice* sys_number sys_properties sys_script
        sys_script_include sys_script_fix sysevent_script_action sysevent_register sysauto_script
        sys_rest_message* sys_ws_* sys_transform_* sys_rest_insert_multiple sys_data_source
        scheduled_import_set sys_alias sys_auth_profile* sys_connection http_connection oauth_*
        *_credentials sys_user_role* sys_template sys_filter_option_dynamic sys_record_hierarchy
        cmn_schedule* cmn_other_schedule dynamic_attribute sys_es_latest_script cmdb_identifier*
        cmdb_related_entry"""),
    /** It is a part of other logic, which answers for it. */
    PART(
        """
        sys_hub_* sys_flow_* sys_trigger_runner_mapping sys_complex_object wf_* sys_pd_*
        var_dictionary sys_security_acl_role sys_security_attribute sys_security_operation
        sys_security_type dl_definition_rel_* sys_rte_* sys_web_service_*"""),
    /** It acts only through an API that is not modelled, so a script that uses it fails there. */
    BEHIND_AN_API(
        """
        sys_soap_message* sys_extension_* sys_decision* sc_cat_item_producer sc_template
        std_change_* sys_db_view* sys_export_definition"""),
    /** Only a person at a screen meets it, and tests have no screen. */
    SCREEN(
        """
        sys_ui_* sys_ux_* sys_uib_* sys_aw_* sys_sg_* sp_* m2m_sp_* content_* sys_app_application
        sys_app_module sys_app_category sys_script_client catalog_script_client catalog_ui_policy*
        item_option_new* io_set_item question_choice sc_cat_item_* sc_category sc_catalog*
        user_criteria request_filter sys_declarative_action_* sysrule_view* sys_relationship
        sys_process_flow sys_wizard_* sys_filter sys_documentation sys_translated*
        sys_embedded_* sys_portal* sys_grid_* sys_user_preference sys_notification_category
        email_access_restriction sys_alias_templates cxs_* gsw_* help_* db_image topic"""),
    /** It reads data for people to look at, or tests it. */
    REPORTING("sys_report* sys_gauge pa_* par_* analytics_* sys_atf_* scan_*"),
    /** It describes the application, its files, its licence or what it may reach. */
    PACKAGING(
        """
        sys_app sys_store_app sys_scope* sys_metadata* sys_update_* sys_remote_update_set
        sys_package* sys_properties_category* sys_restricted_caller_access sys_kmf_* ua_*
        sn_glider_* sn_ihub_integration_instance sys_attachment* fx_* ecc_agent_application
        sys_wdf_external_connection_mapping"""),
    /** Any other type. */
    NOT_LISTED("");

    private final Pattern types;

    Treatment(String types) {
      this.types = Pattern.compile(NameList.toRegex(types));
    }
  }

  private RecordTypes() {}

  public static Treatment of(String table) {
    return Stream.of(Treatment.values())
        .filter(treatment -> treatment.types.matcher(table).matches())
        .findFirst()
        .orElse(Treatment.NOT_LISTED);
  }
}
