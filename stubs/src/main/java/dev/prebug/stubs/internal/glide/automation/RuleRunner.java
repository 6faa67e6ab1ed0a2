package dev.prebug.stubs.internal.glide.automation;

import static java.util.Objects.requireNonNullElse;

import dev.prebug.core.journal.Entry.Log.Level;
import dev.prebug.stubs.internal.db.query.Query;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.automation.RuleDefinition.When;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.record.FieldTemplates;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.internal.glide.record.RecordListener;
import dev.prebug.stubs.internal.glide.record.TableAccess;
import dev.prebug.stubs.internal.js.syntax.ScriptParser;
import dev.prebug.stubs.internal.js.syntax.ScriptSyntaxException;
import dev.prebug.stubs.script.ScriptException;
import dev.prebug.stubs.script.ScriptSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs the business rules of an instance, and the stock ones. */
public final class RuleRunner implements RecordListener {

  private static final String USER_QUERY = "user query";

  private static final int ENGINE_ORDER = 1000;
  private static final int MAX_DEPTH = 40;

  /** Old rules declare one of these functions and leave the call to the platform. */
  private static final Pattern ENTRY_POINT =
      Pattern.compile("^function (onBefore|onAfter|onAsync)\\s*\\(", Pattern.MULTILINE);

  private final Platform platform;
  private final List<RuleDefinition> all = new ArrayList<>();
  private final Map<String, List<RuleDefinition>> byTable = new HashMap<>();
  private final List<WriteEngine> engines = new ArrayList<>();
  private final Set<List<Object>> running = new HashSet<>();
  private final Map<ScriptSource, ScriptSource> asFunctions = new HashMap<>();

  private final List<StockRule> stock = new ArrayList<>(StockRule.ALL);
  private boolean hidesInactiveUsers = true;

  public RuleRunner(Platform platform) {
    this.platform = platform;
  }

  /** Adds a rule. One that is named like a stock rule takes its place. */
  public void add(RuleDefinition rule) {
    removeStock(rule.name(), rule.table());
    all.add(rule);
    byTable.clear();
  }

  public void addEngine(WriteEngine engine) {
    engines.add(engine);
  }

  /** Switches off every rule of a name, and tells whether there was one. */
  public boolean remove(String name) {
    byTable.clear();
    boolean wasStock = removeStock(name, null);
    return all.removeIf(rule -> rule.name().equals(name)) || wasStock;
  }

  /** Tells whether a stock rule of this name runs on a table. */
  public boolean runsStock(String name, TableSchema table) {
    return stock.stream().anyMatch(rule -> rule.name().equals(name) && table.isA(rule.table()));
  }

  /** Switches off the stock rule of a name, if it is on this table or none is given. */
  public boolean removeStock(String name, @Nullable String table) {
    boolean isUserQuery = name.equals(USER_QUERY) && (table == null || table.equals("sys_user"));
    hidesInactiveUsers &= !isUserQuery;
    Predicate<StockRule> isMeant =
        rule -> rule.name().equals(name) && (table == null || table.equals(rule.table()));
    stock.removeIf(isMeant);
    return isUserQuery || StockRule.ALL.stream().anyMatch(isMeant);
  }

  private List<RuleDefinition> rulesFor(TableSchema table) {
    return all.isEmpty()
        ? List.of()
        : byTable.computeIfAbsent(
            table.name(),
            name ->
                all.stream()
                    .filter(rule -> table.isA(rule.table()) || rule.table().equals("global"))
                    .sorted(Comparator.comparingInt(RuleDefinition::order))
                    .toList());
  }

  /** Returns a record's query with the terms that query rules add. */
  @Override
  public Query beforeQuery(GlideRecord record) {
    for (int i = 0; i < engines.size(); i++) {
      engines.get(i).querying(record.table);
    }
    boolean hides =
        hidesInactiveUsers
            && platform.session().isInteractive
            && !platform.session().user.isAdmin()
            && record.table.isA("sys_user");
    List<RuleDefinition> rules = rulesFor(record.table);
    if (!hides && rules.isEmpty()) {
      return record.query;
    }
    var current = new GlideRecord(platform, record.table);
    current.query = record.query.copy();
    if (hides) {
      current.query.add("active", "=", "true");
    }
    for (RuleDefinition rule : rules) {
      if (rule.when() == When.BEFORE && rule.operations().contains("query")) {
        runUnlessRunning(rule, "query", () -> runIfDue(rule, current, null));
      }
    }
    return current.query;
  }

