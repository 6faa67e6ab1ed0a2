package dev.prebug.graph.api;

import dev.prebug.graph.Graph;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request, as the values of an endpoint's inputs, and the graph to send it on. */
record Trial(Endpoint endpoint, Object values, Graph graph) {
  ApiRequest request() {
    return endpoint.request(values);
  }

  Trial on(Graph other) {
    return new Trial(endpoint, values, other);
  }

  Trial with(Object otherValues) {
    return new Trial(endpoint, otherValues, graph);
  }

  /** The simple values in the request. */
  List<Object> leaves() {
    return leaves(values).toList();
  }

  private static Stream<Object> leaves(@Nullable Object value) {
    Collection<?> parts =
        value instanceof Map<?, ?> map ? map.values() : value instanceof List<?> list ? list : null;
    return parts == null ? Stream.ofNullable(value) : parts.stream().flatMap(Trial::leaves);
  }
}
