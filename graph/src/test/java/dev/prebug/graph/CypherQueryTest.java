package dev.prebug.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CypherQueryTest {
  private static final Graph ONE = Graph.fromCypher("CREATE (:A {x: 0})");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      CALL db.labels()                                       | the procedure db.labels       | 1
      MATCH (n) WHERE apoc.text.clean(n.x) = 1 RETURN n      | the function apoc.text.clean  | 17
      LOAD CSV FROM $url AS line RETURN line                 | LOAD CSV                      | 1
      MATCH (n:$($label)) RETURN n                           | dynamic label                 | 10
      SHOW INDEXES                                           | the command SHOW              | 1
      USE other MATCH (n) RETURN n                           | USE                           | 1
      CYPHER 25 MATCH (n) RETURN n                           | Cypher 25                     | 8
      MATCH ANY SHORTEST (a)-->(b)-->+(c) RETURN a           | a shortest path               | 7
      MATCH (n) WHERE {a: 1} < {a: n.x} RETURN n             | comparing maps                | 24
      """)
  void namesWhatItDoesNotSupport(String query, String construct, int column) {
    assertThatThrownBy(() -> CypherQuery.parse("\n" + query).distanceTo(ONE))
        .isInstanceOfSatisfying(
            UnsupportedCypherException.class,
            e -> {
              assertThat(e.construct()).contains(construct);
              assertThat(List.of(e.line(), e.column())).containsExactly(2, column);
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      MATCH (n RETURN n                           | unexpected 'RETURN' at line 1, column 10
      MATCH (n) RETURN m                          | m is not defined
      MATCH (n) WITH 1 AS x RETURN n              | n is not defined
      MATCH (n)                                   | must end with RETURN
      MATCH (n) WHERE count(n) > 1 RETURN n       | cannot aggregate here
      RETURN 1; RETURN 2                          | Expected one query, but found 2
      // nothing                                  | Expected one query, but found 0
      RETURN 1 AS a UNION RETURN 1 AS b           | same columns
      RETURN toLower()                            | Wrong number of arguments
      MATCH (n) WHERE 1 / n.x > 0 RETURN n        | by zero at line 1, column 19
      MATCH (n) RETURN n LIMIT -1                 | LIMIT needs an integer
      """)
  void saysWhatIsWrong(String query, String message) {
    assertThatThrownBy(() -> CypherQuery.parse(query).distanceTo(ONE))
        .isExactlyInstanceOf(CypherException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "EXPLAIN MATCH (n:A) RETURN n;",
        "cypher 5 runtime=slotted profile match (n:`A`) /* note */ return n",
        "MATCH (n:A) USING SCAN n:A RETURN n",
        "MATCH (n:A) FINISH",
        "MATCH (n:A) CREATE (m $properties)"
      })
  void readsQueriesAsClientsSendThem(String query) {
    assertThat(CypherQuery.parse(query).distanceTo(ONE, Map.of("properties", Map.of())).value())
        .isZero();
  }

  @Test
  void refusesDeepNestingQuickly() {
    assertThatThrownBy(
            () -> CypherQuery.parse("RETURN " + "(".repeat(5000) + "1" + ")".repeat(5000)))
        .hasMessageContaining("nested more than 64");
  }

  @Test
  void namesAParameterThatIsMissingOrHasNoCypherValue() {
    CypherQuery query = CypherQuery.parse("MATCH (n {x: $x}) RETURN n");

    assertThatThrownBy(() -> query.distanceTo(ONE, Map.of("y", 1)))
        .hasMessage("The query needs the parameter $x, but got only [y]");
    assertThatThrownBy(() -> query.distanceTo(ONE, Map.of("x", new Object())))
        .hasMessageContaining("parameter x")
        .hasMessageContaining("java.lang.Object");
    assertThatThrownBy(() -> query.distanceTo(ONE, Map.of("x", BigInteger.TEN.pow(30))))
        .hasMessageContaining("parameter x");
    assertThat(query.distanceTo(ONE, Collections.singletonMap("x", null)).value()).isEqualTo(1);
  }

  @Test
  void givesRowsButNeverWrites() {
    assertThat(
            CypherQuery.parse(
                    "MATCH (a:Person)-[:KNOWS]->(b) RETURN a.name AS name, count(b) ORDER BY count(b) DESC, name LIMIT 2")
                .rows(Corpus.social(), Map.of()))
        .containsExactly(
            Map.of("name", "Ana", "count(b)", 2L), Map.of("name", "Luis", "count(b)", 1L));
    assertThatThrownBy(() -> CypherQuery.parse("MATCH (n) DELETE n").rows(ONE, Map.of()))
        .hasMessageContaining("immutable");
    assertThat(CypherQuery.parse("MATCH (n) DELETE n").distanceTo(ONE).explain())
        .contains("Nothing is written");
    assertThat(ONE.nodes()).hasSize(1);
  }
}
