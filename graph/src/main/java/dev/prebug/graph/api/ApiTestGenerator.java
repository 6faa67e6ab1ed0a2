package dev.prebug.graph.api;

import static java.util.Objects.requireNonNull;

import dev.prebug.graph.CypherQuery;
import dev.prebug.graph.Graph;
import dev.prebug.graph.api.internal.JUnitSource;
import dev.prebug.graph.api.internal.KeptOutcomes;
import dev.prebug.graph.api.internal.Obstacles;
import dev.prebug.graph.api.internal.OutcomeSearch;
import dev.prebug.graph.api.internal.PlannedTest;
import dev.prebug.graph.api.internal.TrialRunner;
import dev.prebug.graph.api.internal.TrialShrinker;
import dev.prebug.graph.api.internal.model.DataModel;
import dev.prebug.graph.api.internal.model.EntityReader;
import dev.prebug.graph.api.internal.model.PropertyValues;
import dev.prebug.graph.internal.fixture.GeneratedFiles;
import dev.prebug.graph.internal.value.CypherValues;
import dev.prebug.support.Configuration;
import dev.prebug.support.secrets.Secrets;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/**
 * Searches for the requests and data that reach each outcome of an API, and writes them as JUnit
 * tests. The tests record what the API does today; whether that is right is for you to read.
 */
public final class ApiTestGenerator {
  private final ApiUnderTest api;
  private final List<Endpoint> endpoints;
  private final Map<String, Map<String, List<Object>>> declared = new TreeMap<>();
  private final List<Graph> samples;
  private final List<Class<?>> entities;
  private final UnaryOperator<CypherQuery> querySettings;
  private final long seed;
  private final int budget;
  private final boolean guided;

  private ApiTestGenerator(Builder builder) {
    api = requireNonNull(builder.api, "Set the api");
    endpoints = List.copyOf(builder.endpoints);
    builder.declared.forEach((label, keys) -> declared.put(label, new TreeMap<>(keys)));
    samples = List.copyOf(builder.samples);
    entities = List.copyOf(builder.entities);
    querySettings = builder.querySettings;
    seed = builder.seed;
    budget = builder.budget > 0 ? builder.budget : 50 * endpoints.size();
    guided = builder.guided;
    if (endpoints.isEmpty() || budget < endpoints.size()) {
      throw new IllegalArgumentException(
          "The search needs an endpoint, and a budget of at least one request for each");
    }
    endpoints.forEach(endpoint -> endpoint.template(List.of()));
    model();
    api.recorder();
  }

  /** Starts a generator, which needs an API and its endpoints. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Sends as many requests as the budget allows, and leaves the database empty.
   *
   * @throws IllegalStateException if the database holds data and is not disposable, or if the API
   *     ran no query through the recording driver
   */
  public SearchResult search() {
    DataModel model = model();
    TrialRunner runner = runner(model);
    List<String> identities = api.client.identities();
    Secrets secrets = api.client.secrets();
    KeptOutcomes found =
        new OutcomeSearch(
                endpoints.stream().map(endpoint -> endpoint.template(identities)).toList(),
                runner,
                model,
                identities,
                api.client.emptyGraph(),
                seed)
            .run(budget, guided);
    Map<Endpoint, String> neverSucceeded = new LinkedHashMap<>();
    for (Endpoint endpoint : endpoints) {
      if (!found.hasSuccess(endpoint)) {
        String obstacle = Obstacles.in(found.furthest(endpoint), runner.unmeasured(), secrets);
        neverSucceeded.put(endpoint, secrets.mask(obstacle));
      }
    }
    Map<String, String> unmeasured = new TreeMap<>();
    runner
        .unmeasured()
        .forEach((query, reason) -> unmeasured.put(secrets.maskKnown(query), secrets.mask(reason)));
    SearchResult result =
        new SearchResult(
            found.all().stream()
                .map(each -> new Outcome(each, model, secrets))
                .sorted(
                    Comparator.comparing((Outcome each) -> endpoints.indexOf(each.endpoint()))
                        .thenComparing(each -> each.response().status()))
                .toList(),
            Collections.unmodifiableMap(unmeasured),
            seed,
            Collections.unmodifiableMap(neverSucceeded));
    if (!runner.sawAQuery()) {
      throw new IllegalStateException(
          "The API ran no query through the RecordingDriver. Does it use that driver, and accept these requests? "
              + result);
    }
    return result;
  }

