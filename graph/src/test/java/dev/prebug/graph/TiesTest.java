package dev.prebug.graph;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An ORDER BY that leaves ties lets Neo4j choose, also where a later clause makes the cut. */
class TiesTest {
  private static final String SORTED = "MATCH (n) WITH n ORDER BY n.age ";

  /** By age: a, then b and c in either order, then d. */
  private static final Graph TIED = aged(1, 2, 2, 3);

  private static final Graph UNTIED = aged(1, 2, 3, 4);

  private static Graph aged(int a, int b, int c, int d) {
    return Graph.fromCypher(
        "CREATE ({name: 'a', age: "
            + a
            + "}), ({name: 'b', age: "
            + b
            + "}), ({name: 'c', age: "
            + c
            + "}), ({name: 'd', age: "
            + d
            + "})");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        SORTED + "WITH n LIMIT 2 WHERE n.name = 'b' RETURN n",
        SORTED + "WITH n LIMIT 2 WHERE n.name = 'c' RETURN n",
        SORTED + "WITH n SKIP 2 WHERE n.name = 'b' RETURN n",
        SORTED + "WITH n.name AS s WITH DISTINCT s WITH s LIMIT 2 WHERE s = 'b' RETURN s",
        SORTED
            + "WITH n WHERE EXISTS { (n) } AND n.age > 1 WITH n LIMIT 1 WHERE n.name = 'b' RETURN n",
        SORTED + "UNWIND [1, 2] AS i WITH n, i LIMIT 3 WHERE n.name = 'b' RETURN n",
        SORTED + "WITH n.name AS s, count(*) AS c LIMIT 2 WHERE s = 'b' RETURN s",
        SORTED + "WITH collect(n.name) AS l WHERE l[1] = 'b' RETURN l",
        SORTED + "WITH collect(n.name) AS l WHERE 'b' IN l[..2] RETURN l",
        SORTED + "WITH collect(n.name) AS l WHERE l[..9][1] = 'b' RETURN l",
        SORTED + "WITH collect(n.name) AS l WHERE l = ['a', 'b', 'c', 'd'] RETURN l",
        SORTED + "WITH collect(n) AS l UNWIND l AS m WITH m LIMIT 2 WHERE m.name = 'b' RETURN m",
        "MATCH (n) WITH n ORDER BY n.name WITH n ORDER BY n.age LIMIT 2 WHERE n.name = 'b' RETURN n",
        "WITH COLLECT { MATCH (n) RETURN n.name ORDER BY n.age } AS l WHERE l[1] = 'b' RETURN l"
      })
  void aLaterCutThroughATieIsNotExact(String text) {
    CypherQuery query = CypherQuery.parse(text);

    assertThat(query.distanceTo(TIED).caveats()).singleElement().asString().contains("Neo4j");
    assertThat(query.distanceTo(UNTIED).caveats()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        SORTED + "WITH n LIMIT 1 WHERE n.name = 'a' RETURN n",
        SORTED + "WITH n LIMIT 3 WHERE n.name = 'c' RETURN n",
        SORTED + "WITH n LIMIT 2 RETURN n",
        SORTED + "WITH n.age AS age LIMIT 2 WHERE age = 2 RETURN age",
        SORTED + "WITH n WHERE n.name <> 'b' WITH n LIMIT 2 WHERE n.name = 'c' RETURN n",
        SORTED + "WITH collect(n.age) AS l WHERE l[1] = 2 RETURN l",
        SORTED + "WITH collect(n.name) AS l WHERE l[0] = 'a' AND last(l) = 'd' RETURN l",
        SORTED + "WITH collect(n.name) AS l WHERE size(l) = 4 AND 'c' IN l RETURN l",
        SORTED + "WITH collect(n) AS l UNWIND l AS m WITH m LIMIT 1 WHERE m.name = 'a' RETURN m",
        "MATCH (n) WITH n ORDER BY n.age, n.name WITH n LIMIT 2 WHERE n.name = 'b' RETURN n",
        "UNWIND [3, 1, 2] AS i WITH i LIMIT 1 WHERE i = 3 RETURN i"
      })
  void aTieThatCannotMatterLeavesItExact(String text) {
    Distance distance = CypherQuery.parse(text).distanceTo(TIED);

    assertThat(distance.caveats()).isEmpty();
    assertThat(distance.value()).isZero();
  }

  @Test
  void unwindingDoesNotPutAnUnorderedListInOrder() {
    CypherQuery query =
        CypherQuery.parse(
            "MATCH (n) WITH collect(n) AS l UNWIND l AS m WITH m LIMIT 1 WHERE m.age = 1 RETURN m");

    assertThat(query.distanceTo(UNTIED).explain()).contains("which rows Neo4j keeps");
  }

  @Test
  void anEarlierShuffleIsChance() {
    CypherQuery query =
        CypherQuery.parse(
            "MATCH (n) WITH n ORDER BY rand() WITH n LIMIT 1 WHERE n.age = 1 RETURN n");

    assertThat(query.distanceTo(UNTIED).explain()).contains("depends on chance");
  }
}
