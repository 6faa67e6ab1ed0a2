package dev.prebug.stubs.store.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A handle for adding to a condition of a query, as GlideQueryCondition is. */
public final class Clause {
  private final Query query;

  /** The alternatives that {@link #or} adds to; null for a join, where it means the latest. */
  private final @Nullable List<Condition> alternatives;

  Clause(Query query, @Nullable List<Condition> alternatives) {
    this.query = query;
    this.alternatives = alternatives;
  }

  public Clause or(String field, Operator operator, @Nullable String value) {
    return or(Query.term(field, operator, value));
  }

  public Clause or(String field, String operator, @Nullable String value) {
    return or(Query.term(field, operator, value));
  }

  public Clause or(String field, Operator operator, List<String> values) {
    return or(Query.term(field, operator, values));
  }

  private Clause or(Condition condition) {
    if (alternatives == null) {
      query.orWithLatest(condition);
    } else {
      alternatives.add(condition);
    }
    return this;
  }

  public Clause and(String field, Operator operator, @Nullable String value) {
    return query.add(field, operator, value);
  }

  public Clause and(String field, String operator, @Nullable String value) {
    return query.add(field, operator, value);
  }

  public Clause and(String field, Operator operator, List<String> values) {
    return query.add(field, operator, values);
  }

  /** Adds an encoded query to the query that this clause is in: for a join, the subquery. */
  public Clause andEncoded(String encoded) {
    query.addEncoded(encoded);
    return this;
  }
}
