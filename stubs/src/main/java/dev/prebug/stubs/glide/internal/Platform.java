package dev.prebug.stubs.glide.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.journal.Entry.Log.Level;
import dev.prebug.core.journal.Journal;
import dev.prebug.core.journal.Observation;
import dev.prebug.core.journal.Origin;
import dev.prebug.stubs.load.Export;
import dev.prebug.stubs.load.ExportRecord;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.ScriptLocation;
import dev.prebug.stubs.script.ScriptSource;
import dev.prebug.stubs.script.internal.Globals;
import dev.prebug.stubs.script.internal.Sandbox;
import dev.prebug.stubs.script.internal.Values;
import dev.prebug.stubs.store.TableDefinition;
import dev.prebug.stubs.store.internal.Column;
import dev.prebug.stubs.store.internal.Database;
import dev.prebug.stubs.store.internal.Row;
import dev.prebug.stubs.store.internal.Selection;
import dev.prebug.stubs.store.internal.StoreHost;
import dev.prebug.stubs.store.internal.Table;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One instance: its tables, sandbox and services, and the transactions that use them. */
public final class Platform implements StoreHost, AutoCloseable {
  /** What a log line or a sleep counts towards the statement limit. */
  private static final int LOG_COST = 50;

  private static final int QUERY_COST = 20;
  private static final int ROWS_PER_STATEMENT = 8;

  private final Settings settings;
  private final Journal journal;
  private final Database db;
  private final Sandbox sandbox;
  private final SplittableRandom ids;
  private final SplittableRandom chance;
  private final Scripts scripts = new Scripts();
  private final Writes writes = new Writes(this);
  private final Rules rules = new Rules(this);
  private final Events events = new Events(this);
  private final Jobs jobs = new Jobs(this);
  private final Outbound outbound = new Outbound(this);
  private final Inbound inbound = new Inbound(this);
  private final ImportSets imports = new ImportSets(this);
  private final Observations observations = new Observations();
  private final ComputedColumns computed = new ComputedColumns(this);
  private final Origins origins = new Origins();

  private final Map<String, byte[]> attachments = new HashMap<>();
  private final Map<List<String>, String> preferences = new HashMap<>();
  private final Map<Table, List<Column>> journalColumns = new HashMap<>();

  private final Set<Assumption> used = EnumSet.noneOf(Assumption.class);
  private final Tasks tasks = new Tasks();
  private final SystemProperties properties = new SystemProperties(this);
  private Session session = new Session(User.ADMIN, false);
  private Globals console = new Globals();
  private @Nullable String sessionId;
  private @Nullable List<String> droppedTerms;
  private boolean isClosed;

  /** Starts an instance with no scripts and no rows. */
  public Platform(Settings settings) {
    this.settings = settings;
    journal = Journal.of(settings.clock());
    var seeded = new SplittableRandom(settings.seed());
    ids = seeded.split();
    chance = seeded.split();
    db = new Database(settings.schema(), this);
    sandbox =
        new Sandbox(new ScriptHost(this, settings), settings.stubs(), settings.statementLimit());
    journal.addObserver(this::observations);
    writes.afterInsert(imports::inserted);
    inbound.mount(ImportSetApi.PATH, request -> new ImportSetApi(this).answer(request));
  }

  /** Returns the instance that a stub was called in. */
  public static Platform of(Call call) {
    return call.context(Platform.class);
  }

  /** Runs work in the background as a user, with fresh globals. */
  public <T extends @Nullable Object> T transaction(User user, Supplier<T> work) {
    return transaction(new Session(user, false), new Globals(), work);
  }

  /** Runs work as a logged-in user, with the globals that such calls share. */
  public <T extends @Nullable Object> T interactive(User user, Supplier<T> work) {
    return transaction(new Session(user, true), console, work);
  }

  private synchronized <T extends @Nullable Object> T transaction(
      Session own, Globals globals, Supplier<T> work) {
    if (isClosed) {
      throw new IllegalStateException("This ServiceNow instance is closed");
    }
    Session outer = session;
    session = own;
    try {
      return sandbox.transaction(globals, work);
    } finally {
      session = outer;
    }
  }