  private DataModel model() {
    DataModel model =
        new DataModel(ZonedDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.SECONDS));
    declared.forEach(
        (label, keys) ->
            keys.forEach(
                (key, values) -> model.declare(label, key, new PropertyValues(values, false))));
    samples.forEach(model::learnSample);
    entities.forEach(new EntityReader(model)::read);
    return model;
  }

  private TrialRunner runner(DataModel model) {
    Clock clock = Clock.fixed(model.now.toInstant(), ZoneOffset.UTC);
    return new TrialRunner(
        api.client, api.recorder(), model, query -> querySettings.apply(query.withClock(clock)));
  }

  /**
   * Shrinks each outcome's fixture and request, replays it to learn what is stable, and writes a
   * test class with one test for each. This sends further requests, outside the budget.
   *
   * @param sourceRoot a folder such as {@code src/test/java}
   * @param className the full name of the class to write
   * @param apiSource a class with a constructor without parameters, from which the tests get the
   *     API
   * @return the file
   * @throws IllegalArgumentException if that file exists and was not generated
   */
  public Path writeTests(
      SearchResult result,
      Path sourceRoot,
      String className,
      Class<? extends Supplier<ApiUnderTest>> apiSource) {
    String supplier = apiSource.getCanonicalName();
    if (!SourceVersion.isName(className) || supplier == null) {
      throw new IllegalArgumentException(
          "Both "
              + className
              + " and "
              + apiSource.getName()
              + " must be names that Java source can use");
    }
    Map<DataModel, TrialShrinker> shrinkers = new HashMap<>();
    List<PlannedTest> tests = new ArrayList<>();
    for (Outcome outcome : result.outcomes()) {
      TrialShrinker shrinker =
          shrinkers.computeIfAbsent(
              outcome.model, model -> new TrialShrinker(runner(model), model));
      tests.add(
          PlannedTest.of(
              shrinker.shrink(outcome.result), api.client, outcome.model.now, declared.toString()));
    }
    int dot = className.lastIndexOf('.');
    String packageName = className.substring(0, Math.max(0, dot));
    Path file = sourceRoot.resolve(className.replace('.', '/') + ".java");
    boolean isBeside = dot > 0 && apiSource.getPackageName().equals(packageName);
    String source =
        new JUnitSource()
            .of(
                packageName,
                className.substring(dot + 1),
                isBeside ? supplier.substring(dot + 1) : supplier,
                tests);
    GeneratedFiles.write(file, JUnitSource.HEADER, api.client.secrets().maskKnown(source));
    return file;
  }

  /** Describes a search. */
  public static final class Builder {
    private final List<Endpoint> endpoints = new ArrayList<>();
    private final Map<String, Map<String, List<Object>>> declared = new TreeMap<>();
    private final List<Graph> samples = new ArrayList<>();
    private final List<Class<?>> entities = new ArrayList<>();
    private UnaryOperator<CypherQuery> querySettings = query -> query;
    private @Nullable ApiUnderTest api;
    private long seed = Configuration.ofThisJvm().seedOr(0);
    private int budget;
    private boolean guided = true;

    private Builder() {}

    /** Sets the API, whose driver must be a {@code RecordingDriver}. */
    public Builder api(ApiUnderTest api) {
      this.api = api;
      return this;
    }

    /** Adds endpoints, declared in Java or read by {@link Endpoint#fromOpenApi}. */
    public Builder endpoints(List<Endpoint> more) {
      endpoints.addAll(more);
      return this;
    }

    /**
     * Makes fixtures fit these classes, which have Spring Data Neo4j's {@code @Node}, and those
     * that their relationships lead to: in labels, ids, and the names and types of properties.
     */
    public Builder entities(Class<?>... nodeClasses) {
      entities.addAll(List.of(nodeClasses));
      return this;
    }

    /**
     * Makes fixtures look like a graph of valid data. Its values come before those made up for
     * {@link #entities}, and are written into the tests, so it must hold nothing private.
     */
    public Builder sample(Graph graph) {
      samples.add(requireNonNull(graph, "graph"));
      return this;
    }

    /**
     * Sets up each query that the API runs before it is measured, as with {@link
     * CypherQuery#withFunction}.
     */
    public Builder queries(UnaryOperator<CypherQuery> settings) {
      querySettings = requireNonNull(settings, "settings");
      return this;
    }

    /**
     * Declares the valid values of a property, the usual one first. These come before all others.
     * Do so where the API's own code looks for certain values, which no query shows.
     */
    public Builder property(String label, String key, Object... values) {
      if (values.length == 0) {
        throw new IllegalArgumentException("Give at least one value for " + label + "." + key);
      }
      List<Object> stored =
          Stream.of(values)
              .map(value -> CypherValues.fromJava(Map.of(key, value), "property").get(key))
              .map(value -> CypherValues.asProperty(key, requireNonNull(value)))
              .toList();
      declared.computeIfAbsent(label, absent -> new TreeMap<>()).put(key, stored);
      return this;
    }

    /** Sets the seed, which is otherwise {@code prebug.seed}, or 0. */
    public Builder seed(long seed) {
      this.seed = seed;
      return this;
    }

    /** Sets how many requests the search sends, which is 50 for each endpoint otherwise. */
    public Builder budget(int requests) {
      if (requests < 1) {
        throw new IllegalArgumentException("The budget must be positive, but was " + requests);
      }
      this.budget = requests;
      return this;
    }

    /** Sends random requests on random graphs instead, as a baseline to compare with. */
    public Builder unguided() {
      this.guided = false;
      return this;
    }

    /** Returns the generator. Nothing is contacted yet. */
    public ApiTestGenerator build() {
      return new ApiTestGenerator(this);
    }
  }
}
