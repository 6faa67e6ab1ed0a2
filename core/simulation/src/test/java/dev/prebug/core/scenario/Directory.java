package dev.prebug.core.scenario;

import dev.prebug.core.journal.Origin;
import dev.prebug.core.state.Column;
import dev.prebug.core.state.Row;
import dev.prebug.core.state.Table;
import dev.prebug.core.state.Tables;
import dev.prebug.core.state.Write;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A consumer with one table of users, which tests write to directly. */
public final class Directory implements Tables {
  private static final List<Column> COLUMNS =
      List.of(
          new Column("sys_id", true, null),
          Column.of("number"),
          Column.of("name"),
          Column.of("active"),
          Column.of("u_private_email"),
          Column.of("end"),
          new Column("manager", false, "users"),
          new Column("updates", true, null));

  private final Map<String, Row> rows = new LinkedHashMap<>();
  private final List<Consumer<Write>> listeners = new ArrayList<>();
  private int updates;

  /** Creates or changes the user with a number, given columns and values in turn. */
  public void put(String number, String... cells) {
    String id = "id-" + number;
    Row before = rows.get(id);
    Map<String, String> values = new LinkedHashMap<>();
    COLUMNS.forEach(
        column -> values.put(column.name(), before == null ? "" : before.get(column.name())));
    values.putAll(Map.of("sys_id", id, "number", number, "updates", String.valueOf(++updates)));
    for (int i = 0; i < cells.length; i += 2) {
      values.put(cells[i], cells[i + 1]);
    }
    Row after = new Row(id, values);
    rows.put(id, after);
    listeners.forEach(
        listener -> listener.accept(new Write("users", before, after, new Origin("sync.js", 12))));
  }

  public void remove(String number) {
    rows.remove("id-" + number);
  }

  @Override
  public List<String> tableNames() {
    return rows.isEmpty() ? List.of() : List.of("users");
  }

  @Override
  public Table table(String name) {
    if (!name.equals("users")) {
      throw new IllegalArgumentException("There is no table " + name);
    }
    return new Table(name, COLUMNS, List.copyOf(rows.values()));
  }

  @Override
  public boolean onWrite(Consumer<Write> listener) {
    listeners.add(listener);
    return true;
  }
}
