package dev.prebug.core.explore.internal.source;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.prebug.core.explore.internal.model.AwkwardValue;
import dev.prebug.core.explore.internal.model.Calibration.ColumnMapping;
import dev.prebug.core.explore.internal.model.Calibration.Feed;
import dev.prebug.core.explore.internal.model.ConsumerSnapshot.ComparedTable;
import dev.prebug.core.explore.internal.model.ConsumerSnapshot.KeyedRow;
import dev.prebug.core.explore.internal.model.Flaw;
import dev.prebug.core.explore.internal.model.IntegrationModel;
import dev.prebug.core.explore.internal.model.RecordValues;
import dev.prebug.core.explore.internal.model.SyncPath;
import dev.prebug.core.explore.internal.model.TableMismatch;
import dev.prebug.core.explore.internal.run.RunOutcome;
import dev.prebug.core.journal.Observation;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.core.producer.internal.PageMonitor.ServedPage;
import dev.prebug.core.state.Row;
import dev.prebug.core.state.Write;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds where one table, at the end of one run, departs from what the producer said in it. */
final class TableJudge {
  private final IntegrationModel integration;
  private final RunOutcome outcome;
  private final ProducerState producer;
  private final String name;
  private final ComparedTable table;
  private final TableStatements said;
  private final Map<String, Set<String>> activeKeys = new HashMap<>();
  private final List<TableMismatch> found = new ArrayList<>();

  /** The column and value of each cell that holds something other than was said for its row. */
  private final Set<Map.Entry<String, String>> foreignValues = new HashSet<>();

  TableJudge(
      IntegrationModel integration,
      RunOutcome outcome,
      ProducerState producer,
      String name,
      TableStatements said) {
    this.integration = integration;
    this.outcome = outcome;
    this.producer = producer;
    this.name = name;
    this.said = said;
    table = requireNonNull(settled(name));
  }

  /** Returns what is surely wrong, and adds what may be meant to the observations. */
  List<TableMismatch> flaws(SyncPath path, List<Observation> observations) {
    for (KeyedRow row : table.rows()) {
      if (row.isInactive() || !integration.comparison().countsForParity(name, row.row())) {
        continue;
      }
      if (producer.isGone(said.keyOf(row)) || producer.isSaidToHaveLeft(said.about(row))) {
        judgeLeaver(row, path);
      } else {
        judgeCells(row, path, observations);
      }
    }
    Set<List<String>> stored = judgeDuplicates();
    judgeMissing(stored, observations);
    outcome.source().unreadAfter().forEach(page -> judgeUnread(page, stored));
    return found;
  }

  private void judgeLeaver(KeyedRow row, SyncPath path) {
    List<String> key = said.keyOf(row);
    // The consumer may mark a leaver in some other column.
    boolean untouched =
        producer.isGone(key)
            ? !outcome.source().changedSinceRemoval(name, row.row(), key.get(0))
            : !row.cell("locked_out").equals("true")
                && row.cells().values().stream().noneMatch(ProducerState.LEFT.asMatchPredicate());
    if (untouched && !integration.design().neverDeactivating().contains(path.name())) {
      row.activeColumn()
          .filter(this::isJudged)
          .ifPresent(
              active ->
                  found.add(TableMismatch.ofFlaw(Flaw.STILL_ACTIVE, name, active, row, "false")));
    }
  }

  private void judgeCells(KeyedRow row, SyncPath path, List<Observation> observations) {
    ZoneId zone = integration.start().getZone();
    List<String> key = said.keyOf(row);
    List<Statement> about = said.about(row);
    for (String column : table.columns()) {
      String stored = row.cells().containsKey(column) ? row.plain(column) : "";
      ColumnMapping mapping = said.mapping().columns().get(column);
      CellJudge cell = mapping == null ? null : new CellJudge(mapping, key, about, producer, zone);
      Claim claim = cell == null ? null : cell.latest().orElse(null);
      if (claim != null && claim.value().equals(stored)) {
        continue;
      }
      String target = table.references().get(column);
      if (target == null && isJudged(column) && CellJudge.isJunk(stored, about)) {
        found.add(
            TableMismatch.ofFlaw(Flaw.JUNK, name, column, row, claim == null ? "" : claim.value()));
      } else if (mapping != null
          && cell != null
          && claim != null
          && !Likeness.of(claim.value(), stored, zone).isFaithful()) {
        Optional<Flaw> flaw =
            cell.flawOf(stored, claim, target == null ? null : activeKeysOf(target));
        if (flaw.isPresent()) {
          found.add(TableMismatch.ofFlaw(flaw.get(), name, column, row, claim.value()));
        } else if (mapping.feed() == Feed.COPIED && !claim.value().isEmpty()) {
          if (stored.length() > 2 && !cell.wasSaidEarlier(stored)) {
            foreignValues.add(Map.entry(column, stored));
          }
          // The values are left out, since nothing here tells a report which ones to mask.
          String example =
              "it mostly holds %s, but was %s after %s"
                  .formatted(claim.property(), stored.isEmpty() ? "empty" : "something else", path);
          observations.add(
              new Observation(
                  ObservationKind.DIFFERS_FROM_SOURCE, name + "." + column, null, 1, example));
        }
      }
    }
  }

