package dev.prebug.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.prebug.graph.api.ApiRequest;
import dev.prebug.graph.api.ApiResponse;
import dev.prebug.graph.neo4j.RecordedQuery;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaskedExplanationsTest {
  private static final Graph GRAPH =
      Graph.fromCypher(
          """
          CREATE (:User {name: 'Ana', password: "zq1'x7-stored"})
            -[:USES {token: 'zq2-Tok77'}]->(:App {apiKey: 'zq3%s'})
          """
              .formatted("Ab9".repeat(60)));
  private static final Map<String, Object> PARAMETERS =
      Map.of("given", "zq4-Guess", "login", Map.of("password", "zq5 two words"));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MATCH (u:User {password: $given}) RETURN u",
        "MATCH (u:User {password: \"ZQ1'X7-STORED\"}) WHERE u.password <> $given RETURN u",
        "MATCH (u:User) WHERE u.password IN [$given, 'zq6-other'] RETURN u",
        "MATCH (u:User) WHERE $given = u.password AND u.name = $login.password RETURN u",
        "MATCH (u:User) WITH u, u.password AS p WHERE p = 'x' AND u.password = $given RETURN u",
        "MATCH (u:User)<-[:USES {token: 'zq2-Tok77'}]-(a) WHERE u.password <> $given RETURN u",
        "MATCH (u)-[r]->(a:App) WHERE a.apiKey = $given OR r.token = 'zq7-wrong' RETURN u",
        "MATCH (u:User {password: $given}) SET u.password = 'zq8-new' RETURN u"
      })
  void noOutputShowsASecretOrItsStart(String text) {
    CypherQuery query = CypherQuery.parse(text);
    Distance distance = query.distanceTo(GRAPH, PARAMETERS);
    Throwable failure =
        catchThrowable(() -> GraphAssertions.assertThat(GRAPH).matches(query, PARAMETERS));

    assertThat(List.of(distance.explain(), distance.toMermaid(), failure.getMessage()))
        .allSatisfy(output -> assertThat(output).contains("Ana").doesNotContainIgnoringCase("zq"));
  }

  @Test
  void namesAndOtherValuesStayReadable() {
    Distance distance =
        CypherQuery.parse("MATCH (u:User {password: $given}) WHERE u.name = 'Bo' RETURN u")
            .distanceTo(
                Graph.fromCypher("CREATE (:User {name: 'Al', password: 'zq'})"), PARAMETERS);

    assertThat(distance.explain())
        .contains("u.password = $given", "u.password is ***", "u.name is 'Al'")
        .doesNotContain("zq");
  }

  @Test
  void generatedDataKeepsASecretThatItsExplanationMasks() {
    CypherQuery query = CypherQuery.parse("MATCH (u:User {password: $given}) RETURN u");

    GeneratedData data =
        DataGenerator.on(Graph.builder().build()).matching(query, PARAMETERS).generate();

    assertThat(data.explain()).contains("password").doesNotContain("zq");
    assertThat(query.matches(data.graph(), PARAMETERS)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MATCH (u:User) WHERE u.password RETURN u",
        "MATCH (u:User) WHERE u RETURN u",
        "MATCH (a:App) WHERE a.apiKey * 2 > 1 RETURN a",
        "MATCH ()-[r]->() WHERE date(r.token) > date() RETURN r",
        "MATCH (u:User) WHERE u.password <> $given AND $given - 1 > 0 RETURN u",
        "MATCH (u:User) WHERE abs($login.password) > 0 RETURN u",
        "MATCH (u:User {password 'zq9-typed'}) RETURN u"
      })
  void noFailureShowsASecret(String text) {
    List<Consumer<CypherQuery>> calls =
        List.of(
            query -> query.distanceTo(GRAPH, PARAMETERS),
            query -> query.matches(GRAPH, PARAMETERS),
            query -> query.rows(GRAPH, PARAMETERS),
            query -> GraphAssertions.assertThat(GRAPH).matches(query, PARAMETERS));

    for (Consumer<CypherQuery> call : calls) {
      assertThat(catchThrowable(() -> call.accept(CypherQuery.parse(text))))
          .isInstanceOf(CypherException.class)
          .hasMessageNotContaining("zq");
    }
  }

  @Test
  void noFailureOfAScriptShowsASecret() {
    for (String script :
        List.of(
            "CREATE (u {password: 'zq1-stored'}) SET u.n = abs(u.password)",
            "CREATE (u {password: ['zq1-stored', 1]})")) {
      assertThat(catchThrowable(() -> Graph.fromCypher(script)))
          .hasMessageContaining("***")
          .hasMessageNotContaining("zq");
    }
  }

  @Test
  void noToStringShowsASecret() {
    String login = "MATCH (u {name: 'Ana', password: $given}) WHERE u.token = 'zq6-Tok' RETURN u";
    List<Object> shown =
        List.of(
            GRAPH.nodes(),
            CypherQuery.parse("MATCH p = (:User)-[r]->() RETURN p, r").rows(GRAPH, Map.of()),
            CypherQuery.parse(login),
            new RecordedQuery(login, PARAMETERS),
            new Edit.CreateNode("Ana", Set.of(), Map.of("password", "zq")),
            new Edit.CreateRelationship("Ana", "T", "b", Map.of("password", "zq")),
            new Edit.SetNodeProperty("Ana", "password", "zq two words"),
            ApiRequest.of("POST", "/Ana?api_key=zq1-Key7").withJson("{\"password\":\"zq\"}"),
            new ApiResponse(200, "{\"name\":\"Ana\",\"token\":\"zq2-Tok77\"}"));

    assertThat(shown)
        .allSatisfy(
            each -> assertThat(each.toString()).contains("Ana", "***").doesNotContain("zq"));
    assertThat(CypherQuery.parse(login).toString()).contains("password: $given");
    assertThat(GRAPH.toCypher()).contains("zq2-Tok77");
  }
}
