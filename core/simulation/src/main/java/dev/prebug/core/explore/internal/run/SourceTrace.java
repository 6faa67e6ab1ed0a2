package dev.prebug.core.explore.internal.run;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.explore.internal.model.SyncPath;
import dev.prebug.core.http.Request;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.journal.Journal;
import dev.prebug.core.producer.internal.EntityMonitor;
import dev.prebug.core.producer.internal.PageMonitor;
import dev.prebug.core.producer.internal.PageMonitor.ServedPage;
import dev.prebug.core.state.Row;
import dev.prebug.core.state.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * What the producer said and held in one run, up to the time when everything had settled. A
 * <em>mark</em> is the size that the journal had at some moment.
 */
public final class SourceTrace {
  private final Journal journal;
  private final EntityMonitor monitor;
  private final List<Integer> commandMarks = new ArrayList<>();
  private final Map<String, Integer> removalMarks = new HashMap<>();
  private final Map<List<String>, Integer> changeMarks = new HashMap<>();
  private final Map<String, ServedPage> lastPages = new LinkedHashMap<>();
  private final Map<String, ServedPage> unfinished = new LinkedHashMap<>();
  private List<Entry> entries = List.of();
  private List<Map<String, Object>> entities = List.of();
  private List<ServedPage> unread = List.of();
  private final Map<String, Boolean> pagedRoutes = new TreeMap<>();
  private String runningPath;
  private boolean closed;

  SourceTrace(VirtualClock clock, SyncPath path, BiPredicate<String, String> smallPages) {
    runningPath = path.name();
    journal = Journal.of(clock);
    monitor = EntityMonitor.of(clock);
    monitor.onRemoval(key -> removalMarks.put(key, journal.size()));
    PageMonitor.of(clock).watch(route -> smallPages.test(runningPath, route), this::served);
  }

  public List<Entry> entries() {
    return entries;
  }

  /** Returns the producer's entities at the end, a map for each set. */
  public List<Map<String, Object>> entities() {
    return entities;
  }

  /** Returns each page that had more after it, and was the last that some run asked for. */
  public List<ServedPage> unreadAfter() {
    return unread;
  }

  /**
   * Returns the routes that served pages, and whether the consumer showed that it does not rely on
   * their size: it went on after a short page, or asked for no size that it is granted.
   */
  public Map<String, Boolean> pagedRoutes() {
    return pagedRoutes;
  }

  /** Returns how many commands came before an entry. */
  public int commandsBefore(int index) {
    return (int) commandMarks.stream().filter(mark -> mark <= index).count();
  }

  public boolean wasRemoved(String key) {
    return removalMarks.containsKey(key);
  }

  /** Whether a row has changed since the producer removed the entity with this key. */
  public boolean changedSinceRemoval(String table, Row row, String key) {
    return changedSince(table, row, removalMarks.getOrDefault(key, 0));
  }

  /** Whether a row has changed since a command, which is counted from the end: 1 is the last. */
  public boolean changedSinceCommand(String table, Row row, int fromEnd) {
    return changedSince(
        table, row, commandMarks.get(Math.max(0, commandMarks.size() - fromEnd)) + 1);
  }

  private boolean changedSince(String table, Row row, int mark) {
    return changeMarks.getOrDefault(List.of(table, row.id()), -1) >= mark;
  }

  /** Applies a command, which counts unless the producer refuses it. */
  void command(Runnable apply) {
    int mark = journal.size();
    apply.run();
    commandMarks.add(mark);
  }

  void written(Write write) {
    Row after = write.after();
    if (!closed && after != null) {
      changeMarks.put(List.of(write.table(), after.id()), journal.size());
    }
  }

  void beginRun(SyncPath path) {
    runningPath = path.name();
  }

  /** Ends a run of the consumer, and returns whether it left pages unread. */
  boolean endRun(boolean disturbed) {
    List<ServedPage> left =
        lastPages.values().stream().filter(page -> !page.rest().isEmpty()).toList();
    if (!disturbed) {
      left.forEach(page -> unfinished.put(page.request().uri().getPath(), page));
    }
    lastPages.clear();
    return !left.isEmpty();
  }

  void close() {
    if (closed) {
      return;
    }
    closed = true;
    entries = journal.entries();
    entities = monitor.current();
    unread = List.copyOf(unfinished.values());
    // A consumer that was refused tried to go on, so it did not take the short page for the last.
    requestsAnswered(400)
        .forEach(request -> pagedRoutes.replace(String.valueOf(request.uri().getPath()), true));
  }

  /** Returns the requests that were answered with a status. */
  public Stream<Request> requestsAnswered(int status) {
    return entries.stream()
        .flatMap(
            entry ->
                entry instanceof Entry.Exchange exchange
                        && exchange.response() != null
                        && exchange.response().status() == status
                    ? Stream.of(exchange.request())
                    : Stream.empty());
  }

  private void served(ServedPage page) {
    ServedPage before = lastPages.put(page.request().uri().getPath(), page);
    boolean follows = before != null && page.from() > 0 && before.to() == page.from();
    pagedRoutes.merge(
        page.request().uri().getPath(), follows || !page.sizeAsAsked(), Boolean::logicalOr);
  }
}
