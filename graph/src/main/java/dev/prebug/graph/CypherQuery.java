package dev.prebug.graph;

import static java.util.Objects.requireNonNull;

import dev.prebug.graph.internal.ast.Clause;
import dev.prebug.graph.internal.ast.ParsedQuery;
import dev.prebug.graph.internal.ast.QueryUnion;
import dev.prebug.graph.internal.distance.BoundQuery;
import dev.prebug.graph.internal.distance.QuerySecrets;
import dev.prebug.graph.internal.distance.RowVerdict;
import dev.prebug.graph.internal.eval.EvaluationContext;
import dev.prebug.graph.internal.eval.OutOfBudget;
import dev.prebug.graph.internal.eval.QueryInputs;
import dev.prebug.graph.internal.function.FunctionTable;
import dev.prebug.graph.internal.parse.CypherParser;
import dev.prebug.graph.internal.value.CypherValues;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A parsed Cypher 5 query, to measure graphs against. Immutable and safe to share between threads.
 *
 * <pre>{@code
 * Distance distance = CypherQuery.parse("MATCH (p:Person) WHERE p.age > $age RETURN p")
 *     .distanceTo(graph, Map.of("age", 30));
 * }</pre>
 */
public final class CypherQuery {
  static final long DEFAULT_BUDGET = 50_000_000;

  private final String text;
  private final ParsedQuery statement;
  private final Goal goal;
  private final Scoring scoring;
  private final long budget;
  private final @Nullable Clock clock;
  private final Map<String, FunctionTable.Body> supplied;

  private CypherQuery(
      String text,
      ParsedQuery statement,
      Goal goal,
      Scoring scoring,
      long budget,
      @Nullable Clock clock,
      Map<String, FunctionTable.Body> supplied) {
    this.text = text;
    this.statement = statement;
    this.goal = requireNonNull(goal, "goal");
    this.scoring = requireNonNull(scoring, "scoring");
    this.budget = budget;
    this.clock = clock;
    this.supplied = supplied;
  }

  /**
   * Parses one query.
   *
   * @throws UnsupportedCypherException if it uses a construct that Prebug cannot evaluate
   * @throws CypherException if it is not valid Cypher
   */
  public static CypherQuery parse(String text) {
    return new CypherQuery(
        text,
        CypherParser.query(requireNonNull(text, "text")),
        Goal.RETURNS_A_ROW,
        Scoring.standard(),
        DEFAULT_BUDGET,
        null,
        Map.of());
  }

  /** Returns the text as it was given. */
  public String text() {
    return text;
  }

  /** Returns this query with another goal than {@link Goal#RETURNS_A_ROW}. */
  public CypherQuery withGoal(Goal goal) {
    return new CypherQuery(text, statement, goal, scoring, budget, clock, supplied);
  }

  /** Returns this query with another way to weigh its pieces. */
  public CypherQuery withScoring(Scoring scoring) {
    return new CypherQuery(text, statement, goal, scoring, budget, clock, supplied);
  }

  /**
   * Returns this query with another budget than 50 million steps for each of the two passes. A step
   * is about one visit to a node or relationship, so a budget gives the same result on any machine.
   */
  public CypherQuery withBudget(long steps) {
    if (steps < 1) {
      throw new IllegalArgumentException("The budget must be positive, but was " + steps);
    }
    return new CypherQuery(text, statement, goal, scoring, steps, clock, supplied);
  }

  /** Returns this query with the clock behind {@code datetime()}, whose zone is the database's. */
  public CypherQuery withClock(Clock clock) {
    return new CypherQuery(
        text, statement, goal, scoring, budget, requireNonNull(clock, "clock"), supplied);
  }

  /**
   * Returns this query with a function that Prebug lacks, such as one of APOC's. The arguments are
   * values as {@link #rows} gives them, and may be null. The function must give the same result for
   * the same arguments, since it is called any number of times.
   *
   * <pre>{@code
   * query.withFunction("apoc.coll.contains", in -> ((List<?>) in.get(0)).contains(in.get(1)))
   * }</pre>
   */
  public CypherQuery withFunction(String name, Function<List<@Nullable Object>, ?> function) {
    Map<String, FunctionTable.Body> all = new HashMap<>(supplied);
    all.put(
        name,
        arguments -> {
          try {
            return CypherValues.fromResult(function.apply(arguments.values()));
          } catch (ClassCastException e) {
            throw new IllegalArgumentException(
                "Type mismatch in " + name + ": " + e.getMessage(), e);
          }
        });
    return new CypherQuery(text, statement, goal, scoring, budget, clock, all);
  }

