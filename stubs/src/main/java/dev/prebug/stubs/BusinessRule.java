package dev.prebug.stubs;

import static java.util.Objects.requireNonNull;

import dev.prebug.stubs.internal.glide.automation.JobScheduler;
import dev.prebug.stubs.internal.glide.automation.RuleDefinition;
import dev.prebug.stubs.internal.glide.automation.RuleRunner;
import dev.prebug.stubs.internal.glide.automation.RunnableScripts;
import dev.prebug.stubs.internal.glide.platform.Platform;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A business rule for a script that came as a plain file, with no record to say when it runs.
 *
 * <pre>{@code
 * sn.addRule(BusinessRule.before("sys_user", "NormaliseEmail").on(INSERT, UPDATE).order(50));
 * }</pre>
 */
public final class BusinessRule {
  /** What a rule can run on. */
  public enum Operation {
    INSERT,
    UPDATE,
    DELETE,
    QUERY
  }

  private final RuleDefinition.When when;
  private final String table;
  private final String script;
  private final Set<Operation> operations;
  private final int order;
  private final String filter;

  private BusinessRule(
      RuleDefinition.When when,
      String table,
      String script,
      Set<Operation> operations,
      int order,
      String filter) {
    this.when = when;
    this.table = requireNonNull(table, "table");
    this.script = requireNonNull(script, "script");
    this.operations = operations;
    this.order = order;
    this.filter = requireNonNull(filter, "filter");
  }

  private static BusinessRule of(RuleDefinition.When when, String table, String script) {
    return new BusinessRule(
        when, table, script, Set.of(Operation.INSERT, Operation.UPDATE), 100, "");
  }

  /** Returns a rule that runs the script of this name before each insert and update. */
  public static BusinessRule before(String table, String script) {
    return of(RuleDefinition.When.BEFORE, table, script);
  }

  /** Returns a rule that runs the script of this name after each insert and update. */
  public static BusinessRule after(String table, String script) {
    return of(RuleDefinition.When.AFTER, table, script);
  }

  /** As {@link #after}, but the script runs when the clock next moves. */
  public static BusinessRule async(String table, String script) {
    return of(RuleDefinition.When.ASYNC, table, script);
  }

  /** Returns this rule for other operations. Only a before rule can run on a query. */
  public BusinessRule on(Operation first, Operation... more) {
    Set<Operation> chosen = EnumSet.of(first, more);
    if (when != RuleDefinition.When.BEFORE && chosen.contains(Operation.QUERY)) {
      throw new IllegalArgumentException("Only a before rule can run on a query");
    }
    return new BusinessRule(when, table, script, chosen, order, filter);
  }

  /** Returns this rule with another order than 100. Lower orders run first. */
  public BusinessRule order(int position) {
    return new BusinessRule(when, table, script, operations, position, filter);
  }

  /**
   * Returns this rule for the records that match an encoded query, such as {@code
   * activeCHANGESTOfalse}.
   */
  public BusinessRule when(String encodedQuery) {
    return new BusinessRule(when, table, script, operations, order, encodedQuery);
  }

  void addTo(Platform platform) {
    JobScheduler.Job body =
        platform.service(RunnableScripts.class).named(script, platform.export());
    Set<String> names =
        operations.stream()
            .map(it -> it.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    String known = platform.db().table(table).name();
    platform
        .service(RuleRunner.class)
        .add(
            new RuleDefinition(
                script,
                body.scope(),
                known,
                when,
                order,
                100,
                names,
                filter,
                "",
                null,
                "",
                "",
                false,
                body.script()));
  }
}
