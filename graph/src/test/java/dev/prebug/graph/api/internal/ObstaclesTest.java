package dev.prebug.graph.api.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.graph.Graph;
import dev.prebug.graph.api.ApiResponse;
import dev.prebug.graph.api.Endpoint;
import dev.prebug.support.secrets.Secrets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ObstaclesTest {
  @Test
  void aSecretIsMaskedBeforeALongAnswerIsCut() {
    Secrets secrets = new Secrets();
    secrets.add("Tr0ub4dor-and-more");
    Graph empty = Graph.builder().build();
    var template = new RequestTemplate(Endpoint.of("GET", "/me"), ValueDomain.object(Map.of()));
    var trial = new ApiTrial(template, Map.of(), empty);
    var answer = new ApiResponse(401, "x".repeat(189) + " Tr0ub4dor-and-more is refused");
    var exchange = new ApiClient.Exchange(trial.request(), empty, answer, Map.of(), List.of());

    assertThat(
            Obstacles.in(
                new TrialResult(trial, List.of(exchange), empty, List.of()), Map.of(), secrets))
        .contains("x ***")
        .doesNotContain("Tr0u");
  }
}
