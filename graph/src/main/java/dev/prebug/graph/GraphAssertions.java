package dev.prebug.graph;

import dev.prebug.graph.api.ApiResponse;
import dev.prebug.graph.api.ApiResponseAssert;

/** The entry point to this module's AssertJ assertions. */
public final class GraphAssertions {
  private GraphAssertions() {}

  /** Starts assertions on a graph. */
  public static GraphAssert assertThat(Graph graph) {
    return new GraphAssert(graph);
  }

  /** Starts assertions on what an API answered. */
  public static ApiResponseAssert assertThat(ApiResponse response) {
    return new ApiResponseAssert(response);
  }
}
