package dev.prebug.stubs.internal.glide.query;

import static java.util.Objects.requireNonNull;

import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.query.BoundQuery;
import dev.prebug.stubs.internal.db.query.Database;
import dev.prebug.stubs.internal.db.query.FieldPath;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.record.GlideElement;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.script.Call;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The state of a GlideAggregate: a record whose cursor moves over groups. */
final class GlideAggregate extends GlideRecord {
  /**
   * The rows that share the values of the grouping fields, and a trend's period.
   *
   * @param extremes for a MIN or MAX that an index has answered, the rows that decide it
   */
  record Group(
      Map<String, @Nullable String> values,
      AggregateTrend.@Nullable Period period,
      List<StoredRow> rows,
      Map<AggregateFunction, List<StoredRow>> extremes) {
    List<StoredRow> rowsFor(AggregateFunction aggregate) {
      return extremes.getOrDefault(aggregate, rows);
    }
  }

  final List<AggregateFunction> aggregates = new ArrayList<>();
  final Set<String> grouping = new LinkedHashSet<>();
  private final List<BiPredicate<Group, Call>> having = new ArrayList<>();
  private final List<BiFunction<List<Group>, Call, Comparator<Group>>> orders = new ArrayList<>();
  private final List<String> orderedFields = new ArrayList<>();
  @Nullable AggregateTrend trend;
  boolean includesYear = true;
  boolean groupsByAggregates = true;

  int endGroup = Integer.MAX_VALUE;
  List<Group> groups = List.of();

  /** The references that a grouping field walks through, and that a script reads it through. */
  private List<Column> walked = List.of();

  GlideAggregate(Platform platform, TableSchema table) {
    super(platform, table);
  }

  void having(AggregateFunction aggregate, String operator, String bound, Call caller) {
    IntPredicate accepts =
        switch (operator) {
          case "=" -> order -> order == 0;
          case "!=" -> order -> order != 0;
          case "<" -> order -> order < 0;
          case "<=" -> order -> order <= 0;
          case ">" -> order -> order > 0;
          case ">=" -> order -> order >= 0;
          default ->
              throw caller.notModelled(
                  "The operator " + operator + " in having", "Use = != < <= > >=.");
        };
    having.add(
        (group, call) -> {
          String value = aggregate.over(group.rowsFor(aggregate), table, call);
          return value != null && accepts.test(AggregateFunction.compare(value, bound));
        });
  }

  void orderBy(AggregateFunction aggregate, boolean descending) {
    orders.add(
        (all, call) -> {
          var values = new IdentityHashMap<Group, @Nullable String>();
          all.forEach(
              group -> values.put(group, aggregate.over(group.rowsFor(aggregate), table, call)));
          Comparator<Group> order =
              (a, b) -> AggregateFunction.compare(values.get(a), values.get(b));
          return descending ? order.reversed() : order;
        });
  }

  void orderBy(String field, boolean descending) {
    orderedFields.add(field);
    orders.add((all, call) -> descending ? byField(field, call).reversed() : byField(field, call));
  }

  private Comparator<Group> byField(String field, Call call) {
    Comparator<@Nullable String> order =
        platform.db().ordering(AggregateFunction.path(platform.db(), table, field, call).column());
    return (a, b) -> order.compare(a.values.get(field), b.values.get(field));
  }

  private Map<String, FieldPath> groupingFields(Call call) {
    Set<String> fields = new LinkedHashSet<>(grouping);
    fields.addAll(query.groupBy());
    if (fields.isEmpty() && groupsByAggregates) {
      aggregates.stream()
          .map(AggregateFunction::field)
          .filter(Objects::nonNull)
          .forEach(fields::add);
      if (!fields.isEmpty()) {
        call.assume(PlatformAssumptions.IMPLIED_GROUPS);
      }
    }
    if (groupsByAggregates) {
      fields.addAll(orderedFields);
    }
    Map<String, FieldPath> paths = new LinkedHashMap<>();
    fields.forEach(
        field -> paths.put(field, AggregateFunction.path(platform.db(), table, field, call)));
    return paths;
  }

