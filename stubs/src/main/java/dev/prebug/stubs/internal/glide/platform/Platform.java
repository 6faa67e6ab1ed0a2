package dev.prebug.stubs.internal.glide.platform;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.coverage.WatchedScripts;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.journal.Entry.Log.Level;
import dev.prebug.core.journal.Journal;
import dev.prebug.core.journal.Observation;
import dev.prebug.core.journal.Origin;
import dev.prebug.stubs.internal.db.query.BoundQuery;
import dev.prebug.stubs.internal.db.query.Database;
import dev.prebug.stubs.internal.db.rows.DatabaseHost;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.js.Sandbox;
import dev.prebug.stubs.internal.js.ScriptValues;
import dev.prebug.stubs.internal.js.TransactionGlobals;
import dev.prebug.stubs.load.Export;
import dev.prebug.stubs.load.internal.UnrunLogic.OnUse;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.ScriptException;
import dev.prebug.stubs.script.ScriptLocation;
import dev.prebug.stubs.script.ScriptSource;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The base of one instance: its clock, session and transactions, and the database and sandbox that
 * they use. Services are added on top of it, and it knows none of them by name.
 */
public final class Platform implements AutoCloseable {
  /** The name of the scripts that a test evaluates. */
  public static final String BACKGROUND_SCRIPT = "background script";

  /** What a log line or a sleep counts towards the statement limit. */
  private static final int LOG_COST = 50;

  private static final int QUERY_COST = 20;
  private static final int ROWS_PER_STATEMENT = 8;

  private final InstanceSettings settings;
  private final VirtualClock clock;
  private final Journal journal;
  private final Database db;
  private final Sandbox sandbox;
  private final SplittableRandom ids;
  private final SplittableRandom random;
  private final ObservationLog observations = new ObservationLog();
  private final ScriptFileNames fileNames = new ScriptFileNames();

  private final Set<String> assumed = new HashSet<>();
  private final Map<String, String> contradicted = new HashMap<>();
  private final InstanceScriptWatcher watcher = new InstanceScriptWatcher(this);
  private final UnappliedSettings unapplied = new UnappliedSettings(this);
  private final PendingTasks tasks = new PendingTasks();
  private final Map<Class<?>, Object> services = new HashMap<>();
  private UserSession session = new UserSession(PlatformUser.ADMIN, false);
  private TransactionGlobals console = new TransactionGlobals();
  private @Nullable String sessionId;

  private boolean isClosed;
  private int openTransactions;
  private UnaryOperator<ScriptException> explain = failure -> failure;

  /** Starts an instance with no scripts, rows or services. */
  public Platform(InstanceSettings settings, Function<Platform, DatabaseHost> databaseHost) {
    this.settings = settings;
    clock = settings.clock().newExecutor();
    journal = Journal.of(settings.clock());
    var seeded = new SplittableRandom(settings.seed());
    ids = seeded.split();
    random = seeded.split();
    db = new Database(settings.schema(), databaseHost.apply(this));
    sandbox =
        new Sandbox(
            new GlideSandboxHost(this, settings), settings.stubs(), settings.statementLimit());
    journal.addObserver(this::observations);
    WatchedScripts.on(settings.clock()).add(watcher);
  }

  /** Adds a service under its own class, and returns it. */
  public <T> T add(T service) {
    services.put(service.getClass(), service);
    return service;
  }

  /** Returns a service. A stub gets the same one from {@link Call#context}. */
  public <T> T service(Class<T> type) {
    Object service = services.get(type);
    if (service != null) {
      return type.cast(service);
    }
    for (Object part : List.of(settings.owner(), settings.clock(), journal)) {
      if (type.isInstance(part)) {
        return type.cast(part);
      }
    }
    throw new IllegalArgumentException(
        "A stub can ask for ServiceNow, VirtualClock or Journal, but not " + type.getName());
  }

  /** Returns the instance that a stub was called in. */
  public static Platform of(Call call) {
    return call.context(Platform.class);
  }

  /** Runs work in the background as a user, with fresh globals. */
  public <T extends @Nullable Object> T transaction(PlatformUser user, Supplier<T> work) {
    return transaction(new UserSession(user, false), new TransactionGlobals(), work);
  }

  /** Runs work as a logged-in user, with the globals that such calls share. */
  public <T extends @Nullable Object> T interactive(PlatformUser user, Supplier<T> work) {
    return transaction(new UserSession(user, true), console, work);
  }

