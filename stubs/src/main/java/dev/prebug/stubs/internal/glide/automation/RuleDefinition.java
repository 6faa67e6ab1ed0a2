package dev.prebug.stubs.internal.glide.automation;

import dev.prebug.stubs.script.ScriptSource;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A business rule.
 *
 * @param priority that of the job of an async rule, where the lowest runs first
 * @param operations any of insert, update, delete and query
 * @param filter an encoded query that the record must match, or empty
 * @param roles roles of which the user needs one, or empty
 * @param template the field values to set, or empty
 * @param message a message for the user, or empty
 */
public record RuleDefinition(
    String name,
    String scope,
    String table,
    When when,
    int order,
    int priority,
    Set<String> operations,
    String filter,
    String roles,
    @Nullable ScriptSource condition,
    String template,
    String message,
    boolean aborts,
    @Nullable ScriptSource script) {

  /** When a rule runs, relative to the write. */
  public enum When {
    BEFORE,
    AFTER,
    ASYNC
  }
}
