package dev.prebug.stubs.internal.glide.platform;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of sys_properties, and the few properties that every instance has. */
public final class SystemProperties {
  /**
   * The properties that are applied, or refused where they matter. A real instance is asked for
   * them, so none may hold a secret.
   */
  public static final List<String> CALIBRATED =
      List.of(
          "glide.buildname",
          "glide.sys.date_format",
          "glide.sys.time_format",
          "glide.system.locale",
          "glide.ui.filter.first_day_of_week",
          "glide.invalid_query.returns_no_rows",
          "glide.businessrule.async_condition_check",
          "glide.db.aggregates.trend.use_iso_week",
          "glide.script.log_level",
          "glide.http.timeout",
          "glide.http.redirect_with_auth",
          "glide.http.outbound.max_timeout",
          "glide.http.outbound.max_timeout.enabled",
          "glide.rest.outbound.ecc_response.timeout",
          "glide.rest.outbound.oauth_token_expired_threshold",
          "glide.rest.choice.allow_non_existing_value",
          "glide.rest.max_content_length",
          "glide.rest.scripted.max_inbound_content_length_mb",
          "glide.security.snc_read_only_role.tables.exempt_create",
          "glide.security.snc_read_only_role.tables.exempt_write",
          "glide.security.snc_read_only_role.tables.exempt_delete",
          "glide.html.sanitize_all_fields",
          "glide.translated_html.sanitize_all_fields",
          "com.glide.hub.flow_api.default_execution_time",
          "glide.pf.rest.response_payload_max_size",
          "glide.email.append.timezone",
          "glide.email.outbound.max_body_chars",
          "glide.email.journal.lines",
          "glide.email.smtp.max_recipients",
          "glide.attachment.extensions",
          "com.glide.attachment.max_size",
          "com.glide.csv.loader.ignore_non_parseable_lines",
          "com.glide.csv.loader.max_errors_allowed",
          "com.glide.loader.max_scan_rows",
          "com.glide.loader.verify_target_field_size",
          "glide.ds.file.http.variable_replacement",
          "glide.import.csv.charset",
          "glide.import_set.preserve.leading.spaces",
          "glide.import_set_row.dynamically_add_fields",
          "glide.importlog.log_to_table",
          "com.glide.import_set.importlog_level",
          "glide.scheduled_import.stop_on_error",
          "glide.transform.boolean.casesensitive");

  private final Platform platform;
  private final Set<List<String>> watched = new HashSet<>();

  public SystemProperties(Platform platform) {
    this.platform = platform;
  }

  /** Returns a system property, or null if it is not set. */
  public @Nullable String get(String name) {
    String value = stored(name);
    if (value != null) {
      return value;
    }
    return switch (name) {
      case "instance_name" -> "prebug";
      case "glide.servlet.uri" -> "https://prebug.service-now.example/";
      case "glide.sys.default.tz" -> platform.clock().getZone().getId();
      case "glide.sys.date_format" -> SessionFormats.STORED_DATE;
      case "glide.sys.time_format" -> SessionFormats.STORED_TIME;
      default -> null;
    };
  }

  @Nullable String stored(String name) {
    StoredRow row = platform.firstRow(platform.db().table("sys_properties"), "name", name);
    return row == null ? null : requireNonNullElse(row.get("value"), "");
  }

  /** Is told of each stored property. One that is not applied fails when it would act. */
  public void written(String name, String value) {
    String moment = PlatformProperties.momentOf(name, value);
    if (moment != null && watched.add(List.of(name, moment))) {
      platform.unapplied().at(moment, () -> requireWaiver(name));
    }
  }

  private void requireWaiver(String name) {
    String value = requireNonNullElse(stored(name), "");
    if (PlatformProperties.momentOf(name, value) != null
        && !platform.unapplied().isWaived(UnappliedSettings.PROPERTIES)) {
      platform
          .unapplied()
          .requireWaiver(
              name,
              "The property " + name + "=" + value,
              "Scripts can read it, but what it changes on an instance is not applied");
    }
  }

  /** Returns a property that holds a whole number, or the default if it holds none. */
  public long number(String name, long otherwise) {
    String value = requireNonNullElse(get(name), "").strip();
    return !value.isEmpty() && value.matches("\\d{1,18}") ? Long.parseLong(value) : otherwise;
  }

  /** Sets a system property, and returns the sys_id of its row. */
  public String set(String name, String value) {
    platform.session().formats = null;

    TableSchema table = platform.db().table("sys_properties");
    StoredRow row = platform.firstRow(table, "name", name);
    String sysId = row == null ? platform.newSysId() : row.sysId();
    platform.db().put(table, Map.of("sys_id", sysId, "name", name, "value", value));
    return sysId;
  }

  /** Returns the instance's base URL, which ends with a slash. */
  public String instanceUrl() {
    return requireNonNull(get("glide.servlet.uri"));
  }
}
