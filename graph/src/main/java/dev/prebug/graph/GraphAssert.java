package dev.prebug.graph;

import dev.prebug.graph.internal.distance.BoundQuery;
import dev.prebug.graph.internal.distance.RowVerdict;
import java.util.Map;
import java.util.TreeMap;
import org.assertj.core.api.AbstractAssert;

/** Assertions on a graph. A failure prints the nearest candidate and each piece of the distance. */
public final class GraphAssert extends AbstractAssert<GraphAssert, Graph> {
  GraphAssert(Graph actual) {
    super(actual, GraphAssert.class);
  }

  /** Verifies that the graph satisfies a query without parameters. */
  public GraphAssert matches(String query) {
    return matches(CypherQuery.parse(query), Map.of());
  }

  /**
   * Verifies that the graph satisfies the query. An answer that is not certain fails.
   *
   * <pre>{@code
   * // With one Person of 26, the first passes and the second fails.
   * assertThat(graph).matches(olderThan, Map.of("age", 20));
   * assertThat(graph).matches(olderThan, Map.of("age", 30));
   * }</pre>
   */
  public GraphAssert matches(CypherQuery query, Map<String, ?> parameters) {
    return verify(query, parameters, true);
  }

  /** Verifies that the graph does not satisfy a query without parameters. */
  public GraphAssert doesNotMatch(String query) {
    return doesNotMatch(CypherQuery.parse(query), Map.of());
  }

  /**
   * Verifies that the graph does not satisfy the query. An answer that is not certain fails.
   *
   * <pre>{@code
   * // With one Person of 26, the first passes and the second fails.
   * assertThat(graph).doesNotMatch(olderThan, Map.of("age", 30));
   * assertThat(graph).doesNotMatch(olderThan, Map.of("age", 20));
   * }</pre>
   */
  public GraphAssert doesNotMatch(CypherQuery query, Map<String, ?> parameters) {
    return verify(query, parameters, false);
  }

  private GraphAssert verify(CypherQuery query, Map<String, ?> parameters, boolean row) {
    isNotNull();
    return query.run(actual, parameters, bound -> verify(query, parameters, row, bound));
  }

  private GraphAssert verify(
      CypherQuery query, Map<String, ?> parameters, boolean row, BoundQuery bound) {
    RowVerdict answer = bound.decide(actual.store());
    if (answer.hasRow() != row || !answer.isCertain()) {
      Distance distance = new Distance(bound.measure(answer, actual.store()));
      throw failure(
          "%nExpected the graph %s%n%s%s%s",
          row ? "to match" : "not to match",
          distance.secrets.mask(query.text()).indent(2),
          parameters.isEmpty()
              ? ""
              : "with " + distance.secrets.mask(new TreeMap<>(parameters).toString()) + "\n",
          distance.explain());
    }
    return this;
  }
}
