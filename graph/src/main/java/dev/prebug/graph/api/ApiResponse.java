package dev.prebug.graph.api;

import dev.prebug.graph.Graph;
import dev.prebug.support.secrets.Secrets;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What an API answered, and what it did to the graph. Two are equal if status and body are.
 *
 * @param status the HTTP status
 * @param body the body as text
 * @param graph the database once the answer had come. The fixture's nodes keep their ids, and the
 *     others are new1, new2 and so on
 * @param changes what the request changed, one change a line, as {@link
 *     ApiResponseAssert#hasChanges} takes them
 */
public record ApiResponse(int status, String body, Graph graph, List<String> changes) {
  /** Copies the changes. */
  public ApiResponse {
    changes = List.copyOf(changes);
  }

  /** Creates an answer on an empty graph. */
  public ApiResponse(int status, String body) {
    this(status, body, Graph.builder().build(), List.of());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ApiResponse response
        && status == response.status
        && body.equals(response.body);
  }

  @Override
  public int hashCode() {
    return Objects.hash(status, body);
  }

  @Override
  public String toString() {
    return new Secrets()
        .mask("ApiResponse[status=" + status + ", body=" + body + ", changes=" + changes + "]");
  }
}