  @Override
  public void filledIn(GlideRecord record) {
    stock.stream()
        .filter(rule -> rule.order() == StockRule.ENGINES && record.table.isA(rule.table()))
        .forEach(rule -> rule.action().accept(record));
  }

  @Override
  public WriteSteps startWrite(GlideRecord current, String operation, @Nullable StoredRow stored) {
    List<RuleDefinition> rules = current.rulesAreOn() ? rulesFor(current.table) : List.of();
    if (!rules.isEmpty()) {
      rules = rules.stream().filter(rule -> rule.operations().contains(operation)).toList();
    }
    return new RulesOfWrite(rules, current, operation, stored);
  }

  /** The rules of one write. */
  private final class RulesOfWrite implements WriteSteps {
    private final List<RuleDefinition> rules;
    private final GlideRecord current;
    private final String operation;

    private final @Nullable StoredRow previous;
    private final List<WriteEngine> watching;

    RulesOfWrite(
        List<RuleDefinition> rules,
        GlideRecord current,
        String operation,
        @Nullable StoredRow stored) {
      this.rules = rules;
      this.current = current;
      this.operation = operation;
      watching =
          engines.isEmpty() || !current.rulesAreOn() || !current.runsEngines
              ? List.of()
              : engines.stream().filter(engine -> engine.watches(current.table)).toList();
      previous = stored == null || rules.isEmpty() ? stored : platform.session().firstSeen(stored);
    }

    @Override
    public void beforeWrite() {
      if (operation.equals("insert") && !rules.isEmpty()) {
        current.presetSystemFields();
      }

      run(When.BEFORE);
    }

    @Override
    public void afterWrite(StoredRow written) {
      run(When.AFTER);
      queueAsync(written);
    }

    private void run(When when) {
      int nextStock =
          when == When.BEFORE && current.rulesAreOn() && !operation.equals("delete")
              ? 0
              : stock.size();

      boolean areEnginesDue = !watching.isEmpty();
      for (RuleDefinition rule : rules) {
        // A rule's setWorkflow(false) also stops those that come after it (KB0695960).
        if (rule.when() != when || !current.rulesAreOn()) {
          continue;
        }

        nextStock = runStock(nextStock, rule.order());

        if (areEnginesDue && rule.order() >= ENGINE_ORDER) {
          areEnginesDue = false;
          runEngines(when);
        }
        if (!runUnlessRunning(
            rule, String.valueOf(current.sysId()), () -> runIfDue(rule, current, previous))) {
          platform.log(
              Level.WARN,
              "Recursive business rule call for '%s' on %s was skipped"
                  .formatted(rule.name(), current.table.name()));
        }
      }
      runStock(nextStock, Integer.MAX_VALUE);

      if (areEnginesDue) {
        runEngines(when);
      }
    }

    private void runEngines(When when) {
      for (WriteEngine engine :
          current.rulesAreOn() && current.runsEngines ? watching : List.<WriteEngine>of()) {
        if (when == When.AFTER) {
          engine.after(current, operation);
        } else if (!current.isAborted) {
          engine.before(current, operation);
        }
      }
    }

    /**
     * Runs the stock rules from an index on that come before an order, and returns the next index.
     */
    private int runStock(int from, int order) {
      int next = from;
      for (; next < stock.size() && stock.get(next).order() < order; next++) {
        if (current.rulesAreOn() && current.table.isA(stock.get(next).table())) {
          stock.get(next).action().accept(current);
        }
      }
      return next;
    }

    @Override
    public boolean needsAfterWrite() {
      return !watching.isEmpty()
          || (!rules.isEmpty() && rules.stream().anyMatch(rule -> rule.when() != When.BEFORE));
    }

    @Override
    public void unchanged() {
      if (!rules.isEmpty()) {
        platform.assume(PlatformAssumptions.UNCHANGED_UPDATE);
      }
    }

    /** Tests each async rule's conditions now, and runs its script later on the stored row. */
    private void queueAsync(StoredRow written) {
      for (RuleDefinition rule :
          rules.stream()
              .filter(it -> it.when() == When.ASYNC)
              .sorted(Comparator.comparingInt(RuleDefinition::priority))
              .toList()) {
        if (current.rulesAreOn() && isDue(rule, current, previous)) {
          platform.runLater(
              platform.now(),
              platform.session().user,
              () -> {
                StoredRow latest = platform.db().get(written.table(), written.sysId());
                GlideRecord record = GlideRecord.at(platform, requireNonNullElse(latest, written));
                record.operation = operation;
                if (!"true"
                        .equals(
                            platform
                                .service(SystemProperties.class)
                                .get("glide.businessrule.async_condition_check"))
                    || conditionHolds(rule, record, null)) {
                  act(rule, record, null);
                }
              });
        }
      }
    }
  }

