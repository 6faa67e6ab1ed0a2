package dev.prebug.graph.api.internal;

import dev.prebug.graph.Graph;
import dev.prebug.graph.Node;
import dev.prebug.graph.api.ApiRequest;
import dev.prebug.graph.api.ApiResponse;
import dev.prebug.graph.neo4j.Neo4jDatabase;
import dev.prebug.graph.neo4j.RecordedQuery;
import dev.prebug.support.secrets.Secrets;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Plays requests on a fixture, and sees what each does to the database. */
public final class ApiClient {
  private final HttpSender http;
  private final Neo4jDatabase database;
  private final boolean disposable;

  /**
   * One request and all that came of it.
   *
   * @param sent the request with its references filled in
   * @param elementIds the database's id of each node in {@code before} and in the answer's graph
   */
  public record Exchange(
      ApiRequest sent,
      Graph before,
      ApiResponse response,
      Map<String, String> elementIds,
      List<RecordedQuery> queries) {
    List<Node> createdNodes() {
      return response.graph().nodes().stream()
          .filter(node -> before.node(node.id()).isEmpty())
          .toList();
    }
  }

  public ApiClient(HttpSender http, Neo4jDatabase database, boolean disposable) {
    this.http = http;
    this.database = database;
    this.disposable = disposable;
  }

  public List<String> identities() {
    return http.identities();
  }

  public Secrets secrets() {
    return http.secrets;
  }

  /** An empty graph with the database's constraints. */
  public synchronized Graph emptyGraph() {
    claim();
    return database.read();
  }

  public List<ApiResponse> responses(Graph fixture, List<ApiRequest> requests) {
    return play(fixture, requests, List::of).stream().map(Exchange::response).toList();
  }

  /** {@code recorder} gives the queries since it was last asked, and forgets them. */
  synchronized List<Exchange> play(
      Graph fixture, List<ApiRequest> requests, Supplier<List<RecordedQuery>> recorder) {
    claim();
    try {
      Map<String, String> elementIds =
          new HashMap<>(fixture.nodes().isEmpty() ? Map.of() : database.createWithIds(fixture));
      List<Exchange> exchanges = new ArrayList<>();
      Graph before = fixture;
      for (ApiRequest request : requests) {
        ApiRequest sent =
            Reference.fillIn(
                request,
                elementIds,
                exchanges.stream().map(each -> each.response().body()).toList());
        HttpResponse<String> answer = http.send(sent);
        Graph after = GraphChanges.named(database.readWithoutConstraints(), elementIds);
        ApiResponse response =
            new ApiResponse(
                answer.statusCode(), answer.body(), after, GraphChanges.between(before, after));
        exchanges.add(new Exchange(sent, before, response, Map.copyOf(elementIds), recorder.get()));
        before = after;
      }
      return exchanges;
    } finally {
      database.deleteEverything();
    }
  }

  private void claim() {
    if (!database.isEmpty()) {
      if (!disposable) {
        throw new IllegalStateException(
            "The database holds data, which these tests would delete. Nothing was changed. Use an empty database or, if its data may be lost, call disposable() on ApiUnderTest.builder().");
      }
      database.deleteEverything();
    }
  }
}
