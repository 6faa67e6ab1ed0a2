package dev.prebug.stubs.internal.db.rows;

import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.DatabaseText;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are stored only when their table is first used, which in most tests is never: the
 * application's own files, and the rows of the tables that describe the schema.
 */
final class DeferredRows {
  private final RowStore db;
  private final Map<String, List<Map<String, String>>> pending = new LinkedHashMap<>();

  /** The tables for which nothing is pending. Each read of a system property comes by here. */
  private final Set<String> complete = new HashSet<>();

  DeferredRows(RowStore db) {
    this.db = db;
    schemaChanged();
  }

  void schemaChanged() {
    complete.clear();
    for (String table : List.of("sys_db_object", "sys_dictionary", "sys_choice")) {
      pending.putIfAbsent(table, new ArrayList<>());
    }
  }

  /** Properties do not wait, since one that is not applied must fail even if nothing reads it. */
  static boolean covers(TableSchema table) {
    return (table.root().equals("sys_metadata") && !table.name().equals("sys_properties"))
        || table.root().equals("sys_choice");
  }

  void add(TableSchema table, Map<String, String> fields) {
    complete.clear();
    pending.computeIfAbsent(table.name(), name -> new ArrayList<>()).add(fields);
  }

  /** Stores the rows that a use of this table could see. */
  void storeFor(TableSchema used) {
    if (!covers(used) || complete.contains(used.name())) {
      return;
    }
    for (String name : List.copyOf(pending.keySet())) {
      TableSchema table = db.table(name);
      List<Map<String, String>> rows = table.isA(used.name()) ? pending.remove(name) : null;
      if (rows != null) {
        rows.forEach(fields -> db.put(table, fields));
        describeSchema(table);
      }
    }
    complete.add(used.name());
  }

  private void describeSchema(TableSchema target) {
    switch (target.name()) {
      case "sys_db_object" -> db.schema().tables().forEach(table -> db.put(target, object(table)));
      case "sys_dictionary" -> db.schema().tables().forEach(table -> entries(target, table));
      case "sys_choice" -> {
        var loaded = new HashSet<String>();
        db.rows(target)
            .forEach(
                row ->
                    loaded.add(choiceKey(row.get("name"), row.get("element"), row.get("value"))));
        db.schema().tables().forEach(table -> choices(target, table, loaded));
      }
      default -> {}
    }
  }

  private static Map<String, String> object(TableSchema table) {
    TableSchema parent = table.parent();
    return Map.of(
        "sys_id", DatabaseText.idFor("table " + table),
        "name", table.name(),
        "label", table.label(),
        "is_extendable", String.valueOf(table.column("sys_class_name") != null),
        "super_class", parent == null ? "" : DatabaseText.idFor("table " + parent));
  }

  private void entries(TableSchema target, TableSchema table) {
    db.put(
        target,
        Map.of(
            "sys_id",
            DatabaseText.idFor("field " + table),
            "name",
            table.name(),
            "internal_type",
            "collection",
            "active",
            "true"));
    for (Column column : table.columns()) {
      if (column.owner().equals(table.name())) {
        var entry = new LinkedHashMap<String, String>();
        entry.put("sys_id", DatabaseText.idFor("field " + column));
        entry.put("name", table.name());
        entry.put("element", column.name());
        entry.put("column_label", column.label());
        entry.put("internal_type", column.internalType());
        entry.put("reference", Objects.requireNonNullElse(column.reference(), ""));
        entry.put("default_value", Objects.requireNonNullElse(column.defaultValue(), ""));
        entry.put("max_length", column.maxLength() == 0 ? "" : String.valueOf(column.maxLength()));
        entry.put("choice", column.choices().isEmpty() ? "0" : "1");
        entry.put("active", "true");
        entry.put(
            "attributes",
            column.attributes().entrySet().stream()
                .map(String::valueOf)
                .collect(Collectors.joining(",")));
        entry.put("mandatory", String.valueOf(column.isMandatory()));
        entry.put("read_only", String.valueOf(column.isReadOnly()));
        entry.put("unique", String.valueOf(column.isUnique()));
        entry.put("display", String.valueOf(column.equals(table.displayColumn())));
        db.put(target, entry);
      }
    }
  }

  private void choices(TableSchema target, TableSchema table, Set<String> loaded) {
    for (var field : table.definition().fields()) {
      int sequence = 0;
      for (Map.Entry<String, String> choice : field.choices().entrySet()) {
        String key = choiceKey(table.name(), field.name(), choice.getKey());
        if (!loaded.contains(key)) {
          db.put(
              target,
              Map.of(
                  "sys_id", DatabaseText.idFor(key),
                  "name", table.name(),
                  "element", field.name(),
                  "value", choice.getKey(),
                  "label", choice.getValue(),
                  "sequence", String.valueOf(sequence)));
        }
        sequence++;
      }
    }
  }

  private static String choiceKey(
      @Nullable String table, @Nullable String field, @Nullable String value) {
    return "choice " + table + "." + field + "=" + Objects.requireNonNullElse(value, "");
  }
}
