package dev.prebug.stubs.store.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One term of a query as it was written, before any name in it is resolved. */
sealed interface Condition {
  String encoded();

  /** Compares a field. {@code items} is set when IN got an array, whose items may hold commas. */
  record Term(String field, Operator operator, String value, @Nullable List<String> items)
      implements Condition {
    @Override
    public String encoded() {
      return field + operator.encoded() + value.replace("^", "^^");
    }
  }

  /** Counts the related rows that meet a query: a join wants at least one, RLQUERY any number. */
  record Related(
      String table,
      String localField,
      @Nullable String foreignField,
      Operator countOperator,
      int count,
      Query inner)
      implements Condition {
    @Override
    public String encoded() {
      String conditions = inner.encoded().isEmpty() ? "" : "^" + inner.encoded();
      String foreign = foreignField == null ? "" : foreignField;
      return countOperator == Operator.GREATER_OR_EQUAL && count == 1
          ? "SUBQUERY" + localField + "," + foreign + "," + table + conditions + "^ENDSUBQUERY"
          : "RLQUERY%s.%s,%s%s%s^ENDRLQUERY"
              .formatted(table, foreign, countOperator.encoded(), count, conditions);
    }
  }

  /** Text that is no condition, which the platform ignores. */
  record Malformed(String encoded) implements Condition {}

  /** Something that the platform may well understand, but that we do not. */
  record Unsupported(String encoded, String what) implements Condition {}
}