  /** Runs work in a transaction of its own once the clock has reached a time. */
  public void later(Instant due, User user, Runnable work) {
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

  void sleep(Duration duration) {
    sandbox.spend(LOG_COST);
    clock().sleep(duration);
  }

  /** Adds to the schema. Records that a script still holds would be stale, so its globals go. */
  public synchronized void declare(List<TableDefinition> definitions) {
    db.declare(definitions);
    console = new Globals();
  }

  /**
   * Tells whether a condition holds: by its {@code answer} if it sets one, or by its last value.
   */
  public boolean holds(
      ScriptSource condition, String scope, Map<String, @Nullable Object> variables) {
    Map<String, @Nullable Object> all = new LinkedHashMap<>(variables);
    all.put("answer", null);
    Object last = sandbox.run(condition, scope, all);
    return Values.isTruthy(sandbox.toGuest(requireNonNullElse(all.get("answer"), last)));
  }

  /** Returns the first row in which a field has a value. */
  public @Nullable Row first(Table table, String field, String value) {
    List<Row> rows = db.rows(table, requireNonNull(table.column(field), field), value);
    return rows.isEmpty() ? null : rows.get(0);
  }

  String instanceUrl() {
    return requireNonNull(properties.get("glide.servlet.uri"));
  }

  String sessionId() {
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
  void addMessage(String kind, String text) {
    sandbox.spend(LOG_COST);
    session.messages(kind).add(text);
    journal.note("Message to the user (" + kind + "): " + text);
  }

  /** Records something that passed in silence, at the script line that is running. */
  public void observe(String kind, String subject, String example) {
    observations.add(kind, subject, sandbox.location(), example);
  }

  /** Runs a script's query, and counts its work towards the statement limit. */
  List<Row> read(Selection selection) {
    long before = db.rowsExamined();
    List<Row> rows = selection.rows();
    sandbox.spend(QUERY_COST + (db.rowsExamined() - before) / ROWS_PER_STATEMENT);
    return rows;
  }

  void missed(Selection selection) {
    ScriptLocation line = sandbox.location();
    if (line != null) {
      db.misses().record(selection, line);
    }
  }

  /** Returns what has passed in silence in this instance. */
  public synchronized List<Observation> observations() {
    return observations.with(db.misses().open(), origins::of);
  }

  /** Returns the script line that is running, if one is. */
  public @Nullable Origin origin() {
    ScriptLocation line = sandbox.location();
    return line == null ? null : origins.of(line);
  }

  /** Lists a guess about the real platform in the run's report. */
  public void assume(String statement) {
    journal.assume(statement);
  }

  String whySkipped(String name) {
    return settings.export().skipped().values().stream()
        .flatMap(List::stream)
        .filter(it -> it.name().equals(name) || it.name().equals(name + ".js"))
        .map(it -> " It was found in " + it.file() + " but skipped: " + it.reason() + ".")
        .findFirst()
        .orElse("");
  }

  void assume(Assumption assumption) {
    if (used.add(assumption)) {
      assume(assumption.statement());
    }
  }

  /** Runs a query only to see whether the platform would drop any of its terms. */
  boolean dropsNoTerm(Runnable query) {
    List<String> dropped = new ArrayList<>();
    droppedTerms = dropped;
    try {
      query.run();
      return dropped.isEmpty();
    } finally {
      droppedTerms = null;
    }
  }

  List<Column> journalColumns(Table table) {
    return journalColumns.computeIfAbsent(
        table, key -> key.columns().stream().filter(column -> column.type().isJournal()).toList());
  }

  @Override
  public Instant now() {
    return clock().instant();
  }

  @Override
  public ZoneId zone() {
    return clock().getZone();
  }

  ZonedDateTime time() {
    return clock().now();
  }

  @Override
  public String newSysId() {
    return HexFormat.of()
        .toHexDigits(ids.nextLong())
        .concat(HexFormat.of().toHexDigits(ids.nextLong()));
  }

  @Override
  public String userName() {
    return session.user.name();
  }

  @Override
  public @Nullable String evaluateDefault(String script, Row current) {
    var record = new GlideRecord(this, current.table());
    record.show(null, current);
    return evaluate(script, new HashMap<>(Map.of("current", record)));
  }

  @Override
  public @Nullable String evaluate(String script) {
    return evaluate(script, new HashMap<>());
  }

  private @Nullable String evaluate(String script, Map<String, @Nullable Object> variables) {
    ScriptLocation caller = sandbox.location();
    var source = ScriptSource.of((caller == null ? "" : caller + " ") + "javascript", script);
    Object value = sandbox.run(source, sandbox.currentScope(), variables);
    JavaList list = Values.stateOf(value, JavaList.class);
    return Values.isNullish(value)
        ? null
        : list != null ? JavaList.text(list.items()) : Values.text(value);
  }

  @Override
  public RuntimeException notModelled(String what, String hint) {
    return sandbox.notModelled(
        what, hint.startsWith(".") ? "If your instance has it, add " + hint : hint);
  }

  @Override
  public @Nullable Column computed(Table table, String expression) {
    return computed.find(table, expression);
  }

  @Override
  public void droppedTerm(String table, String term, String reason) {
    if (droppedTerms != null) {
      droppedTerms.add(term);
    } else {
      observe("query term was dropped", table, term + ": " + reason);
    }
  }

  @Override
  public void truncated(String table, String field, String value, String kept) {
    observe(
        "value was truncated",
        table + "." + field,
        "%s characters were cut to %s: '%s'".formatted(value.length(), kept.length(), kept));
  }

  @Override
  public void assumed(String topic, String choice) {
    assume(topic + ": " + choice);
  }

  @Override
  public boolean invalidQueryReturnsNoRows() {
    return "true".equals(properties.get("glide.invalid_query.returns_no_rows"));
  }

  /** Stops the jobs and frees the sandbox. The tables can still be read. */
  @Override
  public synchronized void close() {
    if (!isClosed) {
      isClosed = true;
      tasks.cancel();
      console = new Globals();
      sandbox.close();
    }
  }

  public VirtualClock clock() {
    return settings.clock();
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

  public Scripts scripts() {
    return scripts;
  }

  public Writes writes() {
    return writes;
  }

  public Rules rules() {
    return rules;
  }

  public Events events() {
    return events;
  }

  public Jobs jobs() {
    return jobs;
  }

  public Outbound outbound() {
    return outbound;
  }

  public ImportSets imports() {
    return imports;
  }

  public Inbound inbound() {
    return inbound;
  }

  /** Returns the loaded records of a table. */
  public List<ExportRecord> loaded(String table) {
    return settings.export().records(table);
  }

  public SystemProperties properties() {
    return properties;
  }

  Tasks tasks() {
    return tasks;
  }

  Origins origins() {
    return origins;
  }

  Session session() {
    return session;
  }

  SplittableRandom chance() {
    return chance;
  }

  Map<String, byte[]> attachments() {
    return attachments;
  }

  Map<List<String>, String> preferences() {
    return preferences;
  }
}
