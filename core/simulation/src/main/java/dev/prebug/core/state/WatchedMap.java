package dev.prebug.core.state;

import static java.util.Objects.requireNonNull;

import dev.prebug.core.journal.Origin;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A map that reports each change, also those made through its views and entries. */
final class WatchedMap<K, R extends Record> extends AbstractMap<K, R> {
  private final Map<K, R> records = new LinkedHashMap<>();
  private final RecordRows<R> rows;
  private final List<Consumer<Write>> listeners;

  WatchedMap(RecordRows<R> rows, List<Consumer<Write>> listeners) {
    this.rows = rows;
    this.listeners = listeners;
  }

  @Override
  public @Nullable R get(Object key) {
    return records.get(key);
  }

  @Override
  public boolean containsKey(Object key) {
    return records.containsKey(key);
  }

  @Override
  public @Nullable R put(K key, R record) {
    R before = records.put(requireNonNull(key, "key"), requireNonNull(record, "record"));
    report(key, before, record);
    return before;
  }

  @Override
  public @Nullable R remove(Object key) {
    R before = records.remove(key);
    if (before != null) {
      report(key, before, null);
    }
    return before;
  }

  @Override
  public Set<Entry<K, R>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return records.size();
      }

      @Override
      public Iterator<Entry<K, R>> iterator() {
        return new Entries();
      }
    };
  }

  private void report(Object key, @Nullable R before, @Nullable R after) {
    if (listeners.isEmpty()) {
      return;
    }
    Write write =
        new Write(
            rows.tableName(),
            before == null ? null : rows.row(key, before),
            after == null ? null : rows.row(key, after),
            caller());
    List.copyOf(listeners).forEach(listener -> listener.accept(write));
  }

  private static @Nullable Origin caller() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .filter(frame -> !frame.getClassName().startsWith("java."))
                    .filter(frame -> !frame.getClassName().startsWith(WatchedMap.class.getName()))
                    .findFirst())
        .filter(frame -> frame.getFileName() != null)
        .map(frame -> new Origin(frame.getFileName(), frame.getLineNumber()))
        .orElse(null);
  }

  private final class Entries implements Iterator<Entry<K, R>> {
    private final Iterator<Entry<K, R>> source = records.entrySet().iterator();
    private @Nullable Entry<K, R> current;

    @Override
    public boolean hasNext() {
      return source.hasNext();
    }

    @Override
    public Entry<K, R> next() {
      current = new WatchedEntry(source.next());
      return current;
    }

    @Override
    public void remove() {
      source.remove();
      Entry<K, R> removed = requireNonNull(current);
      report(removed.getKey(), removed.getValue(), null);
    }
  }

  @SuppressWarnings("serial") // Serializable only by inheritance.
  private final class WatchedEntry extends SimpleEntry<K, R> {
    WatchedEntry(Entry<K, R> entry) {
      super(entry);
    }

    @Override
    public R setValue(R record) {
      put(getKey(), record);
      return super.setValue(record);
    }
  }
}