  /** Returns the keys that have a row. */
  private Set<List<String>> judgeDuplicates() {
    Map<List<String>, KeyedRow> rows = new HashMap<>();
    for (KeyedRow row : table.rows()) {
      KeyedRow twin = rows.put(said.keyOf(row), row);
      if (twin != null
          && twin.key().equals(row.key())
          && !twin.isInactive()
          && !row.isInactive()
          && !said.about(row).isEmpty()) {
        found.add(TableMismatch.ofFlaw(Flaw.DUPLICATED, name, row));
      }
    }
    return rows.keySet();
  }

  private void judgeMissing(Set<List<String>> stored, List<Observation> observations) {
    Set<List<String>> replacedKeys = replacedKeys();
    MissingEntities missing =
        new MissingEntities(stored.stream().flatMap(key -> said.about(key).stream()).toList());
    for (List<String> key : said.keys()) {
      Statement last = said.lastReceived(key).orElse(null);
      if (last == null
          || stored.contains(key)
          || !producer.exists(key)
          || producer.isSaidToHaveLeft(said.about(key))) {
        continue;
      }
      KeyedRow lacking = rowOf(key, last.values());
      if (replacedKeys.contains(key)
          || said.twinsOf(key).stream()
              .anyMatch(twin -> stored.contains(twin) && producer.exists(twin))
          || lacking.cells().entrySet().stream().anyMatch(foreignValues::contains)) {
        found.add(TableMismatch.ofFlaw(Flaw.MERGED, name, lacking));
      } else if (missing.isLikeTheOthers(last)
          || (said.mapping().takesAll() && hasAwkwardValue(last))) {
        found.add(TableMismatch.ofFlaw(Flaw.NEVER_ARRIVED, name, lacking));
      } else {
        String example =
            "something in " + last.channel().strip() + " has no row, and may be filtered out";
        observations.add(new Observation(ObservationKind.NEVER_STORED, name, null, 1, example));
      }
    }
  }

  /** Returns the keys that a row had, and lost to another. */
  private Set<List<String>> replacedKeys() {
    Set<List<String>> replaced = new HashSet<>();
    for (Write write : outcome.writes()) {
      if (write.table().equals(name) && write.before() != null && write.after() != null) {
        List<String> before = integration.comparison().keyValues(name, write.before());
        if (!before.equals(integration.comparison().keyValues(name, write.after()))) {
          replaced.add(before);
        }
      }
    }
    return replaced;
  }

  /** A consumer that takes everything else has no filter that would explain why this is missing. */
  private static boolean hasAwkwardValue(Statement last) {
    return last.commands() > 0
        && last.values().values().stream()
            .anyMatch(value -> AwkwardValue.is(value) && TimeLikeness.instantOf(value).isEmpty());
  }

  /** What is on a page that was never asked for was never said, so it is taken from the list. */
  private void judgeUnread(ServedPage page, Set<List<String>> stored) {
    List<String> properties = said.keyPropertiesIn(page.request());
    for (Object item : properties.isEmpty() ? List.of() : page.rest()) {
      Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      if (item instanceof Record record) {
        RecordValues.components(record)
            .forEach((component, value) -> values.put(component, Objects.toString(value, "")));
      }
      List<String> key =
          properties.stream().map(property -> values.getOrDefault(property, "")).toList();
      if (!key.contains("")
          && !stored.contains(key)
          && producer.exists(key)
          && said.lastReceived(key).isEmpty()) {
        found.add(TableMismatch.ofFlaw(Flaw.NEVER_ARRIVED, name, rowOf(key, values)));
      }
    }
  }

  /** Makes up the row that should be there, under the names that a report may be told to hide. */
  private KeyedRow rowOf(List<String> key, Map<String, String> values) {
    Map<String, String> cells = new LinkedHashMap<>();
    said.mapping()
        .columns()
        .forEach(
            (column, mapping) ->
                mapping.properties().values().stream()
                    .filter(values::containsKey)
                    .forEach(property -> cells.put(column, values.get(property))));
    for (int i = 0; i < key.size(); i++) {
      cells.put(integration.comparison().keyOf(name).get(i), key.get(i));
    }
    Row row = new Row("", cells);
    return new KeyedRow(integration.comparison().describe(name, row), cells, row);
  }

  private Set<String> activeKeysOf(String target) {
    return activeKeys.computeIfAbsent(
        target,
        unused ->
            Stream.ofNullable(settled(target))
                .flatMap(compared -> compared.rows().stream())
                .filter(row -> !row.isInactive())
                .map(row -> row.plain(integration.comparison().keyOf(target).get(0)))
                .collect(toSet()));
  }

  private @Nullable ComparedTable settled(String tableName) {
    return requireNonNull(outcome.settled()).tables().get(tableName);
  }

  private boolean isJudged(String column) {
    return !integration.design().derived().contains(name + "." + column);
  }
}
