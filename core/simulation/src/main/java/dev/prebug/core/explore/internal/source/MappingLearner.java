package dev.prebug.core.explore.internal.source;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.prebug.core.coverage.Coverage;
import dev.prebug.core.coverage.Decision;
import dev.prebug.core.coverage.PropertyCoverage;
import dev.prebug.core.coverage.ScriptWatcher;
import dev.prebug.core.coverage.ValueOrigin;
import dev.prebug.core.explore.internal.model.Calibration.ColumnMapping;
import dev.prebug.core.explore.internal.model.Calibration.Feed;
import dev.prebug.core.explore.internal.model.Calibration.TableMapping;
import dev.prebug.core.explore.internal.model.ConsumerSnapshot;
import dev.prebug.core.explore.internal.model.ConsumerSnapshot.ComparedTable;
import dev.prebug.core.explore.internal.model.ConsumerSnapshot.KeyedRow;
import dev.prebug.core.explore.internal.model.IntegrationModel;
import dev.prebug.core.explore.internal.model.RecordValues;
import dev.prebug.core.explore.internal.model.SetupException;
import dev.prebug.core.explore.internal.run.RunOutcome;
import dev.prebug.core.journal.Observation;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.core.journal.Origin;
import dev.prebug.support.NearestName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Learns from finished runs which properties hold one table's key, and which feed its columns. */
public final class MappingLearner {
  private record Run(RunOutcome outcome, ComparedTable table, List<Statement> statements) {}

  private final IntegrationModel integration;
  private final String table;
  private final List<Run> runs = new ArrayList<>();
  private final Consumer<Observation> observer;

  /** By column, then by channel and property. */
  private final Map<String, Map<List<String>, ValuePairs>> pairs = new LinkedHashMap<>();

  private final Set<String> filledColumns = new HashSet<>();
  private final Set<String> constants = new HashSet<>();

  private MappingLearner(
      IntegrationModel integration, String table, Consumer<Observation> observer) {
    this.integration = integration;
    this.table = table;
    this.observer = observer;
  }

  /** Returns the mapping of each table that the source may judge. */
  public static Map<String, TableMapping> learn(
      IntegrationModel integration, List<RunOutcome> outcomes, Consumer<Observation> observer) {
    List<MappingLearner> learners =
        integration.comparison().tables().stream()
            .filter(table -> !integration.design().derived().contains(table))
            .map(table -> new MappingLearner(integration, table, observer))
            .toList();
    for (RunOutcome outcome : outcomes) {
      ConsumerSnapshot settled = outcome.settled();
      if (settled != null) {
        List<Statement> statements = Payloads.of(outcome.source());
        learners.forEach(
            each ->
                each.runs.add(
                    new Run(
                        outcome, requireNonNull(settled.tables().get(each.table)), statements)));
      }
    }
    Map<String, TableMapping> mappings = new LinkedHashMap<>();
    learners.stream()
        .filter(each -> !each.runs.isEmpty())
        .forEach(each -> mappings.put(each.table, each.learn()));
    return mappings;
  }

  private TableMapping learn() {
    List<String> keyColumns = integration.comparison().keyOf(table);
    Map<String, List<String>> keys = keyProperties(keyColumns);
    Set<String> incomplete = new HashSet<>();
    runs.stream()
        .flatMap(run -> run.outcome().source().entities().stream())
        .forEach(set -> set.values().forEach(this::noteConstants));
    for (Run run : runs) {
      TableStatements said =
          new TableStatements(
              run.statements(), keyColumns, new TableMapping(keys, Map.of(), false));
      run.table().rows().forEach(row -> count(row, run.table().columns(), said.about(row)));
      Set<List<String>> stored = run.table().rows().stream().map(said::keyOf).collect(toSet());
      said.keys().stream()
          .filter(key -> !stored.contains(key) && said.lastReceived(key).isPresent())
          .filter(key -> !run.outcome().source().wasRemoved(key.get(0)))
          .forEach(key -> incomplete.add(said.about(key).get(0).channel()));
    }
    List<String> names = runs.get(0).table().columns();
    requireStatedColumnsIn(names);
    Map<String, ColumnMapping> columns = new LinkedHashMap<>();
    names.stream()
        .filter(column -> !integration.design().derived().contains(table + "." + column))
        .forEach(column -> mappingOf(column).ifPresent(mapping -> columns.put(column, mapping)));
    // Where a channel feeds only the key, it is about something else that refers to these rows.
    Set<String> feeding = new HashSet<>();
    columns.forEach(
        (column, mapping) -> {
          if (!keyColumns.contains(column) && mapping.feed() != Feed.TRANSLATED) {
            feeding.addAll(mapping.properties().keySet());
          }
        });
    keys.keySet().retainAll(feeding);
    return new TableMapping(keys, columns, Collections.disjoint(incomplete, keys.keySet()));
  }