  private synchronized <T extends @Nullable Object> T transaction(
      UserSession own, TransactionGlobals globals, Supplier<T> work) {
    if (isClosed) {
      throw new IllegalStateException("This ServiceNow instance is closed");
    }
    UserSession outer = session;
    session = own;
    openTransactions++;
    try {
      return sandbox.transaction(
          globals,
          () -> {
            unapplied.reach(OnUse.ANY);
            T result = work.get();
            for (int i = 0; i < own.atEnd.size(); i++) {
              own.atEnd.get(i).run();
            }
            // The work may have set a property.
            unapplied.reach(OnUse.ANY);
            return result;
          });

    } catch (ScriptException e) {
      throw openTransactions == 1 ? explain.apply(e) : e;
    } finally {
      openTransactions--;
      session = outer;
    }
  }

  /** Sets what is added to a failure on its way to the test. */
  public void explainFailures(UnaryOperator<ScriptException> explain) {
    this.explain = explain;
  }

  /** Runs work in a transaction of its own once the clock has reached a time. */
  public void runLater(Instant due, PlatformUser user, Runnable work) {
    long delay = Math.max(0, Duration.between(now(), due).toMillis());
    Runnable task =
        () ->
            transaction(
                user,
                () -> {
                  work.run();
                  return null;
                });
    tasks.add(clock().schedule(task, delay, TimeUnit.MILLISECONDS));
  }

  public void sleep(Duration duration) {
    sandbox.spend(LOG_COST);
    clock().sleep(duration);
  }

  /**
   * Tells whether a condition holds: by its {@code answer} if it sets one, or by its last value.
   */
  public boolean conditionHolds(
      ScriptSource condition, String scope, Map<String, @Nullable Object> variables) {
    Map<String, @Nullable Object> all = new LinkedHashMap<>(variables);
    all.put("answer", null);
    Object last = sandbox.run(condition, scope, all);
    return ScriptValues.isTruthy(sandbox.toGuest(requireNonNullElse(all.get("answer"), last)));
  }

  /** Returns the first row in which a field has a value. */
  public @Nullable StoredRow firstRow(TableSchema table, String field, String value) {
    List<StoredRow> rows = db.rows(table, requireNonNull(table.column(field), field), value);
    return rows.isEmpty() ? null : rows.get(0);
  }

  /** Returns the rows in which a field has a value: none for null, and one at most for sys_id. */
  public List<StoredRow> rows(String tableName, String field, @Nullable String value) {
    TableSchema table = db.table(tableName);
    if (value == null || value.isEmpty()) {
      return List.of();
    }
    return field.equals("sys_id")
        ? Stream.ofNullable(db.get(table, value)).toList()
        : db.rows(table, requireNonNull(table.column(field), field), value);
  }

  /** Stores a row as data, with no rules, and returns its sys_id. */
  public String put(String table, Map<String, String> fields) {
    return db.put(db.table(table), fields).sysId();
  }

  public String sessionId() {
    if (sessionId == null) {
      sessionId = newSysId().toUpperCase(Locale.ROOT);
    }
    return sessionId;
  }

  /** Adds a line to the log, at the script line that is running. */
  public void log(Level level, String text) {
    sandbox.spend(LOG_COST);
    journal.record(new Entry.Log(now(), level, text, origin()));
  }

  /** Shows a message to the user. The journal has it as a note, since it is not in the log. */
  public void addMessage(String kind, String text) {
    sandbox.spend(LOG_COST);
    session.messages(kind).add(text);
    journal.note("Message to the user (" + kind + "): " + text);
  }

  /** Records a problem that the real platform would not report, at the running script line. */
  public void observe(String kind, String subject, String example) {
    observe(kind, subject, sandbox.location(), example);
  }

  void observe(String kind, String subject, @Nullable ScriptLocation line, String example) {
    observations.add(kind, subject, line, example);
  }

  /** Runs a script's query, and counts its work towards the statement limit. */
  public List<StoredRow> read(BoundQuery selection) {
    long before = db.rowsExamined();
    List<StoredRow> rows = selection.rows();
    sandbox.spend(QUERY_COST);
    spendOnRows(db.rowsExamined() - before);
    return rows;
  }

  /** Counts a pass over rows towards the statement limit. */
  public void spendOnRows(long rows) {
    sandbox.spend(rows / ROWS_PER_STATEMENT);
  }

  /** Records that a script's query found no row. */
  public void recordMiss(BoundQuery selection) {
    ScriptLocation line = sandbox.location();
    if (line != null) {
      db.misses().record(selection, line);
    }
  }