  void query(Call call) {
    Map<String, FieldPath> fields = groupingFields(call);
    List<Group> found = find(fields, call);
    found.removeIf(group -> !having.stream().allMatch(test -> test.test(group, call)));
    Comparator<Group> order = Comparator.comparingInt(unused -> 0);
    for (var each : orders) {
      order = order.thenComparing(each.apply(found, call));
    }
    for (String field : fields.keySet()) {
      order = order.thenComparing(byField(field, call));
    }
    order = order.thenComparingLong(group -> group.period == null ? 0 : group.period.order());
    groups = found.stream().sorted(order).limit(endGroup).toList();
    walked =
        table.columns().stream()
            .filter(column -> !fields.containsKey(column.name()))
            .filter(
                column ->
                    fields.keySet().stream().anyMatch(it -> it.startsWith(column.name() + ".")))
            .toList();
    List<StoredRow> rows = new ArrayList<>();
    for (Group group : groups) {
      @Nullable String[] values = table.blank();
      table.columns().forEach(column -> values[column.slot()] = group.values.get(column.name()));
      for (Column reference : walked) {
        values[reference.slot()] = group.rows.get(0).get(reference);
      }
      rows.add(StoredRow.of(table, values));
    }
    setResult(rows);
  }

  /** Takes the groups from an index where a script has asked for them again and again. */
  private List<Group> find(Map<String, FieldPath> fields, Call call) {
    Database db = platform.db();
    BoundQuery selection = db.select(effectiveQuery());
    List<StoredRow> rows = platform.read(selection);
    List<FieldPath> paths = List.copyOf(fields.values());
    List<List<StoredRow>> indexed =
        trend != null
            ? null
            : paths.isEmpty() ? List.of(rows) : selection.groups(paths, rows.size());
    if (indexed == null) {
      return split(rows, fields);
    }
    platform.spendOnRows(indexed.size());
    var found = new ArrayList<Group>();
    for (List<StoredRow> members : indexed) {
      Map<String, @Nullable String> values = new LinkedHashMap<>();
      fields.forEach((field, path) -> values.put(field, path.read(db, members.get(0))));
      found.add(new Group(values, null, members, new HashMap<>()));
    }
    for (AggregateFunction aggregate : aggregates) {
      Column column =
          aggregate.isExtreme() ? table.column(requireNonNull(aggregate.field())) : null;
      List<List<StoredRow>> ends =
          column == null
              ? null
              : selection.extremes(
                  paths, AggregateFunction.path(db, table, column.name(), call), rows.size());
      for (int i = 0; ends != null && i < ends.size(); i++) {
        found.get(i).extremes.put(aggregate, ends.get(i));
      }
    }
    return found;
  }

  private List<Group> split(List<StoredRow> rows, Map<String, FieldPath> fields) {
    Database db = platform.db();

    platform.spendOnRows(rows.size());
    Map<List<String>, Group> byKey = new LinkedHashMap<>();
    for (StoredRow row : rows) {
      Map<String, @Nullable String> values = new LinkedHashMap<>();
      List<String> key = new ArrayList<>();
      fields.forEach(
          (field, path) -> {
            values.put(field, path.read(db, row));
            key.add(db.key(path.column(), values.get(field)));
          });
      AggregateTrend.Period period = trend == null ? null : trend.of(row);
      if (period != null) {
        key.add(Long.toString(period.order()));
      } else if (trend != null) {
        continue;
      }
      byKey
          .computeIfAbsent(key, unused -> new Group(values, period, new ArrayList<>(), Map.of()))
          .rows
          .add(row);
    }
    return new ArrayList<>(byKey.values());
  }

  @Override
  protected @Nullable GlideElement element(String path, @Nullable Call script) {
    GlideElement element = super.element(path, script);
    Group group = group();
    int dot = path.indexOf('.');
    String field = dot < 0 ? path : path.substring(0, dot);
    if (element != null && group != null && !group.values.containsKey(field)) {
      if (walked.contains(table.column(field))) {
        platform.assume(PlatformAssumptions.WALKED_GROUP);
      } else {
        platform.observe(
            ObservationKind.AGGREGATE_HAS_NO_VALUE,
            table.name(),
            field + " was read but is not grouped by");
      }
    }
    return element;
  }

  @Nullable Group group() {
    return position() < 0 ? null : groups.get(position());
  }
}
