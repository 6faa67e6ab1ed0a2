package dev.prebug.stubs.importset;

import dev.prebug.core.state.Row;
import dev.prebug.stubs.InstanceFixture;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Short ways to import people from the staging table u_hr. */
abstract class ImportFixture extends InstanceFixture {
  static final TransformMap PEOPLE =
      TransformMap.of("u_hr", "sys_user")
          .named("People")
          .coalesce("u_id", "employee_number")
          .field("u_title", "title");

  /** Imports rows given as "field=value;field=value", and returns the state of each. */
  List<String> states(String... rows) {
    return staged(rows).stream().map(row -> row.get("sys_import_state")).toList();
  }

  List<Row> staged(String... rows) {
    List<Map<String, String>> maps = new ArrayList<>();
    for (String row : rows) {
      Map<String, String> fields = new LinkedHashMap<>();
      for (String field : row.split(";", -1)) {
        String[] parts = field.split("=", 2);
        fields.put(parts[0], parts[1]);
      }
      maps.add(fields);
    }
    return sn.importRows("u_hr", maps);
  }

  List<String> column(String table, String field) {
    return sn.table(table).rows().stream().map(row -> row.get(field)).toList();
  }

  List<String> observed() {
    return sn.journal().observations().stream().map(it -> it.kind() + ": " + it.subject()).toList();
  }
}
