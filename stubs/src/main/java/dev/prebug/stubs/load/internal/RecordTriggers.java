package dev.prebug.stubs.load.internal;

import static dev.prebug.stubs.load.internal.LogicFinder.INSERT;

import dev.prebug.stubs.load.ExportRecord;
import dev.prebug.stubs.load.internal.UnrunLogic.OnEvent;
import dev.prebug.stubs.load.internal.UnrunLogic.OnSchedule;
import dev.prebug.stubs.load.internal.UnrunLogic.OnTable;
import dev.prebug.stubs.load.internal.UnrunLogic.OnUse;
import dev.prebug.stubs.load.internal.UnrunLogic.Timing;
import dev.prebug.stubs.load.internal.UnrunLogic.Trigger;
import dev.prebug.stubs.load.internal.UnrunLogic.Unknown;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads from the fields of a record what sets it off. */
final class RecordTriggers {
  private static final Pattern TABLE_FIELD =
      Pattern.compile("(?!sys_)(\\w+_)?(table|collection|class)(_?name)?|applies_to");
  static final Pattern TABLE_NAME =
      Pattern.compile("(?!true$|false$|[0-9a-f]{32}$)[a-z][a-z0-9_]+");
  private static final List<String> CONDITION_FIELDS =
      List.of("condition", "conditions", "filter_condition", "start_condition", "filter");
  private static final Pattern ENCODED_QUERY =
      Pattern.compile(
          "(?!current\\.|gs\\.)[a-z][a-z0-9_.]*(=(?!=)|!=|[<>]|[A-Z]{2}).*", Pattern.DOTALL);

  private RecordTriggers() {}

  static Trigger ofRule(ExportRecord rule) {
    return new OnTable(
        rule.get("collection"),
        Stream.of("insert", "update", "delete", "query")
            .filter(it -> rule.flag("action_" + it))
            .toList(),
        "",
        Timing.BEFORE);
  }

  /** Takes any event, schedule and table that a record of an unknown type names for a trigger. */
  static List<Trigger> byShape(ExportRecord record) {
    List<Trigger> triggers = new ArrayList<>();
    if (!record.get("event_name").isEmpty()) {
      triggers.add(new OnEvent(record.get("event_name")));
    }
    if (!record.get("run_type").isEmpty()) {
      triggers.add(new OnSchedule(record.fields()));
    }
    if (triggers.isEmpty()) {
      Set<String> tables = tables(record);
      tables.forEach(
          table ->
              triggers.add(
                  new OnTable(
                      table,
                      operations(record),
                      condition(record, table, tables.size() == 1),
                      Timing.AFTER)));
    }
    if (triggers.isEmpty()) {
      // The rules of Event Management name no table, since all of them start from an event.
      triggers.add(
          record.table().startsWith("em_")
              ? new OnTable("em_event", INSERT, "", Timing.BACKGROUND)
              : record.get("script").isBlank() ? new Unknown() : new OnUse(OnUse.ANY));
    }
    return triggers;
  }

  private static Set<String> tables(ExportRecord record) {
    Set<String> tables = new LinkedHashSet<>();
    record
        .fields()
        .forEach(
            (field, value) -> {
              if (TABLE_FIELD.matcher(field).matches()) {
                tables.add(value.strip());
                tables.add(record.attribute(field, "name"));
              }
              tables.add(record.attribute(field, "table"));
            });
    tables.removeIf(name -> !TABLE_NAME.matcher(name).matches());
    return tables;
  }

  /** Returns the record's condition on a table. One that may be a script counts as none. */
  private static String condition(ExportRecord record, String table, boolean isOnlyTable) {
    return CONDITION_FIELDS.stream()
        .filter(field -> isOnlyTable || record.attribute(field, "table").equals(table))
        .map(field -> record.get(field).strip())
        .filter(ENCODED_QUERY.asMatchPredicate())
        .findFirst()
        .orElse("");
  }

  /**
   * Returns the operations that flags such as {@code on_insert} choose, or all if there are none.
   */
  static List<String> operations(ExportRecord record) {
    List<String> all = List.of("insert", "update", "delete");
    List<String> prefixes = List.of("", "on_", "run_on_", "action_");
    List<String> chosen =
        all.stream()
            .filter(
                operation -> prefixes.stream().anyMatch(prefix -> record.flag(prefix + operation)))
            .toList();
    return chosen.isEmpty() && !record.fields().containsKey("run_on_insert") ? all : chosen;
  }

  static OnTable onWrite(ExportRecord record, List<String> operations, Timing timing, String also) {
    String table = tables(record).stream().findFirst().orElse(UnrunLogic.ANY_TABLE);
    String own = record.get("match_conditions").equals("ANY") ? "" : condition(record, table, true);
    return new OnTable(table, operations, also.isEmpty() ? own : also + "^" + own, timing);
  }
}
