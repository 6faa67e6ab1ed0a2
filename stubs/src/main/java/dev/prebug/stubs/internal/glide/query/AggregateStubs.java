package dev.prebug.stubs.internal.glide.query;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.query.Database;
import dev.prebug.stubs.internal.db.query.Query;
import dev.prebug.stubs.internal.db.query.QueryOperator;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.query.GlideAggregate.Group;
import dev.prebug.stubs.internal.glide.record.GlideElement;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.internal.glide.record.QueryStubs;
import dev.prebug.stubs.internal.glide.record.RecordStubs;
import dev.prebug.stubs.internal.glide.record.TableAccess;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.StubType;
import dev.prebug.stubs.script.Stubs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** GlideAggregate. */
public final class AggregateStubs implements StubProvider {
  @Override
  public void register(Stubs stubs) {
    StubType<GlideAggregate> type =
        stubs
            .type("GlideAggregate", GlideAggregate.class)
            .constructor(
                call ->
                    new GlideAggregate(
                        Platform.of(call), call.context(Database.class).table(call.string(0))))
            .fields(new RecordStubs.Fields<>());
    QueryStubs.addTo(type);
    type.voidMethod("addAggregate", (it, call) -> it.aggregates.add(aggregate(call)))
        .voidMethod("groupBy", AggregateStubs::groupBy)
        .voidMethod("setGroup", (it, call) -> it.groupsByAggregates = call.bool(0))
        .voidMethod("addHaving", AggregateStubs::addHaving)
        .voidMethod("addTrend", (it, call) -> it.trend = AggregateTrend.byInterval(it, call))
        .voidMethod(
            "addBizCalendarTrend", (it, call) -> it.trend = AggregateTrend.byCalendar(it, call))
        .voidMethod("setIntervalYearIncluded", (it, call) -> it.includesYear = call.bool(0))
        .voidMethod("orderBy", (it, call) -> it.orderBy(call.string(0), false))
        .voidMethod("orderByDesc", (it, call) -> it.orderBy(call.string(0), true))
        .voidMethod("orderByAggregate", (it, call) -> it.orderBy(aggregate(call), true))
        .voidMethod(
            "setLimit",
            (it, call) ->
                it.endGroup =
                    call.integer(0) > 0 ? RecordStubs.rowNumber(call, 0) : Integer.MAX_VALUE)
        .voidMethod(
            "setAggregateWindow",
            (it, call) ->
                it.query.window(RecordStubs.rowNumber(call, 0), RecordStubs.rowNumber(call, 1)))
        .voidMethod("setAggregateWorkflow", (it, call) -> it.runsRules = call.bool(0))
        .method("hasNext", (it, call) -> it.hasNext())
        .method("getRowCount", (it, call) -> it.groups.size())
        .method("getAggregate", AggregateStubs::getAggregate)
        .method(
            "getTotal",
            (it, call) -> {
              List<StoredRow> rows =
                  it.groups.stream().flatMap(group -> group.rows().stream()).toList();
              return Double.valueOf(
                  requireNonNullElse(aggregate(call).over(rows, it.table, call), "0"));
            })
        .method("getValue", AggregateStubs::getValue)
        .method("getElement", (it, call) -> it.element(call.string(0), call))
        .method("getDisplayValue", AggregateStubs::getDisplayValue)
        .method("getAggregateEncodedQuery", AggregateStubs::groupQuery)
        .method("getQuery", AggregateStubs::groupQuery);
    for (String prefix : List.of("", "_")) {
      type.voidMethod(
              prefix + "query",
              (it, call) -> {
                TableAccess.requireRead(it, call);
                it.query(call);
              })
          .method(prefix + "next", (it, call) -> it.next());
    }
  }

  private static AggregateFunction aggregate(Call call) {
    return AggregateFunction.of(call.string(0), call.string(1, ""), call);
  }

  private static void addHaving(GlideAggregate it, Call call) {
    boolean hasField = call.size() > 3;
    int at = hasField ? 2 : 1;
    it.having(
        hasField ? aggregate(call) : AggregateFunction.of(call.string(0), null, call),
        call.string(at),
        call.string(at + 1),
        call);
  }

  private static void groupBy(GlideAggregate it, Call call) {
    String fields = call.string(0);
    it.grouping.addAll(
        fields.startsWith(Column.FUNCTION)
            ? List.of(fields)
            : List.of(fields.split("\\s*,\\s*", -1)));
  }

  private static @Nullable String getAggregate(GlideAggregate it, Call call) {
    AggregateFunction asked = aggregate(call);
    Group group = it.group();
    if (group == null || !it.aggregates.contains(asked)) {
      it.platform.observe(
          ObservationKind.AGGREGATE_HAS_NO_VALUE,
          it.table.name(),
          call.string(0)
              + " "
              + call.string(1, "")
              + (group == null ? " was read before next()" : " was never added"));
      return null;
    }
    return asked.over(group.rowsFor(asked), it.table, call);
  }

  private static @Nullable String getValue(GlideAggregate it, Call call) {
    Group group = it.group();
    String field = call.string(0);
    if (group != null && group.period() != null && group.period().labels().containsKey(field)) {
      return group.period().labels().get(field);
    }
    if (group != null && group.values().containsKey(field) && it.table.column(field) == null) {
      return group.values().get(field);
    }
    GlideElement element = it.element(field);
    String value = element == null ? null : element.scriptValue();
    return value == null && group != null && group.values().containsKey(field) ? "" : value;
  }

  private static @Nullable String getDisplayValue(GlideAggregate it, Call call) {
    Group group = it.group();
    String field = call.string(0);
    boolean isWalked =
        group != null
            && (field.contains(".") || Column.isExpression(field))
            && group.values().containsKey(field);
    return (isWalked ? GlideRecord.at(it.platform, requireNonNull(group).rows().get(0)) : it)
        .displayValue(field);
  }

  private static String groupQuery(GlideAggregate it, Call call) {
    if (it.trend != null) {
      throw call.notModelled("The query of a trend's period", "Build it from the period's label.");
    }
    Query query = it.query.copy();
    Group group = it.group();
    if (group != null) {
      group.values().forEach((field, value) -> query.add(field, QueryOperator.EQUALS, value));
    }
    return query.encoded();
  }
}
