package dev.prebug.stubs;

import static java.util.Objects.requireNonNull;

import dev.prebug.clock.Schedule;
import dev.prebug.clock.VirtualClock;
import dev.prebug.core.coverage.Coverage;
import dev.prebug.core.http.Endpoint;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.core.journal.Journal;
import dev.prebug.core.state.Row;
import dev.prebug.core.state.Table;
import dev.prebug.core.state.Tables;
import dev.prebug.core.state.Write;
import dev.prebug.stubs.connection.Credential;
import dev.prebug.stubs.connection.RestMessageDefinition;
import dev.prebug.stubs.importset.TransformMap;
import dev.prebug.stubs.internal.glide.assembly.TableViews;
import dev.prebug.stubs.internal.glide.automation.EventQueue;
import dev.prebug.stubs.internal.glide.automation.JobScheduler;
import dev.prebug.stubs.internal.glide.automation.RuleRunner;
import dev.prebug.stubs.internal.glide.automation.RunnableScripts;
import dev.prebug.stubs.internal.glide.importset.DataSources;
import dev.prebug.stubs.internal.glide.importset.ImportSets;
import dev.prebug.stubs.internal.glide.logic.LogicGuard;
import dev.prebug.stubs.internal.glide.logic.StandIns;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformUser;
import dev.prebug.stubs.internal.glide.platform.ScriptIncludes;
import dev.prebug.stubs.internal.glide.platform.SystemProperties;
import dev.prebug.stubs.internal.glide.record.JavaWrites;
import dev.prebug.stubs.internal.glide.rest.AjaxStubs;
import dev.prebug.stubs.internal.glide.rest.Connections;
import dev.prebug.stubs.internal.glide.rest.InboundRouter;
import dev.prebug.stubs.internal.glide.rest.OutboundRouter;
import dev.prebug.stubs.internal.glide.rest.RestMessageRecords;
import dev.prebug.stubs.internal.js.Sandbox;
import dev.prebug.stubs.load.Export;
import dev.prebug.stubs.load.internal.UnappliedAttributes;
import dev.prebug.stubs.script.ScriptException;
import dev.prebug.stubs.script.ScriptSource;
import dev.prebug.stubs.script.StandIn;
import dev.prebug.stubs.store.TableDefinition;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A simulated ServiceNow instance: tables in memory, and a sandbox in which a team's server scripts
 * run unchanged, on a virtual clock.
 *
 * <pre>{@code
 * try (ServiceNow sn = ServiceNow.builder().clock(clock).load(Path.of("src/test/servicenow")).build()) {
 *   sn.connect("https://hr.example.com", hr);
 *   sn.run("FullSync");
 *   assertThat(sn.table("sys_user")).row("employee_number", "7").has("title", "Engineer");
 * }
 * }</pre>
 *
 * <p>A script that throws, does not end, or uses something that is not modelled makes the call that
 * ran it throw a {@link ScriptException}. For jobs, events and async rules, that call is the
 * clock's advance. An instance may be used from any thread, and serves one at a time.
 */
public final class ServiceNow implements Tables, Endpoint, AutoCloseable {
  private final Platform platform;
  private final TableViews tables;

  ServiceNow(Function<ServiceNow, Platform> start) {
    platform = start.apply(this);
    tables = new TableViews(platform);
  }

  /** Starts describing an instance. */
  public static ServiceNowBuilder builder() {
    return new ServiceNowBuilder();
  }

  /**
   * Runs a background script in the global scope, as the administrator. Such scripts share their
   * top-level variables, as in a console.
   *
   * @return its last value as a String, Number, Boolean or null; an object is turned into text
   */
  public @Nullable Object eval(String script) {
    return eval(PlatformUser.ADMIN, script);
  }

  /** As {@link #eval}, logged in as the user in sys_user who has this user name or sys_id. */
  public @Nullable Object evalAs(String user, String script) {
    PlatformUser found = locked(() -> PlatformUser.find(platform, user));
    if (found == null) {
      throw new IllegalArgumentException("There is no user '" + user + "' in sys_user");
    }
    return eval(found, script);
  }

  private @Nullable Object eval(PlatformUser user, String script) {
    var source = ScriptSource.of(Platform.BACKGROUND_SCRIPT, requireNonNull(script, "script"));
    return platform.interactive(user, () -> platform.sandbox().result(source, Sandbox.GLOBAL));
  }

  /**
   * Runs a loaded .js file, scheduled job or fix script now, by its name.
   *
   * @return its last value, as {@link #eval} does
   */
  public @Nullable Object run(String script) {
    return platform.service(JobScheduler.class).runNow(locked(() -> named(script)));
  }

  /** Calls a function of a client-callable Script Include, as GlideAjax does. */
  public AjaxAnswer ajax(String scriptInclude, String function, Map<String, String> parameters) {
    List<Map<String, String>> elements =
        platform.interactive(
            PlatformUser.ADMIN,
            () -> AjaxStubs.call(platform, scriptInclude, function, parameters));
    return new AjaxAnswer(elements.get(0).get("answer"), elements.subList(1, elements.size()));
  }

