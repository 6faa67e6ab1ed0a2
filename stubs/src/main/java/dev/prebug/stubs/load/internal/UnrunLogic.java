package dev.prebug.stubs.load.internal;

import dev.prebug.stubs.script.ScriptLocation;
import java.util.List;
import java.util.Map;

/**
 * Something in an export that would act on the platform, but does not run here.
 *
 * @param kind what people call it, such as {@code flow}
 * @param type its record's table
 * @param place its name, file and line
 * @param problem what is wrong with its record, or empty
 */
public record UnrunLogic(
    String kind, String type, ScriptLocation place, Trigger trigger, String problem) {
  /** Stands for every table, where the real one cannot be read. */
  public static final String ANY_TABLE = "any table";

  /** What sets logic off. Each kind describes itself, to follow "It acts". */
  public sealed interface Trigger {}

  /** When logic acts, relative to the write that sets it off. */
  public enum Timing {
    BEFORE,
    AFTER,
    BACKGROUND
  }

  /**
   * An operation on a table.
   *
   * @param operations any of insert, update, delete, query and access
   * @param condition an encoded query that the row must match, or empty
   * @param once whether it acts only once for a row
   */
  public record OnTable(
      String table,
      List<String> operations,
      String condition,
      Timing timing,
      boolean inherits,
      boolean once)
      implements Trigger {
    OnTable(String table, List<String> operations, String condition, Timing timing) {
      this(table, operations, condition.strip().replaceFirst("\\^?EQ$", ""), timing, true, false);
    }

    OnTable with(boolean inherits, boolean once) {
      return new OnTable(table, operations, condition, timing, inherits, once);
    }

    @Override
    public String toString() {
      return "on "
          + String.join(" or ", operations)
          + " of "
          + table
          + (condition.isEmpty() ? "" : " when " + condition);
    }
  }

  /** An event. */
  public record OnEvent(String event) implements Trigger {
    @Override
    public String toString() {
      return "on the event " + event;
    }
  }

  /** The times that a job with these fields would have. */
  public record OnSchedule(Map<String, String> fields) implements Trigger {
    @Override
    public String toString() {
      return "on its schedule (" + fields.get("run_type") + ")";
    }
  }

  /** A schedule that the export does not show. */
  public record AnyTime() implements Trigger {
    @Override
    public String toString() {
      return "as time passes";
    }
  }

  /** A request for a path. */
  public record OnRequest(String path) implements Trigger {
    @Override
    public String toString() {
      return "on a request for " + path;
    }
  }

  /** A call through {@code sn_fd.FlowAPI}. */
  public record OnCall(String apiName) implements Trigger {
    @Override
    public String toString() {
      return "when a script starts " + apiName;
    }
  }

  /** A moment that the code of a feature announces to {@code UnappliedSettings}. */
  public record OnUse(String moment) implements Trigger {
    public static final String ANY = "in any transaction";
    public static final String OUTBOUND = "on a request from a script";
    public static final String INBOUND = "on a request to the instance";
    public static final String NOTIFICATION = "when a notification is due";
    public static final String IDENTIFICATION = "in the identification engine";
    public static final String LOCALE = "on money and locales";
    public static final String WEEK_TREND = "on a trend by week";

    public static OnUse script(String name) {
      return new OnUse("when the script '" + name + "' runs");
    }

    public static OnUse row(String sysId) {
      return new OnUse("when the row " + sysId + " is used");
    }

    public static OnUse notification(String name) {
      return new OnUse("when '" + name + "' is due");
    }

    @Override
    public String toString() {
      return moment;
    }
  }

  /** Nothing that the export shows. */
  public record Unknown() implements Trigger {
    @Override
    public String toString() {
      return "at a moment that the export does not show";
    }
  }

  public String name() {
    return place.script();
  }

  @Override
  public String toString() {
    return kind + " '" + name() + "'";
  }
}