  /** Returns the observations so far, with the lookups that no later insert has answered. */
  public synchronized List<Observation> observations() {
    return observations.with(db.misses().open(), fileNames::of);
  }

  /** Returns the script line that is running, if one is. */
  public @Nullable Origin origin() {
    ScriptLocation line = sandbox.location();
    return line == null ? null : fileNames.of(line);
  }

  /** Lists a guess about the real platform in the run's report. */
  public void assume(String statement) {
    if (assumed.contains(statement)) {
      return;
    }
    String contradiction = contradicted.get(statement);
    if (contradiction != null) {
      throw sandbox.failure(
          ScriptException.Kind.NOT_MODELLED,
          "This relies on an assumption that is not true of your instance: "
              + statement
              + " "
              + contradiction);
    }
    journal.assume(statement, origin());
    assumed.add(statement);
  }

  /** Leaves an assumption out of the report, since a real instance has confirmed it. */
  public void confirm(String statement) {
    assumed.add(statement);
  }

  /** Makes a script that relies on an assumption fail, with what a real instance said. */
  public void contradict(String statement, String evidence) {
    contradicted.put(statement, evidence);
  }

  public Instant now() {
    return clock().instant();
  }

  /** Returns the session's zone. */
  public ZoneId zone() {
    return formats().zone();
  }

  /** Returns the instance's zone: that of glide.sys.default.tz, or else the clock's. */
  public ZoneId systemZone() {
    String property = "glide.sys.default.tz";
    return requireNonNullElse(
        SessionFormats.zone(this, service(SystemProperties.class).stored(property), property),
        clock().getZone());
  }

  public SessionFormats formats() {
    return session.formats(this);
  }

  public ZonedDateTime time() {
    return now().atZone(zone());
  }

  public String newSysId() {
    return HexFormat.of()
        .toHexDigits(ids.nextLong())
        .concat(HexFormat.of().toHexDigits(ids.nextLong()));
  }

  public String userName() {
    return session.user.name();
  }

  /** Evaluates what follows {@code javascript:}. An array's elements are joined by commas. */
  public @Nullable String evaluate(String script) {
    return evaluate(script, new HashMap<>());
  }

  /** As {@link #evaluate(String)}, with variables that the script can read. */
  public @Nullable String evaluate(String script, Map<String, @Nullable Object> variables) {
    return text(valueOf(script, variables));
  }

  /** As {@link #evaluate(String)}, but keeps the elements of an array apart. */
  public List<String> evaluateAll(String script) {
    Object value = valueOf(script, new HashMap<>());
    return ScriptValues.isArray(value)
        ? ScriptValues.elements(value).stream().map(ScriptValues::text).toList()
        : Stream.ofNullable(text(value)).toList();
  }

  private Object valueOf(String script, Map<String, @Nullable Object> variables) {
    ScriptLocation caller = sandbox.location();
    var source = ScriptSource.of((caller == null ? "" : caller + " ") + "javascript", script);
    return sandbox.run(source, sandbox.currentScope(), variables);
  }

  private static @Nullable String text(Object value) {
    JavaList list = ScriptValues.stateOf(value, JavaList.class);
    return ScriptValues.isNullish(value)
        ? null
        : list != null ? JavaList.text(list.items()) : ScriptValues.text(value);
  }

  /** Returns the failure for something that is not modelled. No script can catch it. */
  public RuntimeException notModelled(String what, String hint) {
    return sandbox.notModelled(
        what, hint.startsWith(".") ? "If your instance has it, add " + hint : hint);
  }

  /** Stops the jobs and frees the sandbox. The tables can still be read. */
  @Override
  public synchronized void close() {
    if (!isClosed) {
      isClosed = true;
      tasks.cancel();
      console = new TransactionGlobals();
      sandbox.close();
    }
  }

  /** Returns the clock as the instance's own executor, which no consumer shuts down. */
  public VirtualClock clock() {
    return clock;
  }

  public Export export() {
    return settings.export();
  }

  public Journal journal() {
    return journal;
  }

  public Database db() {
    return db;
  }

  public Sandbox sandbox() {
    return sandbox;
  }

  public InstanceScriptWatcher watcher() {
    return watcher;
  }

  public UnappliedSettings unapplied() {
    return unapplied;
  }

  public PendingTasks tasks() {
    return tasks;
  }

  public ScriptFileNames fileNames() {
    return fileNames;
  }

  public UserSession session() {
    return session;
  }

  public SplittableRandom random() {
    return random;
  }
}
