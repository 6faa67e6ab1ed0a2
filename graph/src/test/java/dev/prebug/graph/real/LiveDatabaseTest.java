package dev.prebug.graph.real;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.graph.Awkward;
import dev.prebug.graph.CypherQuery;
import dev.prebug.graph.DataGenerator;
import dev.prebug.graph.Edit;
import dev.prebug.graph.GeneratedData;
import dev.prebug.graph.Graph;
import dev.prebug.graph.Relationship;
import dev.prebug.graph.neo4j.Neo4jDatabase;
import dev.prebug.graph.neo4j.RecordedQuery;
import dev.prebug.graph.neo4j.RecordingDriver;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Query;
import org.neo4j.driver.Session;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.TransactionConfig;
import org.neo4j.driver.async.AsyncSession;
import org.neo4j.driver.reactivestreams.ReactiveResult;
import org.neo4j.driver.reactivestreams.ReactiveSession;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

@Tag("neo4j")
@ResourceLock(RealNeo4j.LOCK)
class LiveDatabaseTest {
  private Neo4jDatabase database;

  @BeforeEach
  void emptyTheDatabase() {
    database = RealNeo4j.emptied();
  }

  @Test
  void awkwardNamesAndValuesStayTextOnEveryWayIn() {
    Graph graph = Awkward.graph();
    List<Edit> edits = new ArrayList<>();
    graph
        .nodes()
        .forEach(
            node -> edits.add(new Edit.CreateNode(node.id(), node.labels(), node.properties())));
    graph
        .relationships()
        .forEach(
            each ->
                edits.add(
                    new Edit.CreateRelationship(
                        each.from().id(), each.type(), each.to().id(), each.properties())));

    for (Runnable way :
        List.<Runnable>of(
            () -> database.create(graph),
            () -> database.apply(edits),
            () -> RealNeo4j.run(graph.toCypher()))) {
      database.deleteEverything();
      way.run();
      assertThat(Awkward.contents(database.read())).isEqualTo(Awkward.contents(graph));
    }
  }

  @Test
  void generatedEditsMakeTheLiveDatabaseMatch() {
    RealNeo4j.run("CREATE CONSTRAINT FOR (u:User) REQUIRE u.id IS UNIQUE");
    RealNeo4j.run("CREATE (:User {id: 22, active: false})");
    CypherQuery query =
        CypherQuery.parse(
            "MATCH (u:User {id: $id, active: true})-[:OWNS]->(c:Car) WHERE c.year < 2000 RETURN c");
    Map<String, Object> parameters = Map.of("id", 22);
    Driver driver = RealNeo4j.driver();

    Neo4jDatabase live = Neo4jDatabase.of(driver);
    GeneratedData data = DataGenerator.on(live.read()).matching(query, parameters).generate();
    live.apply(data.edits());

    assertThat(RealNeo4j.run(query.text(), parameters)).hasSize(1);
    assertThat(RealNeo4j.run("MATCH (u:User) RETURN u")).hasSize(1);
  }

  @Test
  void everyKindOfEditDoesLiveWhatItDoesInMemory() {
    RealNeo4j.run("CREATE (a:A {x: 1})-[:R {w: 1}]->(:B), (a)-[:S]->(:C)");
    Graph graph = database.read();
    Function<String, Relationship> typed =
        type ->
            graph.relationships().stream()
                .filter(each -> each.type().equals(type))
                .findAny()
                .orElseThrow();
    String a = typed.apply("R").from().id();
    List<Edit> edits =
        List.of(
            new Edit.SetLabel(a, "A", false),
            new Edit.SetLabel(a, "Z", true),
            new Edit.SetNodeProperty(a, "x", null),
            new Edit.SetRelationshipProperty(typed.apply("R").id(), "w", 2),
            new Edit.DeleteRelationship(typed.apply("S").id()),
            new Edit.DeleteNode(typed.apply("S").to().id()));

    database.apply(edits);

    assertThat(Awkward.contents(database.read()))
        .isEqualTo(Awkward.contents(graph.with(edits)))
        .hasSize(3);
  }

  @Test
  void editsForAnotherGraphWriteNothing() {
    List<Edit> edits =
        List.of(
            new Edit.CreateNode("new", Set.of("A"), Map.of()),
            new Edit.CreateRelationship("ana", "KNOWS", "new", Map.of()));

    assertThatThrownBy(() -> database.apply(edits)).hasMessageContaining("Nothing was written");
    assertThat(database.isEmpty()).isTrue();
  }

  @Test
  void recordsEveryWayToRunAQueryOnce() {
    RecordingDriver driver = RecordingDriver.wrap(RealNeo4j.driver());
    String text = "RETURN $n";
    try (Session session = driver.session()) {
      session.run(text, Map.of("n", 1)).consume();
      session.run(text, org.neo4j.driver.Values.parameters("n", 2)).consume();
      session.run(new Query(text, Map.of("n", 3)), TransactionConfig.empty()).consume();
      try (Transaction transaction = session.beginTransaction()) {
        transaction.run(text, Map.of("n", 4)).consume();
      }
      session.executeRead(tx -> tx.run(text, Map.of("n", 5)).consume());
      session.executeWriteWithoutResult(tx -> tx.run(text, Map.of("n", 6)));
    }
    driver.executableQuery(text).withParameters(Map.of("n", 7)).execute();
    AsyncSession async = driver.session(AsyncSession.class);
    async
        .executeReadAsync(
            tx -> tx.runAsync(text, Map.of("n", 8)).thenCompose(cursor -> cursor.consumeAsync()))
        .thenCompose(done -> async.beginTransactionAsync())
        .thenCompose(
            tx -> tx.runAsync(text, Map.of("n", 9)).thenCompose(cursor -> tx.commitAsync()))
        .thenCompose(done -> async.closeAsync())
        .toCompletableFuture()
        .join();
    ReactiveSession reactive = driver.session(ReactiveSession.class);
    Flux.from(
            reactive.executeRead(
                tx ->
                    Mono.from(tx.run(text, Map.of("n", 10))).flatMapMany(ReactiveResult::consume)))
        .then(Mono.defer(() -> Mono.from(reactive.beginTransaction())))
        .flatMap(
            tx ->
                Mono.from(tx.run(text, Map.of("n", 11)))
                    .flatMapMany(ReactiveResult::consume)
                    .then(Mono.from(tx.commit())))
        .then(Mono.defer(() -> Mono.from(reactive.close())))
        .block();
    driver.unwrap().executableQuery("RETURN 0").execute();

    assertThat(driver.takeQueries())
        .isEqualTo(
            LongStream.rangeClosed(1, 11)
                .mapToObj(n -> new RecordedQuery(text, Map.<String, Object>of("n", n)))
                .toList());
    assertThat(driver.takeQueries()).isEmpty();
  }
}
