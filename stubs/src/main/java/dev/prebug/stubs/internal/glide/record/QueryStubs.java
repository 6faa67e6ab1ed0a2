package dev.prebug.stubs.internal.glide.record;

import dev.prebug.stubs.internal.db.query.Query;
import dev.prebug.stubs.internal.db.query.QueryClause;
import dev.prebug.stubs.internal.db.query.QueryOperator;
import dev.prebug.stubs.internal.glide.platform.JavaList;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.js.ScriptValues;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.StubType;
import dev.prebug.stubs.script.Stubs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods that build a query, which GlideRecord and GlideAggregate share, and GlideFilter. */
public final class QueryStubs implements StubProvider {
  private record Condition(QueryClause clause) {}

  private static final class Filter {
    final String query;
    boolean isCaseSensitive = true;

    Filter(String query) {
      this.query = query;
    }
  }

  /** A field, an operator and a value or list, read from the arguments of addQuery and its kin. */
  private record Term(
      String field, QueryOperator operator, @Nullable String value, @Nullable List<String> list) {
    static Term of(Call call) {
      boolean hasOperator = call.size() > 2;
      int at = hasOperator ? 2 : 1;
      QueryOperator operator =
          hasOperator ? QueryOperator.named(call.string(1)) : QueryOperator.EQUALS;
      // The platform misreads an operator with a space before or after it (KB0692550).
      if (operator == null || (hasOperator && !call.string(1).equals(call.string(1).strip()))) {
        throw call.notModelled(
            "The query operator '" + call.string(1) + "'",
            "The platform documents no such operator.");
      }
      if (ScriptValues.isArray(call.raw(at)) || call.state(at, JavaList.class) != null) {
        return new Term(call.string(0), operator, null, JavaList.texts(call, at));
      }
      String value = call.isMissing(at) ? null : GlideElement.text(call, at, Platform.of(call));
      return new Term(call.string(0), operator, value, null);
    }

    QueryClause addTo(Query query) {
      return list == null ? query.add(field, operator, value) : query.add(field, operator, list);
    }

    QueryClause or(QueryClause clause) {
      return list == null ? clause.or(field, operator, value) : clause.or(field, operator, list);
    }

    QueryClause and(QueryClause clause) {
      return list == null ? clause.and(field, operator, value) : clause.and(field, operator, list);
    }
  }

  @Override
  public void register(Stubs stubs) {
    StubType<Condition> condition = stubs.type("GlideQueryCondition", Condition.class);
    for (String kind : List.of("", "System", "User")) {
      condition
          .method("add" + kind + "Condition", (it, call) -> extend(it, call, false))
          .method("add" + kind + "OrCondition", (it, call) -> extend(it, call, true));
    }
    stubs
        .type("GlideFilter", Filter.class)
        .constructor(call -> new Filter(call.string(0)))
        .voidMethod("setCaseSensitive", (filter, call) -> filter.isCaseSensitive = call.bool(0))
        .voidMethod(
            "setEnforceSecurity", (filter, call) -> call.assume(PlatformAssumptions.NO_ACLS))
        .method("match", (filter, call) -> matches(filter, call, 1))
        .staticMethod("checkRecord", call -> matches(new Filter(call.string(1, "")), call, 2));
  }

  public static <T extends GlideRecord> void addTo(StubType<T> type) {
    for (String kind : List.of("", "System", "User")) {
      type.method("add" + kind + "Query", QueryStubs::addQuery)
          .voidMethod(
              "add" + kind + "EncodedQuery",
              (record, call) -> {
                record.hasOwnConditions = true;
                record.query.addEncoded(call.string(0, ""));
              });
    }
    type.method("addNullQuery", (record, call) -> add(record, call.string(0), "ISEMPTY", ""))
        .method("addNotNullQuery", (record, call) -> add(record, call.string(0), "ISNOTEMPTY", ""))
        .method("addActiveQuery", (record, call) -> add(record, "active", "=", "true"))
        .method("addInactiveQuery", (record, call) -> add(record, "active", "=", "false"))
        .method("addJoinQuery", QueryStubs::join)
        .method("getEncodedQuery", (record, call) -> record.query.encoded())
        .method("getTableName", (record, call) -> record.table.name())
        .voidMethod(
            "setQueryReferences", (record, call) -> record.query.byDisplayValue = call.bool(0))
        .voidMethod(
            "setWorkflow",
            (record, call) -> {
              if (!call.bool(0) && !TableAccess.isOwner(call.scope(), record.table)) {
                call.assume(PlatformAssumptions.FOREIGN_WORKFLOW);
              }
              record.runsRules = call.bool(0);
            });
    // These only tune the database, or switch engines that do not run here.
    type.voidMethod("setUseEngines", (record, call) -> record.runsEngines = call.bool(0));
    for (String hint :
        List.of("setCategory", "setNoCount", "addExtraField", "disableSysIdInOptimization")) {

      type.voidMethod(hint, (record, call) -> {});
    }
  }

  static Object addQuery(GlideRecord record, Call call) {
    record.hasOwnConditions = true;
    return new Condition(
        call.size() < 2
            ? record.query.addEncoded(call.string(0, ""))
            : Term.of(call).addTo(record.query));
  }

  private static Condition add(GlideRecord record, String field, String operator, String value) {
    record.hasOwnConditions = true;
    return new Condition(record.query.add(field, operator, value));
  }

  private static Condition join(GlideRecord record, Call call) {
    return new Condition(
        record.query.join(
            call.string(0),
            call.isMissing(1) ? null : call.string(1),
            call.isMissing(2) ? null : call.string(2)));
  }

  private static Condition extend(Condition condition, Call call, boolean isOr) {
    if (call.size() > 1) {
      Term term = Term.of(call);
      return new Condition(isOr ? term.or(condition.clause) : term.and(condition.clause));
    }
    if (isOr) {
      throw call.notModelled("addOrCondition with one argument", "Give a field and a value.");
    }
    return new Condition(condition.clause.andEncoded(call.string(0)));
  }

  private static boolean matches(Filter filter, Call call, int matchAll) {
    GlideRecord record = GlideRecord.argument(call, 0);
    // Without "match all", one true condition is enough.
    boolean needsAll = call.isMissing(matchAll) || call.bool(matchAll);
    var query = new Query(record.table);
    query.addEncoded(
        needsAll ? filter.query : filter.query.replaceAll("(?<!\\^)\\^(?!\\^|OR|NQ|EQ)", "^OR"));
    return record
        .platform
        .db()
        .matches(query, record.row(), record.saved(), filter.isCaseSensitive);
  }
}
