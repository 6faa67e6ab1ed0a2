package dev.prebug.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataGeneratorTest {
  private static final Graph EMPTY = Graph.builder().build();
  private static final Map<String, Object> NONE = Map.of();
  private static final CypherQuery KNOWS_ADULT =
      CypherQuery.parse(
          "MATCH (a:Person {name: 'Ana'})-[:KNOWS]->(b:Person) WHERE b.age > 30 RETURN b");

  private static List<String> edits(DataGenerator generator) {
    return generator.generate().edits().stream().map(Edit::toString).toList();
  }

  @Test
  void reusesTheNodesThatFit() {
    Graph graph =
        Graph.fromCypher(
            "CREATE (:Person {name: 'Ana'})-[:KNOWS]->(:Person {age: 26}), (:Person {age: 40})");

    assertThat(edits(DataGenerator.on(graph).matching(KNOWS_ADULT, NONE)))
        .containsExactly("create (n1)-[:KNOWS]->(n3)");
  }

  @Test
  void addsRatherThanOverwrites() {
    Graph graph = Graph.fromCypher("CREATE (:Person {name: 'Ana'})-[:KNOWS]->(:Person {age: 26})");

    assertThat(edits(DataGenerator.on(graph).matching(KNOWS_ADULT, NONE)))
        .containsExactly("create (n3:Person {age: 31})", "create (n1)-[:KNOWS]->(n3)");
  }

  @Test
  void overwritesOnlyWhereAConstraintLeavesNoOtherWay() {
    Graph graph =
        Graph.builder()
            .node("u", Set.of("User"), Map.of("id", 22, "active", false))
            .unique("User", "id")
            .build();
    DataGenerator generator =
        DataGenerator.on(graph)
            .matching(CypherQuery.parse("MATCH (u:User {id: 22}) WHERE u.active RETURN u"), NONE);

    assertThat(edits(generator)).containsExactly("set u.active = true");
    assertThat(generator.onlyAdding().generate().isComplete()).isFalse();
  }

  @Test
  void picksValuesThatAConstraintAllows() {
    Graph graph = Graph.builder().unique("User", "id").build();

    GeneratedData data =
        DataGenerator.on(graph)
            .matching(
                CypherQuery.parse(
                    "MATCH (u:User) WHERE u.id > 5 WITH count(u) AS n WHERE n = 30 RETURN n"),
                NONE)
            .generate();

    assertThat(data.graph().nodes())
        .extracting(node -> node.properties().get("id"))
        .hasSize(30)
        .doesNotHaveDuplicates();
  }

  @Test
  void settlesSeveralQueriesAtOnce() {
    CypherQuery teenager =
        CypherQuery.parse(
            "MATCH (:Person {name: 'Ana'})-[:KNOWS]->(b:Person) WHERE 13 <= b.age <= 19 RETURN b");
    CypherQuery ofAge = CypherQuery.parse("MATCH (p:Person) WHERE p.age IN $ages RETURN p");
    Map<String, Object> ages = Map.of("ages", List.of(13, 31));

    Graph graph =
        DataGenerator.on(EMPTY)
            .matching(KNOWS_ADULT, NONE)
            .matching(teenager, NONE)
            .notMatching(ofAge, ages)
            .generate()
            .graph();

    GraphAssertions.assertThat(graph)
        .matches(KNOWS_ADULT, NONE)
        .matches(teenager, NONE)
        .doesNotMatch(ofAge, ages);
    assertThat(graph.nodes()).hasSize(3);
  }

  @Test
  void takesAMatchAwayWithOneEdit() {
    Graph graph =
        Graph.fromCypher(
            "CREATE (a:Person {name: 'Ana'}) WITH a UNWIND [40, 50, 60] AS age CREATE (a)-[:KNOWS]->(:Person {age: age})");

    GeneratedData data = DataGenerator.on(graph).notMatching(KNOWS_ADULT, NONE).generate();

    assertThat(data.edits()).hasSize(1);
    GraphAssertions.assertThat(data.graph()).doesNotMatch(KNOWS_ADULT, NONE);
  }

  @Test
  void anUnsatisfiableQueryEndsAndSaysWhatIsLeft() {
    GeneratedData data =
        DataGenerator.on(EMPTY)
            .matching(
                CypherQuery.parse("MATCH (p:Person) WHERE p.age > 30 AND p.age < 20 RETURN p"),
                NONE)
            .generate();

    assertThat(data.unmet())
        .singleElement()
        .satisfies(
            left ->
                assertThat(left.distance().pieces())
                    .filteredOn(piece -> piece.cost() > 0)
                    .hasSize(1));
    assertThatThrownBy(data::graph)
        .hasMessageContaining("Still does not match")
        .hasMessageContaining("p.age is");
  }

  private static Graph crowd(int size) {
    Graph.Builder graph = Graph.builder();
    for (int i = 0; i < size; i++) {
      graph.node("p" + i, Set.of("Person"), Map.of("id", i, "age", 20 + i % 11));
    }
    return graph.build();
  }

  private static int attemptsUntilTheBudgetRanOut(DataGenerator generator) {
    String explanation = generator.generate().explain();
    Matcher count = Pattern.compile("The budget ran out after (\\d+) attempt").matcher(explanation);
    assertThat(count.find()).as(explanation).isTrue();
    return Integer.parseInt(count.group(1));
  }

  @Test
  void copiesOfALargeGraphCountAgainstTheBudget() {
    CypherQuery never =
        CypherQuery.parse("MATCH (p:Person) WHERE p.age > 30 AND p.age < 20 RETURN p");

    assertThat(
            attemptsUntilTheBudgetRanOut(
                DataGenerator.on(crowd(10)).matching(never, NONE).withBudget(20)))
        .isEqualTo(20);
    // A copy of 20,000 nodes is 200,000 steps, or four attempts.
    assertThat(
            attemptsUntilTheBudgetRanOut(
                DataGenerator.on(crowd(20_000)).matching(never, NONE).withBudget(20)))
        .isBetween(1, 5);
  }

  @Test
  void costlyQueriesCountAgainstTheBudget() {
    // No pair can be ruled out unseen, and 400 * 400 steps are more than three attempts.
    CypherQuery never =
        CypherQuery.parse(
            "MATCH (p:Person), (q:Person) WHERE p.age - q.age > p.age - q.age RETURN p");

    assertThat(
            attemptsUntilTheBudgetRanOut(
                DataGenerator.on(crowd(400)).matching(never, NONE).withBudget(20)))
        .isBetween(1, 7);
  }

  @Test
  void addingInVainLeavesBudgetForOverwriting() {
    GeneratedData data =
        DataGenerator.on(crowd(20_000))
            .notMatching(CypherQuery.parse("MATCH (p:Person {id: 7}) RETURN p"), NONE)
            .withBudget(20)
            .generate();

    assertThat(data.edits()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE (o:Order) WITH o MATCH (p:Product) WHERE p.price > 1 AND p.price < 0 RETURN p",
        "MATCH (n) WHERE rand() < 2 RETURN n"
      })
  void aZeroThatIsNotExactIsNoMatch(String query) {
    Graph graph = crowd(1);
    GeneratedData data =
        DataGenerator.on(graph).matching(CypherQuery.parse(query), NONE).generate();

    assertThat(CypherQuery.parse(query).distanceTo(graph).value()).isZero();
    assertThat(data.isComplete()).isFalse();
    assertThat(data.explain()).contains("Not certain to match");
    assertThatThrownBy(() -> GraphAssertions.assertThat(graph).matches(query))
        .hasMessageContaining("not exact");
    assertThatThrownBy(() -> GraphAssertions.assertThat(graph).doesNotMatch(query))
        .hasMessageContaining("not exact");
  }

  @Test
  void contraryWishesEnd() {
    assertThat(
            DataGenerator.on(EMPTY)
                .matching(KNOWS_ADULT, NONE)
                .notMatching(KNOWS_ADULT, NONE)
                .generate()
                .unmet())
        .hasSize(1);
  }

  @Test
  void servesSpringDataQueriesSaveThoseOnElementIds() {
    for (String text : Corpus.lines("spring-data-queries.cypher")) {
      GeneratedData data =
          DataGenerator.on(EMPTY)
              .matching(
                  CypherQuery.parse(text).withGoal(Goal.ROWS_REACH_AGGREGATION),
                  Corpus.SPRING_PARAMETERS)
              .generate();

      assertThat(data.isComplete()).as("%s", data).isEqualTo(!text.contains("WHERE elementId"));
    }
  }

  @Test
  void theSameSeedGivesTheSameEdits() {
    DataGenerator generator =
        DataGenerator.on(EMPTY)
            .matching(
                CypherQuery.parse("MATCH (p) WHERE p.code =~ '[A-Z]{3}-\\\\d{4}' RETURN p"), NONE)
            .withSeed(7);

    assertThat(edits(generator))
        .isEqualTo(edits(generator))
        .singleElement()
        .asString()
        .containsPattern("'[A-Z]{3}-\\d{4}'");
  }
}