  /**
   * Answers a request to a scripted REST resource or to the Table, Attachment or Import Set API.
   */
  @Override
  public Response answer(Request request) {
    return platform.service(InboundRouter.class).answer(request);
  }

  /**
   * Routes the scripts' requests for a base URL to an endpoint. The longest base that fits wins.
   */
  public ServiceNow connect(String baseUrl, Endpoint endpoint) {
    return change(
        () ->
            platform
                .service(OutboundRouter.class)
                .connect(baseUrl, requireNonNull(endpoint, "endpoint")));
  }

  /** Adds a named REST message. It takes the place of a loaded one of its name. */
  public ServiceNow addRestMessage(RestMessageDefinition message) {
    return change(() -> RestMessageRecords.add(platform, message));
  }

  /** Gives an alias, named by its name, ID or sys_id, a connection that needs no credential. */
  public ServiceNow addConnection(String alias, String url) {
    return change(() -> platform.service(Connections.class).addConnection(alias, url, null));
  }

  /** Gives an alias, named by its name, ID or sys_id, a connection with a credential. */
  public ServiceNow addConnection(String alias, String url, Credential credential) {
    return change(() -> platform.service(Connections.class).addConnection(alias, url, credential));
  }

  /**
   * Adds or replaces a credential.
   *
   * @param key what scripts and records know it by: an alias, the name of an OAuth provider, or the
   *     sys_id of a credential or an authentication profile
   */
  public ServiceNow addCredential(String key, Credential credential) {
    return change(() -> platform.service(Connections.class).addCredential(key, credential));
  }

  /** Adds tables and fields. Rows and the variables of earlier {@link #eval} calls are kept. */
  public ServiceNow declare(TableDefinition... definitions) {
    return change(
        () -> {
          platform.db().declare(List.of(definitions));
          List.of(definitions).forEach(this::guardSettings);
        });
  }

  /** Makes a declared table's types and attributes that are not applied fail when they act. */
  void guardSettings(TableDefinition table) {
    platform.service(LogicGuard.class).add(UnappliedAttributes.in(table));
  }

  /** Sets a system property. */
  public ServiceNow property(String name, String value) {
    return change(() -> platform.service(SystemProperties.class).set(name, value));
  }

  /** Returns a system property, if it is set. */
  public Optional<String> property(String name) {
    return Optional.ofNullable(locked(() -> platform.service(SystemProperties.class).get(name)));
  }

  /**
   * Adds a script as text. It can be run by this name, and is a Script Include if it declares it.
   */
  public ServiceNow addScript(String name, String text) {
    var script = ScriptSource.of(name, text);
    return change(
        () -> {
          platform.sandbox().scripts().cover(script);
          platform.service(ScriptIncludes.class).addInclude(Sandbox.GLOBAL, name, script, true);
          platform
              .service(RunnableScripts.class)
              .add(name, new JobScheduler.Job(Sandbox.GLOBAL, "", null, script));
        });
  }

  /** Runs the script of this name at each time of a calendar, such as {@link Schedule#daily}. */
  public ServiceNow schedule(String script, Schedule schedule) {
    return change(() -> platform.service(JobScheduler.class).schedule(named(script), schedule));
  }

  /** Runs the script of this name once in each period, first after one period. */
  public ServiceNow schedule(String script, Duration period) {
    return change(() -> platform.service(JobScheduler.class).repeat(named(script), period, period));
  }

  /** Takes a loaded or scheduled job off the clock. {@link #run} still runs it. */
  public ServiceNow unschedule(String script) {
    return change(() -> platform.service(JobScheduler.class).unschedule(named(script)));
  }

  /** Adds a business rule. */
  public ServiceNow addRule(BusinessRule rule) {
    return change(() -> rule.addTo(platform));
  }

  /**
   * Switches off a loaded, added or stock business rule, such as {@code Lock Out Inactive Users}.
   */
  public ServiceNow removeRule(String name) {
    if (!locked(() -> platform.service(RuleRunner.class).remove(name))) {
      throw new IllegalArgumentException("There is no business rule named '" + name + "'");
    }
    return this;
  }

  /**
   * Runs Java in place of loaded logic, such as a flow or a step on a MID server. Logic that is not
   * modelled and has no stand-in fails the test when its trigger holds.
   *
   * @param name the logic's name, or its record type, such as {@code contract_sla}, for all of them
   * @throws IllegalArgumentException if nothing of this name is loaded
   */
  public ServiceNow standIn(String name, StandIn standIn) {
    return change(
        () -> platform.service(StandIns.class).add(name, requireNonNull(standIn, "standIn")));
  }

  /**
   * Goes without logic that is named as for {@link #standIn}, or without a property or other
   * setting that a failure names. The report says so.
   */
  public ServiceNow waive(String... names) {
    return change(() -> List.of(names).forEach(platform.service(StandIns.class)::waive));
  }

