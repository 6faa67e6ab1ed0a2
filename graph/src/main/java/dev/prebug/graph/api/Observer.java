package dev.prebug.graph.api;

import dev.prebug.graph.CypherException;
import dev.prebug.graph.CypherQuery;
import dev.prebug.graph.Distance;
import dev.prebug.graph.Goal;
import dev.prebug.graph.neo4j.RecordedQuery;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sends trials to the API and measures the queries that it runs. */
final class Observer {
  private final ApiUnderTest api;
  private final Map<String, CypherQuery> parsed = new HashMap<>();
  private final Map<String, String> unmeasured = new TreeMap<>();
  private boolean sawAQuery;

  Observer(ApiUnderTest api) {
    this.api = api;
  }

  /** Why each of these queries could not guide the search. */
  Map<String, String> unmeasured() {
    return unmeasured;
  }

  boolean sawAQuery() {
    return sawAQuery;
  }

  Observation observe(Trial trial) {
    api.recorder().takeQueries();
    ApiResponse response = api.send(trial.graph(), trial.request());
    Map<List<Object>, Observation.Probe> probes = new LinkedHashMap<>();
    for (RecordedQuery recorded : api.recorder().takeQueries()) {
      sawAQuery = true;
      try {
        CypherQuery query = parsed.computeIfAbsent(recorded.text(), CypherQuery::parse);
        int pieces = -1;
        // What follows an aggregation, such as a test of a count, is a fork of its own.
        for (Goal goal : List.of(Goal.ROWS_REACH_AGGREGATION, Goal.RETURNS_A_ROW)) {
          Distance distance = query.withGoal(goal).distanceTo(trial.graph(), recorded.parameters());
          if (distance.pieces().size() > pieces) {
            // A query that is run in a loop, or retried, counts once for each way that it goes.
            probes.putIfAbsent(
                List.of(recorded.text(), goal, distance.value() == 0),
                new Observation.Probe(query.withGoal(goal), recorded.parameters(), distance));
          }
          if (distance.value() > 0) {
            break;
          }
          pieces = distance.pieces().size();
        }
      } catch (CypherException | IllegalArgumentException e) {
        unmeasured.putIfAbsent(recorded.text(), String.valueOf(e.getMessage()));
      }
    }
    return new Observation(trial, response, List.copyOf(probes.values()));
  }
}
