package dev.prebug.stubs.store.internal;

import dev.prebug.stubs.store.FieldType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves the names in a query against the schema, and drops what the platform would drop. */
final class Binder {
  private final Database db;
  private final Comparisons comparisons;
  private boolean invalid;

  /** {@code previous} is null in a database query, where nothing has changed. */
  Binder(Database db, boolean caseSensitive, @Nullable Row previous) {
    this.db = db;
    this.comparisons = new Comparisons(db, caseSensitive, previous);
  }

  Selection bind(Query query) {
    Table table = db.table(query.table);
    Match match = conditions(table, query);
    if (invalid && db.host.invalidQueryReturnsNoRows()) {
      match = new Match.Any(List.of());
    }
    var sorting = new ArrayList<Sorting.Key>(query.orders.size());
    for (Query.Order order : query.orders) {
      FieldPath path = db.path(table, order.field());
      if (path == null) {
        db.host.droppedTerm(table.name(), "ORDERBY" + order.field(), noField(table, order.field()));
      } else {
        sorting.add(new Sorting.Key(path, order.descending()));
      }
    }
    return new Selection(db, table, query, match, sorting);
  }

  private Match conditions(Table table, Query query) {
    if (query.parts.size() == 1 && query.parts.get(0).size() == 1) {
      Match only = clause(table, query.parts.get(0).get(0));
      return only != null ? only : new Match.All(List.of());
    }
    var parts = new ArrayList<Match>(1);
    for (List<List<Condition>> part : query.parts) {
      var clauses = new ArrayList<Match>(part.size());
      for (List<Condition> alternatives : part) {
        Match clause = clause(table, alternatives);
        if (clause != null) {
          clauses.add(clause);
        }
      }
      // A ^NQ at the very end starts nothing.
      if (!part.isEmpty() || parts.isEmpty()) {
        parts.add(clauses.size() == 1 ? clauses.get(0) : new Match.All(clauses));
      }
    }
    return parts.size() == 1 ? parts.get(0) : new Match.Any(parts);
  }

  private @Nullable Match clause(Table table, List<Condition> alternatives) {
    if (alternatives.size() == 1) {
      return condition(table, alternatives.get(0));
    }
    var bound = new ArrayList<Match>();
    for (Condition alternative : alternatives) {
      Match match = condition(table, alternative);
      if (match != null) {
        bound.add(match);
      }
    }
    return bound.isEmpty() ? null : new Match.Any(bound);
  }

  private @Nullable Match condition(Table table, Condition condition) {
    if (condition instanceof Condition.Term term) {
      return term(table, term);
    }
    if (condition instanceof Condition.Related related) {
      return related(table, related);
    }
    if (condition instanceof Condition.Unsupported unsupported) {
      throw Comparisons.unsupported(db, unsupported.what(), unsupported);
    }
    return drop(table, condition, "it has no operator");
  }

  private @Nullable Match term(Table table, Condition.Term term) {
    if (PseudoFields.covers(term.field())) {
      return PseudoFields.bind(db, term);
    }

    FieldPath path = db.path(table, term.field());
    if (path == null) {
      return drop(table, term, noField(table, term.field()));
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

  private @Nullable Match related(Table table, Condition.Related related) {
    Table other = db.table(related.table());
    String foreignField =
        related.foreignField() != null ? related.foreignField() : firstReference(other, table);
    FieldPath local = db.path(table, related.localField());
    FieldPath foreign = db.path(other, foreignField);
    if (local == null || foreign == null) {
      String reason =
          local == null ? noField(table, related.localField()) : noField(other, foreignField);
      return drop(table, related, reason);
    }
    return new RelatedRows(db, related, local, other, foreign, conditions(other, related.inner()));
  }

  /** A reference to the table itself comes before one to a table that it extends. */
  private String firstReference(Table from, Table to) {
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

  private @Nullable Match drop(Table table, Condition condition, String reason) {
    invalid = true;
    db.host.droppedTerm(table.name(), condition.encoded(), reason);
    return null;
  }

  private static String noField(Table table, String field) {
    return table + " has no field " + field;
  }
}