  /** Runs the script of this name for each event of a name. */
  public ServiceNow addScriptAction(String event, String script) {
    return change(
        () -> {
          JobScheduler.Job body = named(script);
          platform
              .service(EventQueue.class)
              .add(new EventQueue.ScriptAction(event, body.scope(), 100, null, body.script()));
        });
  }

  /**
   * Serves the script of this name as a REST resource, at a path like {@code /api/acme/hr/{id}}.
   */
  public ServiceNow addResource(String method, String path, String script) {
    return change(
        () -> {
          JobScheduler.Job body = named(script);
          platform
              .service(InboundRouter.class)
              .add(new InboundRouter.Resource(method, path, body.scope(), body.script()));
        });
  }

  /** Adds a transform map, and declares its staging table with the source fields that it names. */
  public ServiceNow addTransformMap(TransformMap map) {
    return change(() -> platform.service(ImportSets.class).add(map));
  }

  /**
   * Loads rows into a staging table as one import set, and runs the table's transform maps on it.
   *
   * @return the set's staging rows, whose {@code sys_import_state} tells what became of each
   */
  public List<Row> importRows(String stagingTable, List<? extends Map<String, ?>> rows) {
    return platform.transaction(
        PlatformUser.ADMIN,
        () ->
            platform.service(ImportSets.class).importRows(stagingTable, rows).stream()
                .flatMap(sysId -> tables.find(stagingTable, "sys_id", sysId).stream())
                .toList());
  }

  /**
   * Loads a data source, given by its name or sys_id, and runs its staging table's transform maps.
   * A fault in the data is logged as an error, and leaves the rows before it pending.
   *
   * @return the set's staging rows, as {@link #importRows} does
   */
  public List<Row> importFrom(String dataSource) {
    return platform.transaction(
        PlatformUser.ADMIN,
        () -> {
          var sources = platform.service(DataSources.class);
          return sources.importFrom(sources.named(dataSource)).stream()
              .flatMap(row -> tables.find(row.table().name(), "sys_id", row.sysId()).stream())
              .toList();
        });
  }

  /** Attaches a file to a data source, and then does as {@link #importFrom(String)}. */
  public List<Row> importFrom(String dataSource, Path file) {
    attach(
        "sys_data_source",
        locked(() -> platform.service(DataSources.class).named(dataSource).sysId()),
        file);
    return importFrom(dataSource);
  }

  /**
   * Attaches a file to a row.
   *
   * @return the attachment's sys_id
   */
  public String attach(String table, String sysId, Path file) {
    return platform.transaction(
        PlatformUser.ADMIN, () -> JavaWrites.attach(platform, table, sysId, file));
  }

  /**
   * Inserts a row with defaults and business rules. As on a form, the priority follows impact and
   * urgency before any rule runs.
   *
   * @return its sys_id
   * @throws IllegalStateException if a rule or a unique field refuses the row
   */
  public String insert(String table, Map<String, ?> values) {
    return platform.transaction(
        PlatformUser.ADMIN, () -> JavaWrites.insert(platform, table, values));
  }

  /** Updates the row with this sys_id as {@link #insert} adds one. */
  public void update(String table, String sysId, Map<String, ?> values) {
    platform.transaction(
        PlatformUser.ADMIN, () -> JavaWrites.update(platform, table, sysId, values));
  }

  /** Returns the tables that hold data, without staging tables and the platform's own records. */
  @Override
  public List<String> tableNames() {
    return locked(tables::names);
  }

  @Override
  public Table table(String name) {
    Table table = locked(() -> tables.table(name));
    return new Table(
        table.name(), table.columns(), table.rows(), text -> journal().secrets().mask(text));
  }

  @Override
  public Optional<Row> find(String table, String column, String value) {
    return locked(() -> tables.find(table, column, value));
  }

  @Override
  public boolean onWrite(Consumer<Write> listener) {
    change(() -> tables.onWrite(listener));
    return true;
  }

  /** Returns the secret system properties, passwords and credentials that it has seen. */
  @Override
  public Set<String> secrets() {
    return journal().secrets().values();
  }

  /**
   * Returns the lines and branches that have run so far, of the loaded scripts and of those that
   * were added by {@link #addScript}.
   */
  public Coverage coverage() {
    return platform.watcher().coverage();
  }

  /** Returns the clock. */
  public VirtualClock clock() {
    return platform.service(VirtualClock.class);
  }

  /** Returns the log lines, requests, assumptions and observations of everything on the clock. */
  public Journal journal() {
    return platform.journal();
  }

  /** Returns what was loaded, and what was skipped. */
  public Export export() {
    return platform.export();
  }

  /** Stops the jobs and frees the sandbox. The tables and the journal can still be read. */
  @Override
  public void close() {
    platform.close();
  }

  Platform platform() {
    return platform;
  }

  private <T extends @Nullable Object> T locked(Supplier<T> work) {
    synchronized (platform) {
      return work.get();
    }
  }

  private ServiceNow change(Runnable work) {
    synchronized (platform) {
      work.run();
      return this;
    }
  }

  private JobScheduler.Job named(String script) {
    return platform.service(RunnableScripts.class).named(script, export());
  }
}
