package dev.prebug.graph;

import static java.util.Objects.requireNonNull;

import dev.prebug.graph.internal.distance.Measurement;
import dev.prebug.graph.internal.distance.QuerySecrets;
import dev.prebug.graph.internal.generate.EditSearch;
import dev.prebug.graph.internal.generate.RowRequirement;
import dev.prebug.support.Configuration;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds the few edits that make queries match a graph, or not match it. Immutable: each method
 * returns a new generator. The same graph, queries and seed give the same edits.
 *
 * <p>It reuses the nodes that fit and adds what is missing. Only where adding cannot help, as when
 * a query must stop matching, does it propose to change or delete what is there.
 *
 * <pre>{@code
 * GeneratedData data = DataGenerator.on(graph).matching(adults, Map.of("age", 18)).generate();
 * }</pre>
 */
public final class DataGenerator {
  private static final int DEFAULT_ATTEMPTS = 1000;

  private final Graph graph;
  private final List<RowRequirement> requirements;
  private final List<String> texts;
  private final long seed;
  private final int attempts;
  private final boolean mayOverwrite;
  private final Clock now;

  private DataGenerator(
      Graph graph,
      List<RowRequirement> requirements,
      List<String> texts,
      long seed,
      int attempts,
      boolean mayOverwrite,
      Clock now) {
    this.now = now;
    this.graph = graph;
    this.requirements = requirements;
    this.texts = texts;
    this.seed = seed;
    this.attempts = attempts;
    this.mayOverwrite = mayOverwrite;
  }

  /** Starts from a graph, whose uniqueness constraints all edits will respect. */
  public static DataGenerator on(Graph graph) {
    long seed = Configuration.ofThisJvm().seedOr(0);
    return new DataGenerator(
        requireNonNull(graph, "graph"),
        List.of(),
        List.of(),
        seed,
        DEFAULT_ATTEMPTS,
        true,
        Clock.fixed(Instant.now(), ZoneOffset.UTC));
  }

  /** Asks that the query be satisfied. */
  public DataGenerator matching(CypherQuery query, Map<String, ?> parameters) {
    return requiring(query, parameters, true);
  }

  /** Asks that the query not be satisfied. */
  public DataGenerator notMatching(CypherQuery query, Map<String, ?> parameters) {
    return requiring(query, parameters, false);
  }

  /** Forbids edits that change or delete what the graph holds, even if no others will do. */
  public DataGenerator onlyAdding() {
    return new DataGenerator(graph, requirements, texts, seed, attempts, false, now);
  }

  /** Sets the seed, which is otherwise {@code prebug.seed}, or 0. */
  public DataGenerator withSeed(long seed) {
    return new DataGenerator(graph, requirements, texts, seed, attempts, mayOverwrite, now);
  }

  /**
   * Sets how many edited graphs may be tried, which is 1000 otherwise. An attempt counts once for
   * every 50,000 steps that it takes, so fewer are made on a large graph or with a costly query.
   */
  public DataGenerator withBudget(int attempts) {
    if (attempts < 1) {
      throw new IllegalArgumentException("The budget must be positive, but was " + attempts);
    }
    return new DataGenerator(graph, requirements, texts, seed, attempts, mayOverwrite, now);
  }

  /** Searches. If not all that was asked can be had, the result says what is left. */
  public GeneratedData generate() {
    if (requirements.isEmpty()) {
      throw new IllegalStateException("Name a query first, with matching() or notMatching()");
    }
    EditSearch search = new EditSearch(graph.store(), requirements, seed, attempts);
    EditSearch.State found =
        QuerySecrets.maskingFailure(
            requirements.stream().map(RowRequirement::bound).toList(),
            graph.store(),
            () -> search.run(mayOverwrite));
    List<GeneratedData.Unmet> unmet = new ArrayList<>();
    for (int i = 0; i < requirements.size(); i++) {
      Measurement answer = found.answers().get(i);
      if (!requirements.get(i).isCertainBy(answer)) {
        unmet.add(
            new GeneratedData.Unmet(texts.get(i), requirements.get(i).row(), new Distance(answer)));
      }
    }
    return new GeneratedData(
        found.edits(), new Graph(found.store()), unmet, search.attempts(), search.ranOutOfBudget());
  }

  private DataGenerator requiring(CypherQuery query, Map<String, ?> parameters, boolean row) {
    return new DataGenerator(
        graph,
        append(requirements, new RowRequirement(query.bind(parameters, now), row)),
        append(texts, query.text()),
        seed,
        attempts,
        mayOverwrite,
        now);
  }

  private static <T> List<T> append(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }
}