  private void noteConstants(@Nullable Object value) {
    if (value instanceof Record entity) {
      RecordValues.components(entity).values().forEach(this::noteConstants);
    } else if (value instanceof Enum<?> one) {
      Stream.of(one.getDeclaringClass().getEnumConstants())
          .forEach(each -> constants.add(ValuePairs.spelling(each.name())));
    }
  }

  /** In each channel, the property that names the most rows is the key. */
  private Map<String, List<String>> keyProperties(List<String> keyColumns) {
    Map<String, List<String>> keys = new LinkedHashMap<>();
    for (String column : keyColumns) {
      Map<String, Map<String, Set<String>>> hits = new LinkedHashMap<>();
      Map<String, String> folded = new HashMap<>();
      for (Run run : runs) {
        Set<String> stored =
            run.table().rows().stream()
                .map(row -> Likeness.fold(row.plain(column)))
                .collect(toSet());
        for (Statement said : run.statements()) {
          said.values()
              .forEach(
                  (property, value) -> {
                    if (!value.isEmpty()
                        && stored.contains(folded.computeIfAbsent(value, Likeness::fold))) {
                      hits.computeIfAbsent(said.channel(), unused -> new LinkedHashMap<>())
                          .computeIfAbsent(property, unused -> new HashSet<>())
                          .add(value);
                    }
                  });
        }
      }
      hits.forEach(
          (channel, properties) ->
              keys.computeIfAbsent(channel, unused -> new ArrayList<>())
                  .add(
                      Collections.max(
                          properties.keySet(),
                          Comparator.<String>comparingInt(
                                  property -> requireNonNull(properties.get(property)).size())
                              .thenComparing(property -> PropertyNames.alike(column, property)))));
    }
    keys.values().removeIf(properties -> properties.size() < keyColumns.size());
    return keys;
  }

  private void count(KeyedRow row, List<String> columns, List<Statement> about) {
    filledColumns.addAll(row.cells().keySet());
    Map<String, Statement> latest = new LinkedHashMap<>();
    about.forEach(said -> latest.put(said.channel(), said));
    for (Statement said : latest.values()) {
      boolean current =
          said.commands() == about.get(about.size() - 1).commands() && !row.isInactive();
      for (String column : columns) {
        String stored = row.plain(column);
        Map<List<String>, ValuePairs> ofColumn =
            pairs.computeIfAbsent(column, unused -> new LinkedHashMap<>());
        said.values()
            .forEach(
                (property, value) -> {
                  if (!value.isEmpty()) {
                    ofColumn
                        .computeIfAbsent(
                            List.of(said.channel(), property),
                            unused ->
                                new ValuePairs(
                                    column, property, integration.start().getZone(), constants))
                        .add(value, stored, current);
                  }
                });
      }
    }
  }

  private Optional<ColumnMapping> mappingOf(String column) {
    Map<List<String>, ValuePairs> candidates = pairs.getOrDefault(column, Map.of());
    String stated = integration.design().copies().get(table + "." + column);
    if (stated != null) {
      return Optional.of(statedMapping(stated, candidates));
    }
    if (!filledColumns.contains(column)) {
      return mappingOfEmpty(column, candidates);
    }
    Feed feed =
        candidates.values().stream()
            .flatMap(each -> each.feed().stream())
            .max(Comparator.naturalOrder())
            .orElse(null);
    if (feed == null) {
      return Optional.empty();
    }
    Map<String, ValuePairs> best = new LinkedHashMap<>();
    candidates.forEach(
        (place, each) -> {
          if (each.feed().equals(Optional.of(feed))) {
            best.merge(
                place.get(0), each, (one, other) -> other.support() > one.support() ? other : one);
          }
        });
    Map<String, String> properties = new LinkedHashMap<>();
    best.forEach((channel, each) -> properties.put(channel, each.property()));
    if (feed == Feed.COPIED && isMixedUp(column, properties.values())) {
      Optional<ColumnMapping> namesake =
          required(candidates, property -> PropertyNames.same(column, property));
      if (namesake.isPresent()) {
        return namesake;
      }
    }
    return Optional.of(
        new ColumnMapping(properties, feed, best.values().stream().noneMatch(ValuePairs::wasLost)));
  }

