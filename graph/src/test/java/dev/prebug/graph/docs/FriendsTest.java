package dev.prebug.graph.docs;

import static dev.prebug.graph.GraphAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.prebug.graph.CypherQuery;
import dev.prebug.graph.DataGenerator;
import dev.prebug.graph.Distance;
import dev.prebug.graph.Graph;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FriendsTest {
  @Test
  void measuresTheGapAndClosesIt() {
    Graph graph =
        Graph.builder()
            .node("ana", Set.of("Person"), Map.of("name", "Ana"))
            .node("luis", Set.of("Person"), Map.of("name", "Luis", "age", 26))
            .build();
    CypherQuery query =
        CypherQuery.parse(
            "MATCH (a:Person {name: $name})-[:KNOWS]->(b:Person) WHERE b.age > 30 RETURN b");
    Map<String, Object> parameters = Map.of("name", "Ana");

    Distance distance = query.distanceTo(graph, parameters);
    assertThat(distance.value()).isCloseTo(0.611, within(0.001));
    assertThat(distance.explain()).contains("b.age is 26, 5 short");

    Graph mended = DataGenerator.on(graph).matching(query, parameters).generate().graph();
    assertThat(mended).matches(query, parameters);
  }
}
