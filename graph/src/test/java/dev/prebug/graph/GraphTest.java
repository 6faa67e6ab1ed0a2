package dev.prebug.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GraphTest {
  @Test
  void runsAScriptOfSeveralStatements() {
    Graph graph =
        Graph.fromCypher(
            """
        CREATE CONSTRAINT user_id IF NOT EXISTS FOR (u:User) REQUIRE u.id IS UNIQUE;
        CREATE INDEX FOR (u:User) ON (u.name);
        UNWIND [1, 2, 2, 3] AS id MERGE (u:User {id: id}) ON CREATE SET u.seen = 1 ON MATCH SET u.seen = u.seen + 1;
        MATCH (a {id: 1}), (b {id: 2}) MERGE (a)<-[r:KNOWS]-(b) SET r += {since: 2020}, a:Admin REMOVE a.seen;
        MATCH (u {id: 3}) FOREACH (i IN [1] | DETACH DELETE u);
        """);

    assertThat(graph.constraints()).containsExactly(new UniqueConstraint("User", List.of("id")));
    assertThat(graph.toCypher())
        .isEqualToIgnoringWhitespace(
            "CREATE (n1:Admin:User {id: 1}), (n2:User {id: 2, seen: 2}), (n2)-[:KNOWS {since: 2020}]->(n1)");
  }

  @Test
  void aSavedFixtureReadsBackAsItWas(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("deep/fixture.cypher");
    Graph graph = Awkward.graph();

    graph.save(file);
    graph.save(file);

    assertThat(Awkward.contents(Graph.read(file))).isEqualTo(Awkward.contents(graph));
    Files.writeString(file, "\uFEFF" + Files.readString(file).replace(",\n", ",\r\n"));
    assertThat(Awkward.contents(Graph.read(file))).isEqualTo(Awkward.contents(graph));
  }

  @Test
  void neverOverwritesAFileOfTheUsers(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("mine.cypher"), "CREATE (:Mine)");

    assertThatThrownBy(() -> Graph.builder().build().save(file))
        .hasMessageContaining("Will not overwrite");
    assertThat(file).hasContent("CREATE (:Mine)");
  }

  @Test
  void refusesANewerFixture() {
    assertThatThrownBy(() -> Graph.fromCypher("// Prebug fixture, format 2\nCREATE ()"))
        .hasMessageContaining("format 2");
  }

  @Test
  void refusesWhatNeo4jCouldNotHold() {
    Supplier<Graph.Builder> one = () -> Graph.builder().node("a", Set.of("User"), Map.of("id", 1));

    assertThatThrownBy(() -> one.get().node("a", Set.of(), Map.of()))
        .hasMessage("Two nodes have the id a");
    assertThatThrownBy(() -> one.get().relationship("a", "R", "b", Map.of()).build())
        .hasMessageContaining("needs a node with the id b");
    assertThatThrownBy(() -> one.get().node("b", Set.of(), Map.of("k", Map.of())))
        .hasMessageContaining("The property k cannot hold");
    assertThatThrownBy(() -> one.get().node("b", Set.of(), Map.of("k", List.of(1, "a"))))
        .hasMessageContaining("The property k cannot hold");
    assertThatThrownBy(
            () ->
                one.get().node("b", Set.of("User"), Map.of("id", 1.0)).unique("User", "id").build())
        .hasMessageContaining("a and b break the uniqueness");
    assertThatThrownBy(() -> Graph.fromCypher("CREATE ()-[:R]-()"))
        .hasMessageContaining("needs one type and a direction");
  }

  @Test
  void aBuiltGraphDoesNotFollowItsBuilderOrItsInputs() {
    List<Integer> numbers = new ArrayList<>(List.of(1));
    Graph.Builder builder = Graph.builder().node("a", Set.of(), Map.of("numbers", numbers));
    Graph graph = builder.build();

    numbers.add(2);
    builder.node("b", Set.of(), Map.of());

    assertThat(graph.nodes())
        .extracting(Node::properties)
        .containsExactly(Map.of("numbers", List.of(1L)));
  }
}
