package dev.prebug.core.explore.internal.run;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.explore.internal.model.IntegrationModel;
import dev.prebug.core.explore.internal.model.IntegrationModel.Invariant;
import dev.prebug.core.explore.internal.model.SymptomKind;
import dev.prebug.core.explore.internal.model.TableComparison;
import dev.prebug.core.explore.internal.run.RunIncident.Moment;
import dev.prebug.core.state.Column;
import dev.prebug.core.state.Row;
import dev.prebug.core.state.Tables;
import dev.prebug.core.state.Write;
import dev.prebug.support.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the invariants of one world after every write, and knows what caused the write. */
final class InvariantChecker {
  private static final Row NO_ROW = new Row("", Map.of());

  private final IntegrationModel integration;
  private final VirtualClock clock;
  private final Object world;
  private final Tables tables;
  private final InFlightMessages inFlight;
  private final Consumer<Write> listener;
  private final boolean toldOfWrites;
  private final List<Write> writes = new ArrayList<>();
  private final Map<List<String>, RunIncident> incidents = new LinkedHashMap<>();
  private final Map<String, Map<String, Row>> lastSeen = new HashMap<>();
  private final Map<String, List<Column>> columns = new HashMap<>();
  private boolean paused;

  InvariantChecker(
      IntegrationModel integration,
      VirtualClock clock,
      Object world,
      Tables tables,
      InFlightMessages inFlight,
      Consumer<Write> listener) {
    this.listener = listener;
    this.integration = integration;
    this.clock = clock;
    this.world = world;
    this.tables = tables;
    this.inFlight = inFlight;
    toldOfWrites = tables.onWrite(this::written);
  }

  boolean seesEveryWrite() {
    return toldOfWrites;
  }

  List<Write> writes() {
    return writes;
  }

  List<RunIncident> incidents() {
    return List.copyOf(incidents.values());
  }

  /** Stops checking during a second delivery, which rightly passes through old states. */
  void pause() {
    paused = true;
  }

  void resume() {
    paused = false;
  }

  /** For a consumer that does not report its writes: finds them by comparing its tables. */
  void catchUp() {
    if (toldOfWrites || paused) {
      return;
    }
    Stream.concat(
            integration.comparison().tables().stream(),
            integration.invariants().stream().map(Invariant::table).filter(Objects::nonNull))
        .distinct()
        .forEach(this::catchUp);
  }

  /** Checks every row, since one that was never written can break a rule too. */
  void checkEverything() {
    for (Invariant rule : integration.invariants()) {
      String table = rule.table();
      List<Row> rows =
          table == null ? List.of(NO_ROW) : TableComparison.table(tables, table).rows();
      rows.forEach(row -> check(rule, row, null));
    }
  }

  private void catchUp(String table) {
    Map<String, Row> before = lastSeen.getOrDefault(table, new HashMap<>());
    Map<String, Row> now = new LinkedHashMap<>();
    for (Row row : TableComparison.table(tables, table).rows()) {
      now.put(row.id(), row);
      Row old = before.remove(row.id());
      if (!row.equals(old)) {
        written(new Write(table, old, row, null));
      }
    }
    before.values().forEach(gone -> written(new Write(table, gone, null, null)));
    lastSeen.put(table, now);
  }

  private void written(Write write) {
    if (!Objects.equals(write.before(), write.after())) {
      writes.add(write);
      listener.accept(write);
    }
    if (paused) {
      return;
    }
    for (Invariant rule : integration.invariants()) {
      if (rule.table() == null) {
        check(rule, NO_ROW, write);
      } else if (rule.table().equals(write.table()) && write.after() != null) {
        check(rule, write.after(), write);
      }
    }
  }

  // Nothing may be thrown from here: it would pass through the consumer, which might swallow it.
  private void check(Invariant rule, Row row, @Nullable Write write) {
    List<String> identity = List.of(rule.name(), row.id());
    if (incidents.containsKey(identity)) {
      return;
    }
    Moment moment = write == null ? Moment.AT_THE_END : Moment.ON_THE_WAY;
    try {
      if (!rule.holds().test(world, row)) {
        incidents.put(identity, violation(rule, row, write, ""));
      }
    } catch (AssertionError failure) {
      incidents.put(identity, violation(rule, row, write, "\n" + failure.getMessage()));
    } catch (RuntimeException failure) {
      String activity = "the invariant '" + rule.name() + "'";
      incidents.put(
          identity, RunIncident.of(failure, activity, moment, clock.instant(), List.of()));
    }
  }

  private RunIncident violation(Invariant rule, Row row, @Nullable Write write, String reason) {
    if (write == null) {
      String subject = rule.table() == null ? "" : name(rule.table(), row);
      String account =
          (subject.isEmpty() ? "the state" : subject) + " breaks it at the end" + reason;
      return incident(rule, subject, account, null, List.of(row));
    }
    List<Row> rows = Stream.of(write.after(), write.before()).filter(Objects::nonNull).toList();
    String subject = name(write.table(), rows.get(0));
    return incident(rule, subject, subject + " " + change(write) + reason, write, rows);
  }

  private RunIncident incident(
      Invariant rule, String subject, String account, @Nullable Write write, List<Row> rows) {
    return new RunIncident(
        SymptomKind.INVARIANT,
        rule.name(),
        "Broken: " + rule.name(),
        write == null ? Moment.AT_THE_END : Moment.ON_THE_WAY,
        clock.instant(),
        subject,
        account,
        write == null
            ? List.of()
            : inFlight.about(integration.comparison().keyValues(write.table(), rows.get(0))),
        write == null ? null : write.origin(),
        rows);
  }

  private String name(String table, Row row) {
    return table + " " + integration.comparison().describe(table, row);
  }

  private String change(Write write) {
    Row before = write.before();
    Row after = write.after();
    if (before == null || after == null) {
      return before == null ? "was inserted" : "was deleted";
    }
    List<String> changes =
        columns.computeIfAbsent(write.table(), name -> tables.table(name).columns()).stream()
            .filter(column -> !column.bookkeeping())
            .map(Column::name)
            .filter(name -> !before.get(name).equals(after.get(name)))
            .map(name -> name + " from '" + before.get(name) + "' to '" + after.get(name) + "'")
            .toList();
    return changes.isEmpty() ? "was written unchanged" : "changed " + Wording.list(changes);
  }
}
