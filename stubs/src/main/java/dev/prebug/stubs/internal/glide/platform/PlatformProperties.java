package dev.prebug.stubs.internal.glide.platform;

import dev.prebug.stubs.load.internal.UnrunLogic.OnUse;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says when each of the platform's properties would act, if it is not applied. */
final class PlatformProperties {
  /** The moment at which SystemLog stores its lines. */
  static final String LOG = "when syslog is read";

  private static final Pattern PLATFORMS =
      Pattern.compile("(?:(?:com\\.)?glide|com\\.snc)\\.(.+)|.+\\.glide\\.(hosts\\.allowlist)");

  /** A real instance is asked for these, although they are not applied. */
  private static final List<String> REFUSED =
      List.of(
          "glide.script.log_level",
          "glide.system.locale",
          "glide.db.aggregates.trend.use_iso_week");

  /** Names without their prefix, each with the default that is modelled, if there is one. */
  private record Group(@Nullable String moment, List<Property> properties) {
    Group(@Nullable String moment, String names) {
      this(moment, Stream.of(names.split("\\s+")).map(Property::of).toList());
    }
  }

  private record Property(Pattern name, String modelled) {
    static Property of(String entry) {
      String[] parts = (entry + "=").split("=", -1);
      return new Property(
          Pattern.compile(parts[0].replace(".", "\\.").replace("*", ".*")), parts[1]);
    }
  }

  /** From ServiceNow's list of available system properties. The first name that fits wins. */
  private static final List<Group> GROUPS =
      List.of(
          // Applied, beside SystemProperties.CALIBRATED, or only a description of the instance.
          new Group(
              null,
              """
              build* war* servlet.uri sys.default.tz http.user.agent installation.* appcreator.*
              db.impex.XMLLoader.max.scan_nodes identification_engine.insert_relation_disable_workflow"""),
          new Group(LOG, "script.log_level=all"),
          new Group(OnUse.WEEK_TREND, "db.aggregates.trend.use_iso_week=true"),
          new Group(
              OnUse.LOCALE,
              """
              system.locale=en.US i18n.single_currency=false i18n.single_currency.code=USD
              currency_price.use_all_fraction_digits=true system.reference_currency*"""),
          // Logs, caches and tuning change no result.
          new Group(
              null,
              "*debug* *logg* *log_level *loglevel *cache* *_http_log.* *.callstack *.log_stack*"),
          new Group(OnUse.OUTBOUND, "hosts.allowlist http.connection_timeout=10000 fdih.retry.*=0"),
          new Group(
              OnUse.INBOUND,
              """
              rest.apis.* rest.replace_request_host_with_property=true"""),
          new Group(
              OnUse.IDENTIFICATION,
              """
              class.*.enabled=true required.attribute.enabled=true reconciliation.override.null=true
              identification_engine.skip_duplicates=true
              identification_engine.skip_duplicates.threshold=5 identification_engine.skip*=false
              identification_engine.*source*"""),
          new Group(
              "sys_import_set",
              """
              transform.reuse_coalesce_field_value=true transform.* import.error_message.*
              import_excel.use_only_user_session_date_format=true import_set* db.impex.* loader.*
              ws_import_set.* import.excel.enhanced_number_conversions=true
              impex.transformer.empty_value_nil=true"""),
          new Group("sys_email", "email.override.url email.test.user"),
          new Group(
              OnUse.NOTIFICATION,
              """
              email.notification.save_when_no_recipients=false smtp.dateformat=yyyy-MM-dd
              smtp.timeformat=HH:mm:ss"""),
          new Group(
              "sys_attachment",
              "attachment.role=public attachment.* security.attachment* security.file.mime_type.validation=false"),
          new Group("sysevent", "sysevent.* event_processor.*"),
          new Group("task", "itil.assign.number.on.insert=false"),
          new Group("cmdb_model", "cmdb_model.display_name.shorten=false"),
          new Group(
              OnUse.ANY,
              """
              db.max_view_records=10000 max_journal_list_size=10 shortened_journal_length=512000
              element.use_object_display_value=true stax.allow_entity_resolution=false
              stax.whitelist_enabled=true phone_number_e164.strict=true script.use.sandbox=true
              script.fencing.secure_child_tables=false script.dot_walk.log_and*=false
              script.dot_walk.enforce*=true script.scoped_evaluator.*=false"""),
          // Screens, logins and the network, and features whose own use fails by name.
          new Group(
              null,
              """
              ui* banner.* product.* home.* entry.* help.* cms.* bsm.* chart.* report* analytics.*
              par.* pa.* canvas.* activity.* amb.* angular.* jquery.* chat* cs.* live_* list*
              knowman.* sc.* service_portal.* search.* spell.* template.* history* html.e* csp.*
              *theme* connect.* ux* sg.* sp.* phone_number_e164.* element.reference.* secondary.query.*
              short_poll_delay xmlhttp.* *export* excel.* csv.use_row* pdf* rss.* ts.* ir.* i18n.force_index
              security.* sys_reference_row_check acl_* script.ccsi.* script_processor.* cookies.*
              set_x_frame_options image_provider.* login.* authenticate.* basicauth.* user.*
              userauthgate.* custom.ip.* *session* *last_login* http.proxy_* http.*connection_mgr*
              communications.* outbound_http.*
              ssl.* rest.cors.* rest.sampling.* rest.serialize.* quota.manager.*
              email* pop3* imap.* smtp.* attachments.* messaging.* ldap.* *soap* wsdl.* ws.*
              xmlprocessor.* processor.* remote_glide_record.* jdbc* eccprobe.* discovery.* hd.*
              cmdb.* ecmdb.* duplicate_ci* identification_* workflow.* pg.* cost_mgmt.* schedules.*
              assessment.* project.* on_call* time_* task.associate_ci task.refresh* *audit*
              sys.domain.* domain.* source_control.* update.* rollback.* apps.* dd.*
              db.clone.* db.large.* db.loguser db.forced.* db.table.* db.max.aggregate.size"""));

  private PlatformProperties() {}

  static boolean isPlatforms(String name) {
    return PLATFORMS.matcher(name).matches();
  }

  /** Returns when a value would make a difference that is not modelled, or null for never. */
  static @Nullable String momentOf(String name, String value) {
    var platforms = PLATFORMS.matcher(name);
    if (!platforms.matches() || value.isBlank()) {
      return null;
    }
    if (SystemProperties.CALIBRATED.contains(name) && !REFUSED.contains(name)) {
      return null;
    }
    String rest = platforms.group(platforms.group(1) == null ? 2 : 1);
    for (Group group : GROUPS) {
      for (Property property : group.properties) {
        if (property.name.matcher(rest).matches()) {
          return property.modelled.equalsIgnoreCase(value.strip()) ? null : group.moment;
        }
      }
    }
    return OnUse.ANY;
  }
}
