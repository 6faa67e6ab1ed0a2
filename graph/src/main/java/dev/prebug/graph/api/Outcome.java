package dev.prebug.graph.api;

import dev.prebug.graph.Graph;
import dev.prebug.graph.api.internal.TrialResult;
import dev.prebug.graph.api.internal.model.DataModel;
import dev.prebug.support.Wording;
import dev.prebug.support.secrets.Secrets;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One way in which an endpoint answers, with a request and data that lead to it. Two answers are
 * different outcomes if they differ in status, in the kind of change to the graph, in the words of
 * a 4xx, or in what a query found where that shows in a 2xx.
 */
public final class Outcome {
  final TrialResult result;

  final DataModel model;
  private final Secrets secrets;

  Outcome(TrialResult result, DataModel model, Secrets secrets) {
    this.model = model;
    this.secrets = secrets;
    this.result = result;
  }

  /** Returns the endpoint. */
  public Endpoint endpoint() {
    return result.trial().template().endpoint();
  }

  /** Returns the request. */
  public ApiRequest request() {
    return result.trial().request();
  }

  /** Returns the requests that go before it on the same fixture, which are mostly none. */
  public List<ApiRequest> earlierRequests() {
    return result.trial().earlier();
  }

  /** Returns what the database held when the first request came. */
  public Graph fixture() {
    return result.trial().graph();
  }

  /** Returns what the API answered. */
  public ApiResponse response() {
    return result.response();
  }

  @Override
  public String toString() {
    return secrets.mask(
        earlierRequests().stream().map(each -> each + ", then ").collect(Collectors.joining())
            + request()
            + " -> "
            + response().status()
            + " "
            + Wording.firstLine(response().body()));
  }
}