  /** Runs a step unless this rule is running for the same subject already. */
  private boolean runUnlessRunning(RuleDefinition rule, String subject, Runnable step) {
    List<Object> key = List.of(rule, subject);
    if (running.size() >= MAX_DEPTH) {
      throw platform
          .sandbox()
          .failure(
              ScriptException.Kind.LIMIT,
              "Business rules have set each other off %s levels deep, last '%s'."
                  .formatted(MAX_DEPTH, rule.name()));
    }
    if (!running.add(key)) {
      return false;
    }
    try {
      step.run();
      return true;
    } finally {
      running.remove(key);
    }
  }

  private void runIfDue(RuleDefinition rule, GlideRecord current, @Nullable StoredRow previous) {
    if (isDue(rule, current, previous)) {
      act(rule, current, previous);
    }
  }

  private boolean isDue(RuleDefinition rule, GlideRecord current, @Nullable StoredRow previous) {
    if (!rule.roles().isEmpty() && !platform.session().user.hasRole(rule.roles())) {
      return false;
    }
    if (!rule.filter().isEmpty() && current.operation != null) {
      var filter = new Query(current.table);
      filter.addEncoded(rule.filter());
      if (!platform.db().matches(filter, current.row(), current.saved(), true)) {
        return false;
      }
    }
    return conditionHolds(rule, current, previous);
  }

  private boolean conditionHolds(
      RuleDefinition rule, GlideRecord current, @Nullable StoredRow previous) {
    return rule.condition() == null
        || platform.conditionHolds(rule.condition(), rule.scope(), variables(current, previous));
  }

  private void act(RuleDefinition rule, GlideRecord current, @Nullable StoredRow previous) {

    if (!rule.message().isEmpty()) {
      platform.addMessage(rule.aborts() ? "error" : "info", rule.message());
    }
    if (rule.aborts()) {
      TableAccess.abort(current, rule.scope());
      return;
    }
    FieldTemplates.apply(rule.template(), current);
    ScriptSource script = rule.script();
    if (script != null) {
      Map<String, @Nullable Object> variables = variables(current, previous);
      if (script.text().contains("g_scratchpad")) {
        variables.put("g_scratchpad", platform.session().scratchpad(platform.sandbox()));
      }
      runScript(script, rule.scope(), variables);
      Matcher entry =
          script.text().contains("function on") ? ENTRY_POINT.matcher(script.text()) : null;
      if (entry != null
          && entry.find()
          && script.text().indexOf(entry.group(1), entry.end()) < 0
          && script.text().indexOf(entry.group(1)) >= entry.start()) {
        var call = ScriptSource.of(rule.name(), entry.group(1) + "(current, previous)");
        platform.sandbox().run(call, rule.scope(), variables);
      }
    }
  }

  /** A rule may return at its top level, which only the body of a function can do here. */
  private void runScript(
      ScriptSource script, String scope, Map<String, @Nullable Object> variables) {
    try {
      platform.sandbox().run(asFunctions.getOrDefault(script, script), scope, variables);
    } catch (ScriptException e) {
      String function = "(function () {" + script.text() + "\n})();";
      if (e.kind() != ScriptException.Kind.SYNTAX
          || asFunctions.containsKey(script)
          || isValid(script.text())
          || !isValid(function)) {
        throw e;
      }
      asFunctions.put(
          script, new ScriptSource(script.name(), script.file(), script.firstLine(), function));
      runScript(script, scope, variables);
    }
  }

  private static boolean isValid(String text) {
    try {
      ScriptParser.check(text);
      return true;
    } catch (ScriptSyntaxException e) {
      return false;
    }
  }

  private Map<String, @Nullable Object> variables(
      GlideRecord current, @Nullable StoredRow previous) {
    Map<String, @Nullable Object> variables = new LinkedHashMap<>();
    variables.put("current", current);
    variables.put("previous", previous == null ? null : GlideRecord.at(platform, previous));
    return variables;
  }
}
