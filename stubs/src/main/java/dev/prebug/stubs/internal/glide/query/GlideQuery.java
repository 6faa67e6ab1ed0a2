package dev.prebug.stubs.internal.glide.query;

import static java.util.Objects.requireNonNull;

import dev.prebug.stubs.internal.db.query.Database;
import dev.prebug.stubs.internal.db.query.FieldPath;
import dev.prebug.stubs.internal.db.query.QueryOperator;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.JavaList;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.internal.glide.record.TableAccess;
import dev.prebug.stubs.internal.js.Sandbox;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.store.FieldType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The state of a GlideQuery: the steps so far. Each step makes a new query. */
record GlideQuery(@Nullable String table, List<Step> steps) {
  /** One call in the chain. */
  sealed interface Step {}

  /** A condition, or a nested query's conditions, joined to the earlier ones by AND or OR. */
  record Where(boolean isOr, @Nullable WhereTerm term, @Nullable GlideQuery nested)
      implements Step {}

  record WhereTerm(String field, String operator, @Nullable Object value) {}

  /** Something that is done to the record before it is used. */
  record RecordOption(BiConsumer<GlideRecord, Call> apply) implements Step {}

  /** Something that makes this a query for groups. */
  record Grouping(BiConsumer<GlideAggregate, Call> apply) implements Step {}

  GlideQuery plus(Step step) {
    return new GlideQuery(table, Stream.concat(steps.stream(), Stream.of(step)).toList());
  }

  GlideQuery where(String field, @Nullable Object value) {
    return plus(new Where(false, new WhereTerm(field, "=", value), null));
  }

  boolean isGrouped() {
    return steps.stream().anyMatch(Grouping.class::isInstance);
  }

  /** Returns a record that is ready to be queried. */
  GlideRecord open(boolean grouped, Call call) {
    if (table == null) {
      throw call.error("This GlideQuery has no table");
    }
    Platform platform = Platform.of(call);
    TableSchema opened = platform.db().table(table);
    GlideRecord record =
        grouped ? new GlideAggregate(platform, opened) : new GlideRecord(platform, opened);
    TableAccess.requireOfGlobal("read", record, call);
    boolean isFirst = true;
    for (List<WhereTerm> all : alternatives(call)) {
      if (!isFirst) {
        record.query.addEncoded("^NQ");
      }
      isFirst = false;
      all.forEach(term -> add(record, term, call));
    }
    for (Step step : steps) {
      if (step instanceof RecordOption setting) {
        setting.apply.accept(record, call);
      } else if (step instanceof Grouping grouping && record instanceof GlideAggregate aggregate) {
        grouping.apply.accept(aggregate, call);
      }
    }
    if (record instanceof GlideAggregate aggregate) {
      aggregate.groupsByAggregates = false;
    }
    return record;
  }

  /**
   * Returns the conditions as alternatives, each of which is a list of terms that must all hold.
   */
  private List<List<WhereTerm>> alternatives(Call call) {
    List<Where> wheres =
        steps.stream().filter(Where.class::isInstance).map(Where.class::cast).toList();
    if (wheres.stream().skip(1).map(Where::isOr).distinct().count() > 1) {
      throw call.error(
          "Ambiguous query: cannot contain multiple where expressions with an orWhere expression");
    }
    List<List<WhereTerm>> result = List.of(List.of());
    for (int i = 0; i < wheres.size(); i++) {
      Where where = wheres.get(i);
      List<List<WhereTerm>> own =
          where.nested != null
              ? where.nested.alternatives(call)
              : List.of(List.of(requireNonNull(where.term)));
      List<List<WhereTerm>> next = new ArrayList<>();
      if (where.isOr && i > 0) {
        next.addAll(result);
        next.addAll(own);
      } else {
        result.forEach(
            left ->
                own.forEach(
                    right -> next.add(Stream.concat(left.stream(), right.stream()).toList())));
      }
      call.context(Sandbox.class).spend(next.size() * 20L);
      result = next;
    }
    return result;
  }

  private static void add(GlideRecord record, WhereTerm term, Call call) {
    Column column = path(record.table, term.field, call).column();
    QueryOperator operator = QueryOperator.named(term.operator);
    if (operator == null) {
      throw call.error("Operator '" + term.operator + "' is not supported by GlideQuery");
    }
    boolean isExact = List.of("=", "!=", "IN", "NOT IN").contains(term.operator);
    if (term.value instanceof List<?> values) {
      record.query.add(
          term.field,
          operator,
          values.stream().map(value -> checked(record, column, value, isExact, call)).toList());
    } else {
      record.query.add(term.field, operator, checked(record, column, term.value, isExact, call));
    }
  }

  static FieldPath path(TableSchema table, String field, Call call) {
    FieldPath path = call.context(Database.class).path(table, field);
    if (path == null) {
      throw call.error("Unknown field '" + field + "' in table '" + table.name() + "'");
    }
    return path;
  }

  /** Returns a value as text, after the checks of type and choice that GlideRecord lacks. */
  static String checked(
      GlideRecord record, Column column, @Nullable Object value, boolean isExact, Call call) {
    if (value == null) {
      return "";
    }
    boolean fits =
        column.type() == FieldType.BOOLEAN
            ? value instanceof Boolean
            : column.type().isNumeric()
                ? value instanceof Number
                : !(value instanceof Boolean || value instanceof Number || value instanceof Map);
    // No sys_id is empty (KB1700885, KB0864448).
    if (!fits
        || ("".equals(value)
            && (column.type() == FieldType.REFERENCE || column.name().equals("sys_id")))) {
      throw call.error(
          "Unable to match value %s with field '%s' in table '%s'. Expecting type '%s'"
              .formatted(
                  JavaList.text(value),
                  column.name(),
                  record.table.name(),
                  column.type().internalName()));
    }
    String text = JavaList.text(value);
    if (isExact
        && !text.isEmpty()
        && !column.choices().isEmpty()
        && !column.choices().containsKey(text)) {
      throw call.error(
          "Invalid choice '%s' for field '%s' (table '%s'). Allowed values: %s"
              .formatted(text, column.name(), record.table.name(), column.choices().keySet()));
    }
    return text;
  }

  /** Returns a stored value as the JavaScript type that GlideQuery gives it. */
  static @Nullable Object typed(Column column, @Nullable String value) {
    if (value != null && column.type() == FieldType.BOOLEAN) {
      return value.equals("true");
    }
    return value != null && column.type().isNumeric() ? Double.valueOf(value) : value;
  }
}
