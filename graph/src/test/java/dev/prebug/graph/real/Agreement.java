package dev.prebug.graph.real;

import dev.prebug.graph.CypherException;
import dev.prebug.graph.CypherQuery;
import dev.prebug.graph.Distance;
import dev.prebug.graph.Graph;
import dev.prebug.graph.UnsupportedCypherException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Compares "zero exactly when there is a row" with the real Neo4j, and keeps the tally. */
final class Agreement {
  final List<String> disagreements = new ArrayList<>();
  private final Map<String, Integer> tally = new TreeMap<>();

  void check(Graph graph, CypherQuery query, Map<String, Object> parameters) {
    Optional<Long> rows = Oracle.countRows(graph, query.text(), parameters);
    count("checked");
    if (rows.isEmpty()) {
      count("refused by Neo4j");
      return;
    }
    count(rows.get() == 0 ? "empty in Neo4j" : "with a row in Neo4j");
    String problem;
    try {
      Distance distance = query.distanceTo(graph, parameters);
      boolean agrees = (distance.value() == 0) == (rows.get() > 0);
      if (!distance.isExact()) {
        count(agrees ? "not exact, and agreeing" : "not exact, and differing");
        if (!agrees) {
          System.out.println("Not exact, and differing: " + query + "\n" + distance.caveats());
        }
      }
      problem =
          !(distance.value() >= 0 && distance.value() <= 1)
              ? "out of range"
              : agrees || !distance.isExact()
                  ? null
                  : rows.get() == 0 ? "false zero" : "missed match";
      if (problem == null
          && distance.isExact()
          && query.rows(graph, parameters).size() != rows.get()) {
        problem = "other number of rows";
      }
    } catch (UnsupportedCypherException e) {
      count("unsupported");
      return;
    } catch (CypherException e) {
      problem = "error: " + e.getMessage();
    }
    if (problem != null) {
      disagreements.add(problem + "\n" + query + "\n" + graph.toCypher());
    }
  }

  void count(String what) {
    tally.merge(what, 1, Integer::sum);
  }

  int of(String what) {
    return tally.getOrDefault(what, 0);
  }

  @Override
  public String toString() {
    return tally + ", disagreements=" + disagreements.size();
  }
}