  /** Returns this query with a procedure, which gives one map for each record that it yields. */
  public CypherQuery withProcedure(
      String name, Function<List<@Nullable Object>, List<? extends Map<String, ?>>> procedure) {
    return withFunction(ParsedQuery.PROCEDURE + name, procedure);
  }

  /** Measures a graph against this query, which must have no parameters. */
  public Distance distanceTo(Graph graph) {
    return distanceTo(graph, Map.of());
  }

  /**
   * Measures how far the graph is from satisfying this query. The graph is never changed.
   *
   * @throws IllegalArgumentException if a parameter is missing or has no Cypher value
   * @throws UnsupportedCypherException if the answer depends on a function that was not supplied
   * @throws CypherException if the query fails on this graph, as it would in Neo4j
   */
  public Distance distanceTo(Graph graph, Map<String, ?> parameters) {
    return run(graph, parameters, bound -> new Distance(bound.measure(graph.store())));
  }

  /**
   * Returns whether the graph satisfies this query. This spares the search for the nearest
   * candidate, which is most of the work of {@link #distanceTo}.
   *
   * @throws CypherException if the query fails, or if the answer is not certain
   */
  public boolean matches(Graph graph, Map<String, ?> parameters) {
    RowVerdict verdict = run(graph, parameters, bound -> bound.decide(graph.store()));
    if (!verdict.isCertain()) {
      throw new CypherException(
          "It is not certain whether the query has a row. " + String.join(" ", verdict.caveats()));
    }
    return verdict.hasRow();
  }

  /**
   * Runs this query, which must not write. Values are Cypher's: {@code Long}, {@code Double},
   * {@code String}, {@code Boolean}, lists, maps, {@code java.time} values, {@link CypherDuration},
   * {@link CypherPoint}, {@link Node}, {@link Relationship} and {@link GraphPath}.
   *
   * @throws CypherException if the query fails, writes, or needs more than its budget
   */
  public List<Map<String, Object>> rows(Graph graph, Map<String, ?> parameters) {
    QueryUnion query = statement.query();
    if (query.branches().stream().flatMap(List::stream).anyMatch(Clause::writes)) {
      throw new CypherException("A graph is immutable, so a query that writes cannot run on it");
    }
    statement.refuseForeignCalls(call -> !supplied.containsKey(call.name()));
    return run(graph, parameters, bound -> rows(query, bound.evaluation(graph.store())));
  }

  private List<Map<String, Object>> rows(QueryUnion query, EvaluationContext evaluation) {
    List<Map<String, Object>> rows = new ArrayList<>();
    try {
      evaluation
          .executor()
          .run(
              query,
              new Object[statement.slots()],
              row -> {
                Object[] kept = evaluation.keep(row);
                Map<String, Object> columns = new LinkedHashMap<>();
                query
                    .columns()
                    .forEach(column -> columns.put(column.name(), detached(kept[column.slot()])));
                return query.columns().isEmpty() || rows.add(Collections.unmodifiableMap(columns));
              });
    } catch (OutOfBudget e) {
      throw new CypherException("The query needs more than its budget of " + budget + " steps");
    }
    return Collections.unmodifiableList(rows);
  }

  /** Copies lists, since some are views that charge the budget of the evaluation. */
  private static @Nullable Object detached(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> copy = new LinkedHashMap<>();
      map.forEach((key, each) -> copy.put(key, detached(each)));
      return copy;
    }
    return value instanceof List<?> list
        ? list.stream().map(CypherQuery::detached).toList()
        : value;
  }

  /** Binds the parameters and works with the result, keeping secrets out of a failure. */
  <T> T run(Graph graph, Map<String, ?> parameters, Function<BoundQuery, T> work) {
    BoundQuery bound = bind(parameters);
    return QuerySecrets.maskingFailure(List.of(bound), graph.store(), () -> work.apply(bound));
  }

  BoundQuery bind(Map<String, ?> parameters) {
    return bind(parameters, Clock.systemUTC());
  }

  BoundQuery bind(Map<String, ?> parameters, Clock unlessSet) {
    Map<String, Object> used = new HashMap<>();
    for (String name : statement.parameters()) {
      if (!parameters.containsKey(name)) {
        throw new IllegalArgumentException(
            "The query needs the parameter $"
                + name
                + ", but got only "
                + new TreeSet<>(parameters.keySet()));
      }
      used.put(name, parameters.get(name));
    }
    return BoundQuery.of(
        statement,
        goal,
        new QueryInputs(
            CypherValues.fromJava(used, "parameter"),
            ZonedDateTime.now(clock == null ? unlessSet : clock),
            supplied),
        scoring,
        budget);
  }

  @Override
  public String toString() {
    return QuerySecrets.mask(text, statement);
  }
}
