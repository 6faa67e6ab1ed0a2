package dev.prebug.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplanationTest {
  private static final Graph GRAPH =
      Graph.fromCypher("CREATE (:Person {name: 'Ana'}), (:Person {name: 'Luis', age: 26})");
  private static final String QUERY =
      "MATCH (a:Person {name: 'Ana'})-[:KNOWS]->(b:Person) WHERE b.age > 30 RETURN b";

  @Test
  void namesTheCandidateAndEachPiece() {
    assertThat(CypherQuery.parse(QUERY).distanceTo(GRAPH).explain())
        .isEqualTo(
            """
        Distance 0.611: the query is not satisfied.
        Nearest candidate:
          a = n1 (:Person {name: 'Ana'})
          b = n2 (:Person {age: 26, name: 'Luis'})
        Pieces:
          0.000  a:Person           holds (anchor)
          0.000  a.name = 'Ana'     holds (anchor)
          1.000  (a)-[:KNOWS]->(b)  no such relationship
          0.000  b:Person           holds
          0.833  b.age > 30         b.age is 26, 5 short""");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      n.age < 20               | n.age is 26, 7 over
      20 > n.age               | n.age is 26, 7 over
      n.age = '26'             | n.age is 26, and INTEGER does not compare with STRING
      n.email = 'a'            | n.email is missing
      n.name = 'Luiz'          | n.name is 'Luis', 1 edit away
      n:Admin                  | n is :Person
      n:Admin OR n.age = 28    | n is :Person; n.age is 26, 2 away
      """)
  void saysWhatItFound(String predicate, String finding) {
    Graph luis = Graph.fromCypher("CREATE (:Person {name: 'Luis', age: 26})");

    assertThat(
            CypherQuery.parse("MATCH (n:Person) WHERE " + predicate + " RETURN n")
                .distanceTo(luis)
                .pieces())
        .extracting(Piece::finding)
        .containsExactly("holds", finding);
  }

  @Test
  void drawsWhatIsMissingDashed() {
    assertThat(CypherQuery.parse(QUERY).distanceTo(GRAPH).toMermaid())
        .startsWith("flowchart LR\n")
        .contains("v0 -.->|\"missing KNOWS\"| v2", "b.age is 26, 5 short");
  }

  @Test
  void dataStaysTextInMermaid() {
    Graph graph =
        Graph.builder()
            .node("x", Set.of("A\"]\nclick v0 href"), Map.of("k", "<script>`%%{init}%%\""))
            .build();

    String chart =
        CypherQuery.parse("MATCH (n) WHERE n.k = 'a' RETURN n").distanceTo(graph).toMermaid();

    assertThat(chart.lines()).hasSize(4);
    assertThat(chart).doesNotContain("<script", "`", "%%", "{");
    assertThat(chart.chars().filter(c -> c == '"')).hasSize(4);
  }

  @Test
  void assertionsPrintTheExplanation() {
    GraphAssertions.assertThat(GRAPH).matches("MATCH (n:Person) RETURN n").doesNotMatch(QUERY);

    assertThatThrownBy(() -> GraphAssertions.assertThat(GRAPH).matches(QUERY))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(QUERY)
        .hasMessageContaining("b.age is 26, 5 short");
    assertThatThrownBy(
            () ->
                GraphAssertions.assertThat(GRAPH)
                    .doesNotMatch("MATCH (n) WHERE n.age % 2 = 0 RETURN n"))
        .hasMessageContaining("n = n2 (:Person {age: 26");
  }

  @Test
  void anUncertainAnswerFailsBothAssertions() {
    CypherQuery starved = CypherQuery.parse(QUERY).withBudget(1);

    assertThatThrownBy(() -> GraphAssertions.assertThat(GRAPH).matches(starved, Map.of()))
        .hasMessageContaining("undecided");
    assertThatThrownBy(() -> GraphAssertions.assertThat(GRAPH).doesNotMatch(starved, Map.of()))
        .hasMessageContaining("undecided");
  }
}
