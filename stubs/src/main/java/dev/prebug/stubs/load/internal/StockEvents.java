package dev.prebug.stubs.load.internal;

import dev.prebug.stubs.internal.db.schema.DatabaseSchema;
import dev.prebug.stubs.load.internal.UnrunLogic.OnTable;
import dev.prebug.stubs.load.internal.UnrunLogic.Timing;
import dev.prebug.stubs.load.internal.UnrunLogic.Trigger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The events that the platform's own rules fire for a write, which they do not here. */
final class StockEvents {
  /** The table that each first word of an event's name stands for. */
  private static final Map<String, String> TABLES =
      Map.of(
          "incident", "incident",
          "problem", "problem",
          "change", "change_request",
          "sc_request", "sc_request",
          "sc_req_item", "sc_req_item",
          "sc_task", "sc_task",
          "task", "task",
          "approval", "sysapproval_approver",
          "user", "sys_user",
          "attachment", "sys_attachment");

  private static final List<String> WRITES = List.of("insert", "update");

  private StockEvents() {}

  /**
   * Returns the write for which a stock rule may fire an event, or null if only the export does.
   *
   * @param isOwn whether the export registers the event
   */
  static @Nullable Trigger triggerOf(String event, boolean isOwn) {
    String[] parts = event.split("\\.", 2);
    String table = TABLES.getOrDefault(parts[0], parts[0]);
    if (parts.length == 1 || DatabaseSchema.stock().find(table) == null) {
      return isOwn ? null : new UnrunLogic.Unknown();
    }
    // Another table may lack the fields of the conditions below.
    boolean isKnown = TABLES.containsKey(parts[0]);
    if (!isKnown && !parts[1].matches("(insert|update?|delete?)(ed|d)?")) {
      return isOwn ? null : on(table, WRITES, "");
    }
    return switch (parts[1]) {
      case "insert", "inserted", "uploaded" -> on(table, List.of("insert"), "");
      case "update", "updated" -> onUpdate(table, "");
      case "delete", "deleted" -> on(table, List.of("delete"), "");
      case "commented" -> onUpdate(table, "commentsISNOTEMPTY");
      case "worknoted" -> onUpdate(table, "work_notesISNOTEMPTY");
      case "inactive" -> onUpdate(table, "activeCHANGESTOfalse");
      case "escalated" -> onUpdate(table, "escalationVALCHANGES^escalation>0");
      case "approved", "rejected" ->
          onUpdate(
              table, (parts[0].equals("approval") ? "state" : "approval") + "CHANGESTO" + parts[1]);
      case "assigned" -> on(table, WRITES, "assigned_toVALCHANGES^assigned_toISNOTEMPTY");
      case "assigned.to.group" ->
          on(table, WRITES, "assignment_groupVALCHANGES^assignment_groupISNOTEMPTY");
      case "priority.1", "severity.1", "risk.1" ->
          on(table, WRITES, parts[1].replace(".", "CHANGESTO"));
      default -> isOwn ? null : on(table, WRITES, "");
    };
  }

  private static Trigger onUpdate(String table, String condition) {
    return on(table, List.of("update"), condition);
  }

  private static Trigger on(String table, List<String> operations, String condition) {
    return new OnTable(table, operations, condition, Timing.AFTER);
  }
}