  private ColumnMapping statedMapping(String stated, Map<List<String>, ValuePairs> candidates) {
    Predicate<String> fits =
        property ->
            property.equalsIgnoreCase(stated)
                || PropertyNames.lastPart(property).equalsIgnoreCase(stated);
    List<String> known = candidates.values().stream().map(ValuePairs::property).distinct().toList();
    return required(candidates, fits)
        .orElseThrow(
            () ->
                new SetupException(
                    "No payload about %s has a value for '%s'. %s"
                        .formatted(table, stated, NearestName.suggest(stated, known))));
  }

  /**
   * A column that stays empty is meant to hold a property only if the consumer tries to fill it.
   */
  private Optional<ColumnMapping> mappingOfEmpty(
      String column, Map<List<String>, ValuePairs> candidates) {
    Coverage coverage =
        runs.stream().map(run -> run.outcome().coverage()).reduce(Coverage.NONE, Coverage::plus);
    if (coverage.scripts().isEmpty()) {
      return required(candidates, property -> PropertyNames.same(column, property));
    }
    List<ValueOrigin> attempts = new ArrayList<>();
    for (Run run : runs) {
      ScriptWatcher traced = run.outcome().traced();
      if (traced != null) {
        run.table().rows().stream()
            .limit(10)
            .forEach(
                row -> traced.originOf(table, row.row().id(), column).ifPresent(attempts::add));
      }
    }
    Set<Origin> lines = new LinkedHashSet<>();
    attempts.forEach(attempt -> attempt.lines().forEach(line -> lines.add(line.origin())));
    Set<String> meant = new HashSet<>();
    for (ValueOrigin attempt : attempts) {
      for (Decision close : attempt.condition().filter(Decision::wasClose).stream().toList()) {
        lines.add(close.origin());
        meant.add(close.saw().replace("'", ""));
      }
    }
    if (lines.isEmpty()) {
      return Optional.empty();
    }
    List<PropertyCoverage> failedReads =
        coverage.scripts().stream()
            .flatMap(script -> script.properties().stream())
            .filter(read -> !read.wasFound() && lines.contains(read.origin()))
            .toList();
    failedReads.forEach(read -> meant.add(read.nearMiss().replace("'", "")));
    Predicate<String> isNamesake =
        property ->
            failedReads.isEmpty()
                ? PropertyNames.same(column, property)
                : PropertyNames.alike(column, property);
    Optional<ColumnMapping> mapping =
        required(candidates, property -> meant.stream().anyMatch(name -> isNamed(property, name)))
            .or(() -> required(candidates, isNamesake));
    if (mapping.isEmpty()) {
      observer.accept(
          new Observation(
              ObservationKind.ALWAYS_EMPTY,
              table + "." + column,
              lines.iterator().next(),
              1,
              "no payload has a value that seems meant for it"));
    }
    return mapping;
  }

  private static boolean isNamed(String property, String name) {
    return PropertyNames.lastPart(property).equals(name)
        || (property.contains("[" + name + "]") && !PropertyNames.same("type", property));
  }

  /** Whether a column holds what another is named after. A login often does, on purpose. */
  private boolean isMixedUp(String column, Collection<String> properties) {
    return !column.equals("user_name")
        && !runs.get(0).table().references().containsKey(column)
        && !integration.comparison().keyOf(table).contains(column)
        && properties.stream()
            .allMatch(
                property ->
                    !PropertyNames.same(column, property)
                        && filledColumns.stream()
                            .anyMatch(other -> PropertyNames.same(other, property)))
        && requireNonNull(pairs.get(column)).values().stream()
            .noneMatch(
                each ->
                    PropertyNames.same(column, each.property())
                        && each.feed().filter(feed -> feed != Feed.TRANSLATED).isPresent());
  }

  private static Optional<ColumnMapping> required(
      Map<List<String>, ValuePairs> candidates, Predicate<String> fits) {
    Map<String, String> properties = new LinkedHashMap<>();
    candidates.keySet().stream()
        .filter(place -> fits.test(place.get(1)))
        .forEach(place -> properties.putIfAbsent(place.get(0), place.get(1)));
    return properties.isEmpty()
        ? Optional.empty()
        : Optional.of(new ColumnMapping(properties, Feed.REQUIRED, true));
  }

  private void requireStatedColumnsIn(List<String> columns) {
    Set<String> stated = new HashSet<>(integration.design().copies().keySet());
    stated.addAll(integration.design().derived());
    for (String name : stated) {
      String column = name.substring(name.lastIndexOf('.') + 1);
      if (name.equals(table + "." + column) && !columns.contains(column)) {
        throw new SetupException(
            table
                + " has no compared column '"
                + column
                + "'. "
                + NearestName.suggest(column, columns));
      }
    }
  }
}
