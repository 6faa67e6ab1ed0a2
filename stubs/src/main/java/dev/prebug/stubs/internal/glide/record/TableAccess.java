package dev.prebug.stubs.internal.glide.record;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.journal.Entry.Log.Level;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.AccessRestrictions;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.platform.UnappliedSettings;
import dev.prebug.stubs.internal.js.Sandbox;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.ScriptLocation;
import dev.prebug.stubs.store.TableDefinition.Access;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The walls between scopes: what a script may do with a table that another scope owns. */
public final class TableAccess {
  /** The stock tables that ServiceNow's SDK describes as open to all but deletion. */
  private static final Set<String> NO_DELETION =
      Set.of(
          "sys_user",
          "core_company",
          "cmn_department",
          "cmn_location",
          "cmn_cost_center",
          "cmn_building",
          "task",
          "incident",
          "problem",
          "change_request",
          "sc_request",
          "sc_task",
          "task_sla",
          "kb_knowledge_base",
          "kb_category",
          "kb_knowledge",
          "cmdb_ci",
          "cmdb_ci_business_app",
          "cmdb_ci_service",
          "service_offering",
          "cmdb_model",
          "alm_asset",
          "alm_hardware",
          "ast_contract",
          "sys_email");

  private static final Access ALL_BUT_DELETION =
      new Access(Sandbox.GLOBAL, Set.of("read", "create", "update"));

  private static final String EXEMPT_FROM_ALL =
      "sys_user_preference,sys_ui_list,sys_ui_list_element,sys_db_cache,user_multifactor_auth";
  private static final String EXEMPT_BUT_FOR_DELETION =
      "sys_user_session,sysevent,syslog,syslog_transaction," + EXEMPT_FROM_ALL;

  private TableAccess() {}

  /** Returns why the role snc_read_only forbids an insert, update or delete, or null. */
  public static @Nullable String refusalByRole(Platform platform, String table, String write) {
    if (!platform.session().user.roles().contains("snc_read_only")) {
      return null;
    }
    String operation = Map.of("insert", "create", "update", "write").getOrDefault(write, write);
    String exempt =
        requireNonNullElse(
            platform
                .service(SystemProperties.class)
                .get("glide.security.snc_read_only_role.tables.exempt_" + operation),
            operation.equals("delete") ? EXEMPT_FROM_ALL : EXEMPT_BUT_FOR_DELETION);
    return List.of(exempt.strip().split("\\s*,\\s*", -1)).contains(table)
        ? null
        : "Security restricted: access for table: %s, user: %s, operation: %s, by the role snc_read_only"
            .formatted(table, platform.userName(), operation);
  }

  /** Throws unless the global scope may do this. A global Script Include works from there. */
  public static void requireOfGlobal(String operation, GlideRecord record, Call call) {
    if (!allows(Sandbox.GLOBAL, operation, record, call)) {
      throw call.error(String.valueOf(record.lastError));
    }
  }

  /** Tells whether the calling script may create, update or delete rows, and logs a refusal. */
  static boolean allows(String operation, GlideRecord record, Call call) {
    return allows(call.scope(), operation, record, call);
  }

  private static boolean allows(String scope, String operation, GlideRecord record, Call call) {
    TableSchema table = record.table;
    record
        .platform
        .service(AccessRestrictions.class)
        .requireApproved(AccessRestrictions.TABLE, table.name(), scope);
    if (isOwner(scope, table)) {
      return true;
    }
    if (accessTo(table) == null) {
      if (!operation.equals("read")) {
        call.assume("Other scopes may " + operation + " rows of " + table + ".");
      }
      return true;
    }
    if (!isRefused(scope, operation, table, call)) {
      return true;
    }
    record.lastError =
        "The %s operation against '%s' from scope '%s' has been refused due to the table's cross-scope access policy"
            .formatted(operation, table, scope);
    record.platform.log(Level.ERROR, record.lastError);
    record.platform.observe(ObservationKind.CROSS_SCOPE_REFUSED, table.name(), record.lastError);
    return false;
  }

  private static @Nullable Access accessTo(TableSchema table) {
    return table
        .definition()
        .access()
        .orElse(NO_DELETION.contains(table.name()) ? ALL_BUT_DELETION : null);
  }

  private static boolean isRefused(String scope, String operation, TableSchema table, Call call) {
    return isWalled(scope, operation, table) && meetsWalls(call.location());
  }

  /** Tells whether a script is running that may not read the table. */
  static boolean isUnreadable(Sandbox sandbox, TableSchema table) {
    return isWalled(sandbox.currentScope(), "read", table) && meetsWalls(sandbox.location());
  }

  private static boolean isWalled(String scope, String operation, TableSchema table) {
    Access access = accessTo(table);
    return access != null && !access.others().contains(operation) && !isOwner(scope, table);
  }

  /** The test's own script sets the scene, and on an instance it can be run in any scope. */
  private static boolean meetsWalls(@Nullable ScriptLocation caller) {
    return caller != null && !caller.script().equals(Platform.BACKGROUND_SCRIPT);
  }

  /** Answers {@code canWrite()} and its like. */
  static boolean can(String operation, GlideRecord record, Call call) {
    if (isRefused(call.scope(), operation, record.table, call)) {
      call.assume(PlatformAssumptions.CANNOT_ACROSS_SCOPES);
      return false;
    }
    return AccessChecks.allow(record.platform, record.table);
  }

  /** Throws to the script if it may not read the table. */
  public static void requireRead(GlideRecord record, Call call) {
    if (!allows("read", record, call)) {
      throw call.error(String.valueOf(record.lastError));
    }
  }

  /** Returns the record that a script dot-walks to, unless it lies behind a wall (KB2793170). */
  static GlideRecord walkedTo(GlideElement reference, Call call) {
    return reached(reference.record.referenced(reference), call);
  }

  /** Returns a record that a script got through a reference, unless it lies behind a wall. */
  static GlideRecord reached(GlideRecord target, Call call) {
    TableSchema table = target.table;
    String scope = call.scope();
    target
        .platform
        .service(AccessRestrictions.class)
        .requireApproved(AccessRestrictions.TABLE, table.name(), scope);
    if (isRefused(scope, "read", table, call)) {
      target
          .platform
          .unapplied()
          .requireWaiver(
              UnappliedSettings.DOT_WALKS,
              "Dot-walking from the scope %s to %s".formatted(scope, table),
              "Other scopes may not read that table, so new instances and new tables block this");
    }
    return target;
  }

  /** Aborts a write, unless a rule of another scope than the table's asks for that. */
  public static void abort(GlideRecord record, String scope) {
    if (record.operation == null || isOwner(scope, record.table)) {
      record.isAborted = true;
      record.abortsNextWrite = record.operation == null;
    } else {
      record.platform.observe(
          ObservationKind.CROSS_SCOPE_REFUSED,
          record.table.name(),
          "a rule in " + scope + " cannot abort a write to another scope's table");
    }
  }

  /** An application's table whose record was not loaded is taken to be the caller's own. */
  static boolean isOwner(String scope, TableSchema table) {
    Access access = table.definition().access().orElse(null);
    return access != null
        ? access.scope().equals(scope)
        : scope.equals(Sandbox.GLOBAL)
            || table.name().startsWith("x_")
            || table.name().startsWith(scope + "_");
  }
}
