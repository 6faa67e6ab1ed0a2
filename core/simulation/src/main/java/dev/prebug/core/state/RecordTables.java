package dev.prebug.core.state;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Makes a plain Java consumer readable as {@link Tables}: each record type is a table, and each of
 * its components a column. Use it from one thread at a time.
 *
 * <pre>{@code
 * RecordTables tables = new RecordTables();
 * Map<String, Stock> stock = tables.map("stock", Stock.class); // give this to the consumer
 * }</pre>
 */
public final class RecordTables implements Tables {
  private final Map<String, Supplier<Table>> tables = new LinkedHashMap<>();
  private final List<Consumer<Write>> listeners = new ArrayList<>();
  private boolean seesEveryWrite = true;

  /** Creates a state with no tables. */
  public RecordTables() {}

  /**
   * Adds a table and returns it as an ordinary map, which keeps the order of insertion and takes no
   * null. Each change to it is reported as a {@link Write}, with the line that made it.
   */
  public <K, R extends Record> Map<K, R> map(String name, Class<R> type) {
    RecordRows<R> rows = new RecordRows<>(name, type);
    WatchedMap<K, R> map = new WatchedMap<>(rows, listeners);
    add(name, () -> rows.table(map));
    return map;
  }

  /**
   * Adds a table that is read from a store of the consumer's own, by key. Its writes cannot be
   * seen, so the finders check invariants after each run of the consumer instead.
   */
  public <R extends Record> RecordTables view(
      String name, Class<R> type, Supplier<? extends Map<?, R>> content) {
    requireNonNull(content, "content");
    RecordRows<R> rows = new RecordRows<>(name, type);
    add(name, () -> rows.table(content.get()));
    seesEveryWrite = false;
    return this;
  }

  @Override
  public List<String> tableNames() {
    return tables.keySet().stream().filter(name -> !table(name).rows().isEmpty()).toList();
  }

  @Override
  public Table table(String name) {
    Supplier<Table> table = tables.get(name);
    if (table == null) {
      throw new IllegalArgumentException(
          "There is no table '" + name + "'. The tables are " + tables.keySet());
    }
    return table.get();
  }

  @Override
  public boolean onWrite(Consumer<Write> listener) {
    listeners.add(requireNonNull(listener, "listener"));
    return seesEveryWrite;
  }

  private void add(String name, Supplier<Table> table) {
    if (tables.putIfAbsent(requireNonNull(name, "name"), table) != null) {
      throw new IllegalArgumentException("There is a table '" + name + "' already");
    }
  }
}
