package dev.prebug.stubs.internal.db.query;

import static java.util.Objects.requireNonNull;

import dev.prebug.stubs.internal.db.rows.DatabaseHost;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.store.FieldType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves the names in a query against the schema, and drops what the platform would drop. */
final class QueryBinder {
  private final Database db;
  private final ValueComparisons comparisons;
  private boolean invalid;
  private boolean byDisplayValue;

  /** {@code previous} is null in a database query, where nothing has changed. */
  QueryBinder(Database db, boolean caseSensitive, @Nullable StoredRow previous) {
    this.db = db;
    this.comparisons = new ValueComparisons(db, caseSensitive, previous);
  }

  BoundQuery bind(Query query) {
    TableSchema table = db.table(query.table);
    byDisplayValue = query.byDisplayValue;
    RowMatcher match = conditions(table, query);
    if (invalid && db.host.invalidQueryReturnsNoRows()) {
      match = new RowMatcher.Any(List.of());
    }
    var sorting = new ArrayList<RowSorter.Key>(query.orders.size());
    for (Query.Order order : query.orders) {
      FieldPath path = db.path(table, order.field());
      if (path == null) {
        db.host.droppedTerm(table.name(), "ORDERBY" + order.field(), noField(table, order.field()));
      } else {
        sorting.add(new RowSorter.Key(path, order.descending()));
      }
    }
    return new BoundQuery(db, table, query, match, sorting);
  }

  private RowMatcher conditions(TableSchema table, Query query) {
    if (query.parts.size() == 1 && query.parts.get(0).size() == 1) {
      RowMatcher only = clause(table, query.parts.get(0).get(0));
      return only != null ? only : new RowMatcher.All(List.of());
    }
    var parts = new ArrayList<RowMatcher>(1);
    for (List<List<QueryCondition>> part : query.parts) {
      var clauses = new ArrayList<RowMatcher>(part.size());
      for (List<QueryCondition> alternatives : part) {
        RowMatcher clause = clause(table, alternatives);
        if (clause != null) {
          clauses.add(clause);
        }
      }
      // A ^NQ at the very end starts nothing.
      if (!part.isEmpty() || parts.isEmpty()) {
        parts.add(clauses.size() == 1 ? clauses.get(0) : new RowMatcher.All(clauses));
      }
    }
    return parts.size() == 1 ? parts.get(0) : new RowMatcher.Any(parts);
  }

  private @Nullable RowMatcher clause(TableSchema table, List<QueryCondition> alternatives) {
    if (alternatives.size() == 1) {
      return condition(table, alternatives.get(0));
    }
    var bound = new ArrayList<RowMatcher>();
    for (QueryCondition alternative : alternatives) {
      RowMatcher match = condition(table, alternative);
      if (match != null) {
        bound.add(match);
      }
    }
    return bound.isEmpty() ? null : new RowMatcher.Any(bound);
  }

  private @Nullable RowMatcher condition(TableSchema table, QueryCondition condition) {
    if (condition instanceof QueryCondition.Term term) {
      return term(table, term);
    }
    if (condition instanceof QueryCondition.Related related) {
      return related(table, related);
    }
    if (condition instanceof QueryCondition.Unsupported unsupported) {
      throw ValueComparisons.unsupported(db, unsupported.what(), unsupported);
    }
    return drop(table, condition, "it has no operator");
  }

  private @Nullable RowMatcher term(TableSchema table, QueryCondition.Term term) {
    if (PseudoFields.covers(term.field())) {
      return PseudoFields.bind(db, term);
    }

    FieldPath path = db.path(table, term.field());
    if (path == null) {
      return drop(table, term, noField(table, term.field()));
    }
    if (term.operator() == QueryOperator.EQUALS
        && term.value().startsWith(DatabaseHost.SCRIPT_PREFIX)
        && !path.column().type().isTemporal()) {
      // A scripted filter that gives an array matches each of its values (t_ScriptedFilters).
      List<String> values =
          db.host.evaluateAll(term.value().substring(DatabaseHost.SCRIPT_PREFIX.length()));
      String only = String.join(",", values);
      return term(
          table,
          values.size() > 1 || only.startsWith(DatabaseHost.SCRIPT_PREFIX)
              ? new QueryCondition.Term(term.field(), QueryOperator.IN, only, values)
              : new QueryCondition.Term(term.field(), QueryOperator.EQUALS, only, null));
    }
    String target = byDisplayValue ? path.column().reference() : null;
    if (target != null
        && term.operator() == QueryOperator.EQUALS
        && !term.value().matches("|[0-9a-f]{32}")) {
      path =
          requireNonNull(
              db.path(table, term.field() + "." + db.table(target).displayColumn().name()));
    }
    if (!FieldComparisons.covers(term.operator())) {
      return comparisons.bind(term, path);
    }
    String otherField = FieldComparisons.otherField(term);
    FieldPath other = db.path(table, otherField);
    return other == null
        ? drop(table, term, noField(table, otherField))
        : FieldComparisons.bind(db, term, path, other);
  }

  private @Nullable RowMatcher related(TableSchema table, QueryCondition.Related related) {
    TableSchema other = db.table(related.table());
    db.host.queryReaches(other);
    String foreignField =
        related.foreignField() != null ? related.foreignField() : firstReference(other, table);
    FieldPath local = db.path(table, related.localField());
    FieldPath foreign = db.path(other, foreignField);
    if (local == null || foreign == null) {
      String reason =
          local == null ? noField(table, related.localField()) : noField(other, foreignField);
      return drop(table, related, reason);
    }
    return new RelatedRowsMatcher(
        db, related, local, other, foreign, conditions(other, related.inner()));
  }

  /** A reference to the table itself comes before one to a table that it extends. */
  private String firstReference(TableSchema from, TableSchema to) {
    for (String target : to.lineage()) {
      for (Column column : from.columns()) {
        if (column.type() == FieldType.REFERENCE && target.equals(column.reference())) {
          return column.name();
        }
      }
    }
    throw db.host.notModelled(
        "A reference from " + from + " to " + to + " for the join",
        ".declare(table(\"%s\").reference(\"<field>\", \"%s\"))".formatted(from, to));
  }

  private @Nullable RowMatcher drop(TableSchema table, QueryCondition condition, String reason) {
    invalid = true;
    db.host.droppedTerm(table.name(), condition.encoded(), reason);
    return null;
  }

  private static String noField(TableSchema table, String field) {
    return table + " has no field " + field;
  }
}
