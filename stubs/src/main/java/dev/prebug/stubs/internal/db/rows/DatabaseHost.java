package dev.prebug.stubs.internal.db.rows;

import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.DatabaseAssumptions;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the tables need from the instance around them, and what they report to it. */
public interface DatabaseHost {
  /** Starts a default or a query's value that is a script. */
  String SCRIPT_PREFIX = "javascript:";

  Instant now();

  /** Returns the session's time zone. */
  ZoneId zone();

  /** Rewrites a local date, time or both from the stored form into the user's. */
  default String show(String stored) {
    return stored;
  }

  /** Is told that syslog is about to be used, and may store the lines that it has kept back. */
  default void storeLog() {}

  String newSysId();

  /** Returns the user name that writes are stamped with. */
  String userName();

  /** Evaluates what follows {@code javascript:}. An array's elements are joined by commas. */
  @Nullable String evaluate(String script);

  /** As {@link #evaluate}, but keeps the elements of an array apart. */
  default List<String> evaluateAll(String script) {
    return Stream.ofNullable(evaluate(script)).toList();
  }

  /** Evaluates a default value's script, which sees the new row as {@code current}. */
  @Nullable String evaluateDefault(String script, StoredRow current);

  /** Returns the failure for something that is not modelled. The store throws it. */
  RuntimeException notModelled(String what, String hint);

  /** Is told that a table lacks a field, and fails if the real one has it. */
  default void lacksField(TableSchema table, String field) {}

  /** Is told of a table that a query dot-walks or joins into. */
  default void queryReaches(TableSchema table) {}

  /** Is told of a query term that the platform would ignore. */
  void droppedTerm(String table, String term, String reason);

  /** Is told of a value that did not fit its column. */
  void truncated(String table, String field, String value, String kept);

  /** Is told of a row that may hold a secret: a system property, or one with such a column. */
  default void storedConfidential(StoredRow row) {}

  /** Is told that a result rests on one of the {@link DatabaseAssumptions}. */
  void assume(String statement);

  /** Returns the property glide.invalid_query.returns_no_rows. */
  boolean invalidQueryReturnsNoRows();

  /** Returns the column for a function or a dynamic attribute's path, or null if there is none. */
  default @Nullable Column computed(TableSchema table, String expression) {
    throw notModelled("The expression " + expression, "This host has only plain fields.");
  }
}
