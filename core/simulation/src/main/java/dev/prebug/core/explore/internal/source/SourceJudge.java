package dev.prebug.core.explore.internal.source;

import static java.util.Objects.requireNonNull;

import dev.prebug.core.explore.internal.model.Calibration.TableMapping;
import dev.prebug.core.explore.internal.model.ConsumerSnapshot;
import dev.prebug.core.explore.internal.model.ConsumerSnapshot.ComparedTable;
import dev.prebug.core.explore.internal.model.ConsumerSnapshot.KeyedRow;
import dev.prebug.core.explore.internal.model.IntegrationModel;
import dev.prebug.core.explore.internal.model.RecordValues;
import dev.prebug.core.explore.internal.model.SyncPath;
import dev.prebug.core.explore.internal.model.TableMismatch;
import dev.prebug.core.explore.internal.run.RunOutcome;
import dev.prebug.core.explore.internal.run.SourceTrace;
import dev.prebug.core.journal.Observation;
import dev.prebug.core.producer.internal.PageMonitor.ServedPage;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Holds the tables at the end of one run to what the producer said in it. */
public final class SourceJudge {
  private static final TableMapping UNKNOWN = new TableMapping(Map.of(), Map.of(), false);

  private final IntegrationModel integration;
  private final RunOutcome outcome;
  private final ConsumerSnapshot state;
  private final ProducerState producer;
  private final ZoneId zone;
  private final List<Statement> all;
  private final Set<String> unread;
  private final Map<String, TableStatements> statements = new HashMap<>();
  private final List<Observation> observations = new ArrayList<>();

  public SourceJudge(IntegrationModel integration, RunOutcome outcome) {
    this.integration = integration;
    this.outcome = outcome;
    SourceTrace trace = outcome.source();
    state = Objects.requireNonNullElse(outcome.settled(), new ConsumerSnapshot(Map.of()));
    zone = integration.start().getZone();
    producer = new ProducerState(trace, zone);
    all = Payloads.of(trace);
    unread = RecordValues.texts(trace.unreadAfter().stream().map(ServedPage::rest).toList());
  }

  /** Returns what is surely wrong. What may be meant goes to the observations. */
  public List<TableMismatch> flaws(SyncPath path) {
    return state.tables().keySet().stream()
        .filter(integration.calibration().tables()::containsKey)
        .map(table -> new TableJudge(integration, outcome, producer, table, statementsOf(table)))
        .flatMap(judge -> judge.flaws(path, observations).stream())
        .toList();
  }

  /** Returns the weak evidence that {@link #flaws} came across. */
  public List<Observation> observations() {
    return observations;
  }

  /** Returns the last thing that the producer said about a cell, or else about its row. */
  public Optional<Claim> claimOn(String table, String column, KeyedRow row) {
    return valueClaim(table, column, row).or(() -> statementsOf(table).lastKeyClaim(row));
  }

  /** Whether the consumer was told of a row, as the producer had it at the end. */
  public boolean wasToldOf(String table, KeyedRow row, Claim latest) {
    return statementsOf(table).about(row).stream()
        .anyMatch(said -> said.received() && said.commands() >= latest.statement().commands());
  }

  /** Whether the producer ever gave this value for a row. */
  public boolean said(String table, KeyedRow row, String stored) {
    return statementsOf(table).about(row).stream()
        .flatMap(said -> said.values().values().stream())
        .anyMatch(value -> Likeness.of(value, stored, zone).isFaithful());
  }

  /** Returns the newer of two claims. */
  public static Optional<Claim> newer(Optional<Claim> one, Optional<Claim> other) {
    return Stream.concat(one.stream(), other.stream())
        .max(Comparator.comparing(Claim::statement, Statement.BY_AGE));
  }

  /**
   * Says which side of a disagreement with another run the source is on.
   *
   * @return true for the expected side, false for the actual one, nothing if it does not decide
   */
  public Optional<Boolean> sidesWithExpected(TableMismatch mismatch, SourceJudge other) {
    String table = mismatch.table();
    String column = mismatch.column();
    KeyedRow expected = mismatch.expected();
    KeyedRow actual = mismatch.actual();
    List<String> key = statementsOf(table).keyOf(mismatch.item());
    if (expected == null || actual == null) {
      ComparedTable lacking =
          requireNonNull((expected == null ? state : other.state).tables().get(table));
      boolean duplicate =
          lacking.rows().stream().anyMatch(row -> row.key().equals(mismatch.item().key()));
      if (duplicate || (producer.isGone(key) && !mismatch.item().isInactive())) {
        return Optional.of(expected == null);
      }
      return producer.exists(key) ? Optional.of(actual == null) : Optional.empty();
    }
    if (expected.isActiveColumn(column) && producer.isGone(key)) {
      return Optional.of(expected.isInactive());
    }
    if (expected.isActiveColumn(column)
        && outcome.source().wasRemoved(key.get(0))
        && producer.exists(key)
        && !producer.isSaidToHaveLeft(statementsOf(table).about(expected))) {
      // The key is in use again.
      return Optional.of(actual.isInactive());
    }
    Optional<Claim> claim =
        newer(valueClaim(table, column, expected), other.valueClaim(table, column, actual));
    for (Predicate<String> isRight :
        List.<Predicate<String>>of(
            stored ->
                claim.isPresent()
                    && Likeness.of(claim.get().value(), stored, zone) == Likeness.SAME,
            stored ->
                stored.length() > 2
                    && !Likeness.isBoolean(stored)
                    && producer.holds(key, stored))) {
      if (isRight.test(expected.plain(column)) != isRight.test(actual.plain(column))) {
        return Optional.of(isRight.test(expected.plain(column)));
      }
    }
    return Optional.empty();
  }

  private Optional<Claim> valueClaim(String table, String column, KeyedRow row) {
    TableStatements said = statementsOf(table);
    return Optional.ofNullable(said.mapping().columns().get(column))
        // In a feed of changes, the last word may be on a page that was never read.
        .filter(mapping -> !unread.containsAll(said.keyOf(row)))
        .flatMap(
            mapping ->
                new CellJudge(mapping, said.keyOf(row), said.about(row), producer, zone).latest());
  }

  private TableStatements statementsOf(String table) {
    return statements.computeIfAbsent(
        table,
        unused ->
            new TableStatements(
                all,
                integration.comparison().keyOf(table),
                integration.calibration().tables().getOrDefault(table, UNKNOWN)));
  }
}
