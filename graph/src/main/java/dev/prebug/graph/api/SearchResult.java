package dev.prebug.graph.api;

import java.util.List;
import java.util.Map;

/**
 * What a search reached.
 *
 * @param outcomes one example of each outcome, by endpoint and then by status
 * @param unmeasuredQueries the queries that could not guide the search, each with the reason
 * @param seed the seed that repeats the search
 */
public record SearchResult(
    List<Outcome> outcomes, Map<String, String> unmeasuredQueries, long seed) {
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(outcomes.size() + " outcomes with the seed " + seed);
    outcomes.forEach(outcome -> text.append("\n  ").append(outcome));
    unmeasuredQueries.forEach(
        (query, reason) ->
            text.append("\nNot guided by ").append(query).append("\n  ").append(reason));
    return text.toString();
  }
}
