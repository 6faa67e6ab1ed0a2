package dev.prebug.graph.api.internal;

import dev.prebug.graph.Graph;
import dev.prebug.graph.api.ApiRequest;
import dev.prebug.graph.api.ApiResponse;
import dev.prebug.graph.api.Endpoint;
import dev.prebug.graph.neo4j.RecordedQuery;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One test to write.
 *
 * @param script creates the fixture; empty if there is none
 * @param disabledBecause why the test should not run as it is, or null
 */
public record PlannedTest(
    Endpoint endpoint,
    String script,
    List<ExpectedResponse> steps,
    @Nullable String disabledBecause) {
  /**
   * Plays the test as it will be written, once with its graph created in the opposite order, to see
   * what stays the same.
   *
   * @param declared the text of the values that the user declared
   */
  public static PlannedTest of(
      TrialResult seen, ApiClient client, ZonedDateTime now, String declared) {
    Map<String, String> ids = new HashMap<>();
    seen.trial().graph().nodes().forEach(node -> ids.put(node.id(), "n" + (ids.size() + 1)));

    List<ApiRequest> requests =
        seen.trial().requests().stream().map(each -> Reference.renamed(each, ids)).toList();
    String sent =
        requests.stream().map(RequestTemplate::contentOf).collect(Collectors.joining(" "));
    String queries =
        seen.last().queries().stream().map(RecordedQuery::text).collect(Collectors.joining(" "));
    String script =
        new FixtureScript(now, sent + " " + queries + " " + declared)
            .of(Fixtures.renamed(seen.trial().graph(), ids));

    List<List<ApiResponse>> runs = new ArrayList<>();
    try {
      for (UnaryOperator<Graph> order :
          List.<UnaryOperator<Graph>>of(graph -> graph, Fixtures::reversed, graph -> graph)) {
        runs.add(client.responses(order.apply(Graph.fromCypher(script)), requests));
      }
    } catch (Reference.Unresolved answeredOtherwise) {
      runs.clear();
    }
    List<ApiResponse> searched =
        seen.exchanges().stream().map(ApiClient.Exchange::response).toList();
    List<List<ApiResponse>> played = runs.isEmpty() ? List.of(searched) : runs;
    List<ExpectedResponse> steps =
        IntStream.range(0, requests.size())
            .mapToObj(
                i ->
                    ExpectedResponse.of(
                        requests.get(i),
                        played.stream().map(run -> run.get(i)).toList(),
                        i == requests.size() - 1 ? RowOrder.of(seen) : RowOrder.FREE,
                        script + sent,
                        client.secrets()))
            .toList();
    return new PlannedTest(
        seen.endpoint(),
        script,
        steps,
        problem(searched, runs, !client.secrets().maskKnown(script + sent).equals(script + sent)));
  }

  private static @Nullable String problem(
      List<ApiResponse> searched, List<List<ApiResponse>> runs, boolean holdsASecret) {
    Set<List<Integer>> statuses =
        Stream.concat(Stream.of(searched), runs.stream())
            .map(run -> run.stream().map(ApiResponse::status).toList())
            .collect(Collectors.toCollection(LinkedHashSet::new));
    if (statuses.size() > 1 || runs.isEmpty()) {
      return "The API does not always answer this in the same way. Statuses: " + statuses;
    }
    if (holdsASecret) {
      return "The fixture needs a declared header's secret, which is masked here. Put it in from where you keep it.";
    }
    return searched.get(searched.size() - 1).status() >= 500
        ? "The API fails here. Mend it, or declare valid property values, then assert what it should answer."
        : null;
  }
}
