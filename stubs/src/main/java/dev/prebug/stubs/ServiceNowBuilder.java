package dev.prebug.stubs;

import static java.util.Objects.requireNonNull;

import dev.prebug.clock.VirtualClock;
import dev.prebug.stubs.inspect.internal.RemainingGaps;
import dev.prebug.stubs.internal.db.schema.DatabaseSchema;
import dev.prebug.stubs.internal.glide.assembly.BuiltInStubs;
import dev.prebug.stubs.internal.glide.assembly.ExportCache;
import dev.prebug.stubs.internal.glide.assembly.InstanceAssembler;
import dev.prebug.stubs.internal.glide.assembly.ServiceProviders;
import dev.prebug.stubs.internal.glide.flow.WorkflowStubs;
import dev.prebug.stubs.internal.glide.modules.ModuleLoader;
import dev.prebug.stubs.internal.glide.platform.InstanceSettings;
import dev.prebug.stubs.internal.js.registry.StubRegistry;
import dev.prebug.stubs.load.Export;
import dev.prebug.stubs.script.Release;
import dev.prebug.stubs.script.ScriptInterceptor;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.Stubs;
import dev.prebug.stubs.store.TableDefinition;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes a {@link ServiceNow} instance. It may build any number of them. */
public final class ServiceNowBuilder {
  private static final long DEFAULT_STATEMENT_LIMIT = 20_000_000;

  private final List<Path> paths = new ArrayList<>();
  private final List<Export> exports = new ArrayList<>();
  private final List<TableDefinition> tables = new ArrayList<>();
  private final List<StubProvider> providers = new ArrayList<>();
  private final List<ScriptInterceptor> interceptors = new ArrayList<>();
  private @Nullable VirtualClock clock;
  private @Nullable Release release;
  private long seed;
  private long statementLimit = DEFAULT_STATEMENT_LIMIT;

  ServiceNowBuilder() {}

  /** Sets the clock, whose zone is the session's. By default a new one at 2026-01-01 00:00 UTC. */
  public ServiceNowBuilder clock(VirtualClock clock) {
    this.clock = requireNonNull(clock, "clock");
    return this;
  }

  /** Sets the seed of sys_ids, {@code Math.random} and all other chance. By default 0. */
  public ServiceNowBuilder seed(long seed) {
    this.seed = seed;
    return this;
  }

  /**
   * Reads a .js file, an export, or a folder or zip of them. Where two loads hold the same record,
   * the later wins. Reading the same unchanged files again is quick.
   *
   * @throws dev.prebug.stubs.load.ExportException if the path is missing or its XML is broken
   */
  public ServiceNowBuilder load(Path path) {
    exports.add(ExportCache.read(requireNonNull(path, "path")));
    paths.add(path);
    return this;
  }

  /** Adds tables and fields to the stock and loaded ones. */
  public ServiceNowBuilder declare(TableDefinition... definitions) {
    tables.addAll(List.of(definitions));
    return this;
  }

  /** Adds or overrides platform APIs. */
  public ServiceNowBuilder stubs(StubProvider provider) {
    providers.add(requireNonNull(provider, "provider"));
    return this;
  }

  /** Passes all script text through an interceptor, after those that are listed as services. */
  public ServiceNowBuilder intercept(ScriptInterceptor interceptor) {
    interceptors.add(requireNonNull(interceptor, "interceptor"));
    return this;
  }

  /**
   * Sets the release, whose name becomes the property {@code glide.buildname}. By default it is the
   * one that this property names, as after a calibration, or else the newest.
   */
  public ServiceNowBuilder release(Release release) {
    this.release = requireNonNull(release, "release");
    return this;
  }

  /**
   * Sets how many statements one transaction may run without coming to a new row or answer, before
   * it counts as endless; by default 20 million. A write or query counts as 20, a log line or sleep
   * as 50, a request as 200, and eight scanned rows as one.
   */
  public ServiceNowBuilder statementLimit(long statements) {
    statementLimit = positive(statements);
    return this;
  }

  /** Starts an instance. Its loaded jobs are scheduled, and no script has run. */
  public ServiceNow build() {
    Export export = ExportCache.merge(exports);
    DatabaseSchema schema =
        ExportCache.schema(Stream.concat(export.tables().stream(), tables.stream()).toList());
    var setup = new Setup(BuiltInStubs.registry(), statementLimit);
    WorkflowStubs.register(setup.stubs, export);
    ServiceProviders.load(StubProvider.class).forEach(provider -> provider.register(setup.stubs));
    providers.forEach(provider -> provider.register(setup.stubs));
    List<ScriptInterceptor> allInterceptors =
        Stream.of(
                ServiceProviders.load(ScriptInterceptor.class).stream(),
                interceptors.stream(),
                ModuleLoader.of(export).stream())
            .flatMap(Function.identity())
            .toList();
    allInterceptors.forEach(interceptor -> interceptor.prepare(setup));
    VirtualClock time =
        clock != null
            ? clock
            : VirtualClock.at(LocalDate.of(2026, 1, 1).atStartOfDay(ZoneId.of("UTC")));
    ServiceNow instance =
        new ServiceNow(
            owner ->
                InstanceAssembler.assemble(
                    new InstanceSettings(
                        time,
                        seed,
                        export,
                        schema,
                        setup.stubs,
                        allInterceptors,
                        setup.limit,
                        owner),
                    paths));
    tables.forEach(instance::guardSettings);
    if (release != null) {
      instance.property("glide.buildname", release.buildName());
    }
    allInterceptors.forEach(interceptor -> interceptor.built(instance));
    instance
        .platform()
        .explainFailures(failure -> RemainingGaps.addTo(failure, instance.platform(), setup.stubs));
    return instance;
  }

  private static long positive(long statements) {
    if (statements <= 0) {
      throw new IllegalArgumentException(
          "The statement limit must be positive, but is " + statements);
    }
    return statements;
  }

  private static final class Setup implements ScriptInterceptor.Setup {
    final StubRegistry stubs;
    long limit;

    Setup(StubRegistry stubs, long limit) {
      this.stubs = stubs;
      this.limit = limit;
    }

    @Override
    public Stubs stubs() {
      return stubs;
    }

    @Override
    public long statementLimit() {
      return limit;
    }

    @Override
    public void statementLimit(long statements) {
      limit = positive(statements);
    }
  }
}
