package dev.prebug.graph.real;

import dev.prebug.graph.internal.value.CypherText;
import dev.prebug.graph.neo4j.Neo4jDatabase;
import java.util.List;
import java.util.Map;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.configuration.connectors.BoltConnector;
import org.neo4j.configuration.helpers.SocketAddress;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Session;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.harness.Neo4j;
import org.neo4j.harness.Neo4jBuilders;

/** The one embedded Neo4j of this JVM, started on first use. Tests take turns by {@link #LOCK}. */
public final class RealNeo4j {
  public static final String LOCK = "neo4j";

  private static final Neo4j SERVER =
      Neo4jBuilders.newInProcessBuilder()
          .withDisabledServer()
          .withConfig(GraphDatabaseSettings.udc_enabled, false)
          .withConfig(GraphDatabaseSettings.preallocate_logical_logs, false)
          .withConfig(BoltConnector.listen_address, new SocketAddress("127.0.0.1", 0))
          .build();
  private static final Driver DRIVER = GraphDatabase.driver(SERVER.boltURI(), AuthTokens.none());

  static {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  DRIVER.close();
                  SERVER.close();
                }));
  }

  private RealNeo4j() {}

  public static Driver driver() {
    return DRIVER;
  }

  static GraphDatabaseService embedded() {
    return SERVER.defaultDatabaseService();
  }

  /** The database, without data or constraints. */
  public static Neo4jDatabase emptied() {
    Neo4jDatabase database = Neo4jDatabase.of(DRIVER);
    database.deleteEverything();
    run("SHOW CONSTRAINTS YIELD name")
        .forEach(row -> run("DROP CONSTRAINT " + CypherText.name((String) row.get("name"))));
    return database;
  }

  public static List<Map<String, Object>> run(String cypher) {
    return run(cypher, Map.of());
  }

  public static List<Map<String, Object>> run(String cypher, Map<String, Object> parameters) {
    try (Session session = DRIVER.session()) {
      return session.run(cypher, parameters).list(org.neo4j.driver.Record::asMap);
    }
  }
}
