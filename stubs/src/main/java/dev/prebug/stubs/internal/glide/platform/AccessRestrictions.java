package dev.prebug.stubs.internal.glide.platform;

import dev.prebug.stubs.internal.js.Sandbox;
import dev.prebug.stubs.load.ExportRecord;
import dev.prebug.stubs.script.ScriptException;
import dev.prebug.stubs.script.ScriptLocation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the record of a table, Script Include or event says about who may call it. */
public final class AccessRestrictions {
  public static final String TABLE = "sys_db_object";
  public static final String INCLUDE = "sys_script_include";
  public static final String EVENT = "sysevent_register";

  private final Platform platform;
  private final Map<List<String>, ExportRecord> records = new HashMap<>();
  private boolean restrictsCallers;

  public AccessRestrictions(Platform platform) {
    this.platform = platform;
    for (ExportRecord record : platform.export().allRecords()) {
      String name =
          switch (record.table()) {
            case TABLE -> record.name();
            case INCLUDE -> record.scope() + "." + record.name();
            case EVENT -> record.get("event_name");
            default -> null;
          };
      if (name != null && record.flag("active")) {
        records.put(List.of(record.table(), name), record);
        restrictsCallers |= isRestricted(record);
      }
    }
  }

  private static boolean isRestricted(ExportRecord record) {
    return record.get("caller_access").equals("2");
  }

  /** Fails if another scope needs an administrator's approval, and the export shows none. */
  public void requireApproved(String type, String name, String callerScope) {
    ExportRecord target = restrictsCallers ? records.get(List.of(type, name)) : null;
    if (target == null || !isRestricted(target) || target.scope().equals(callerScope)) {
      return;
    }
    // The test's own script sets the scene, and on an instance it can be run in any scope.
    ScriptLocation caller = platform.sandbox().location();
    if ((caller == null || !caller.script().equals(Platform.BACKGROUND_SCRIPT))
        && platform.export().allRecords().stream()
            .noneMatch(it -> approves(it, callerScope, target.scope()))) {
      platform
          .unapplied()
          .requireWaiver(
              UnappliedSettings.CALLERS,
              "The approval for the scope %s to use %s".formatted(callerScope, name),
              "Its caller access is restricted, so an instance refuses until an administrator allows it");
    }
  }

  /** Reads only approvals between whole scopes. Those that real exports ship have the status 2. */
  private boolean approves(ExportRecord grant, String source, String target) {
    return grant.table().equals("sys_restricted_caller_access")
        && grant.get("status").equals("2")
        && (grant.get("source") + grant.get("target")).isEmpty()
        && isScope(grant.get("source_scope"), source)
        && isScope(grant.get("target_scope"), target);
  }

  private boolean isScope(String sysId, String scope) {
    return scope.equals(Sandbox.GLOBAL)
        ? sysId.equals(scope)
        : platform.export().allRecords().stream()
            .anyMatch(it -> it.sysId().equals(sysId) && it.get("scope").equals(scope));
  }

  /** Fails if a record has switched off a way in, such as {@code ws_access}. */
  public void requireOpen(String type, String name, String field) {
    ExportRecord record = records.get(List.of(type, name));
    if (record != null && !record.get(field).isBlank() && !record.flag(field)) {
      throw platform
          .sandbox()
          .failure(
              ScriptException.Kind.NOT_MODELLED,
              "An instance refuses this call, since %s is false in %s.".formatted(field, record));
    }
  }
}
