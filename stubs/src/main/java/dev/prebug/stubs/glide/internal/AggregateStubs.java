package dev.prebug.stubs.glide.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.prebug.stubs.glide.internal.GlideAggregate.Group;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.StubType;
import dev.prebug.stubs.script.Stubs;
import dev.prebug.stubs.store.FieldType;
import dev.prebug.stubs.store.internal.Database;
import dev.prebug.stubs.store.internal.Dates;
import dev.prebug.stubs.store.internal.FieldPath;
import dev.prebug.stubs.store.internal.Operator;
import dev.prebug.stubs.store.internal.Query;
import dev.prebug.stubs.store.internal.Row;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** GlideAggregate. */
final class AggregateStubs implements StubProvider {
  @Override
  public void register(Stubs stubs) {
    StubType<GlideAggregate> type =
        stubs
            .type("GlideAggregate", GlideAggregate.class)
            .constructor(
                call ->
                    new GlideAggregate(
                        Platform.of(call), Platform.of(call).db().table(call.string(0))))
            .fields(new RecordStubs.Fields<>());
    QueryStubs.addTo(type);
    type.voidMethod("addAggregate", (it, call) -> it.aggregates.add(aggregate(call)))
        .voidMethod(
            "groupBy",
            (it, call) -> it.grouping.addAll(List.of(call.string(0).split("\\s*,\\s*", -1))))
        .voidMethod("setGroup", (it, call) -> it.groupsByAggregates = call.bool(0))
        .voidMethod("addHaving", AggregateStubs::addHaving)
        .voidMethod("addTrend", AggregateStubs::addTrend)
        .voidMethod("orderBy", (it, call) -> it.orderBy(call.string(0), false))
        .voidMethod("orderByDesc", (it, call) -> it.orderBy(call.string(0), true))
        .voidMethod(
            "orderByAggregate",
            (it, call) -> {
              Assumption.AGGREGATE_ORDER.usedBy(call);
              it.orderBy(aggregate(call), true);
            })
        .voidMethod(
            "setLimit",
            (it, call) ->
                it.endGroup =
                    call.integer(0) > 0 ? RecordStubs.rowNumber(call, 0) : Integer.MAX_VALUE)
        .voidMethod(
            "setAggregateWindow",
            (it, call) -> {
              it.firstGroup = RecordStubs.rowNumber(call, 0);
              it.endGroup = RecordStubs.rowNumber(call, 1);
            })
        .voidMethod("setAggregateWorkflow", (it, call) -> it.runsRules = call.bool(0))
        .method("hasNext", (it, call) -> it.hasNext())
        .method("getRowCount", (it, call) -> it.groups.size())
        .method("getAggregate", AggregateStubs::getAggregate)
        .method(
            "getTotal",
            (it, call) -> {
              List<Row> rows = it.groups.stream().flatMap(group -> group.rows().stream()).toList();
              return Double.valueOf(
                  requireNonNullElse(aggregate(call).over(rows, it.table, call), "0"));
            })
        .method("getValue", AggregateStubs::getValue)
        .method("getElement", (it, call) -> it.element(call.string(0)))
        .method("getDisplayValue", AggregateStubs::getDisplayValue)
        .method("getAggregateEncodedQuery", AggregateStubs::groupQuery)
        .method("getQuery", AggregateStubs::groupQuery);
    for (String prefix : List.of("", "_")) {
      type.voidMethod(prefix + "query", GlideAggregate::query)
          .method(prefix + "next", (it, call) -> it.next());
    }
  }

  private static Aggregate aggregate(Call call) {
    return Aggregate.of(call.string(0), call.string(1, ""), call);
  }

  private static void addHaving(GlideAggregate it, Call call) {
    boolean hasField = call.size() > 3;
    int at = hasField ? 2 : 1;
    it.having(
        hasField ? aggregate(call) : Aggregate.of(call.string(0), null, call),
        call.string(at),
        call.string(at + 1),
        call);
  }

  private static void addTrend(GlideAggregate it, Call call) {
    String pattern =
        switch (call.string(1).toLowerCase(Locale.ROOT)) {
          case "year" -> "uuuu/uuuu";
          case "quarter" -> "Q/uuuu";
          case "month" -> "M/uuuu";
          case "date" -> "uuuu-MM-dd/uuuu";
          default ->
              throw call.notModelled(
                  "A trend by " + call.string(1), "Year, quarter, month and date are.");
        };
    Assumption.TREND.usedBy(call);
    Database db = it.platform.db();
    FieldPath path = Aggregate.path(db, it.table, call.string(0), call);
    DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.ROOT);
    ZoneId zone = path.column().type() == FieldType.DATE ? ZoneOffset.UTC : call.now().getZone();
    it.query.orderBy(call.string(0), false);
    it.trend =
        row -> {
          LocalDateTime time = Dates.parse(requireNonNullElse(path.read(db, row), ""));
          return time == null
              ? null
              : format.format(time.atZone(ZoneOffset.UTC).withZoneSameInstant(zone));
        };
  }

  private static @Nullable String getAggregate(GlideAggregate it, Call call) {
    Aggregate asked = aggregate(call);
    Group group = it.group();
    if (group == null || !it.aggregates.contains(asked)) {
      it.platform.observe(
          "aggregate has no value",
          it.table.name(),
          call.string(0)
              + " "
              + call.string(1, "")
              + (group == null ? " was read before next()" : " was never added"));
      return null;
    }
    return asked.over(group.rows(), it.table, call);
  }

  private static @Nullable String getValue(GlideAggregate it, Call call) {
    Group group = it.group();
    String field = call.string(0);
    if (group != null && group.values().containsKey(field) && it.table.column(field) == null) {
      return group.values().get(field);
    }
    GlideElement element = it.element(field);
    return element == null ? null : requireNonNullElse(element.scriptValue(), "");
  }

  private static @Nullable String getDisplayValue(GlideAggregate it, Call call) {
    Group group = it.group();
    String field = call.string(0);
    boolean isWalked = group != null && field.contains(".") && group.values().containsKey(field);
    return (isWalked ? GlideRecord.at(it.platform, requireNonNull(group).rows().get(0)) : it)
        .displayValue(field);
  }

  private static String groupQuery(GlideAggregate it, Call call) {
    Query query = it.query.copy();
    Group group = it.group();
    if (group != null) {
      group.values().forEach((field, value) -> query.add(field, Operator.EQUALS, value));
    }
    return query.encoded();
  }
}
