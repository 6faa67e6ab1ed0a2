package dev.prebug.examples.graphapi;

import dev.prebug.graph.api.ApiUnderTest;
import dev.prebug.graph.neo4j.RecordingDriver;
import java.util.function.Supplier;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.configuration.connectors.BoltConnector;
import org.neo4j.configuration.helpers.SocketAddress;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.harness.Neo4j;
import org.neo4j.harness.Neo4jBuilders;

/** Starts Neo4j and the API once for all tests, the generated ones included. */
public final class RunningApi implements Supplier<ApiUnderTest> {
  private static final ApiUnderTest API = start();

  private static ApiUnderTest start() {
    Neo4j neo4j =
        Neo4jBuilders.newInProcessBuilder()
            .withDisabledServer()
            .withConfig(GraphDatabaseSettings.udc_enabled, false)
            .withConfig(GraphDatabaseSettings.preallocate_logical_logs, false)
            .withConfig(BoltConnector.listen_address, new SocketAddress("127.0.0.1", 0))
            .build();
    RecordingDriver driver = RecordingDriver.wrap(GraphDatabase.driver(neo4j.boltURI()));
    ClubServer server = new ClubServer(driver);
    ApiUnderTest api = ApiUnderTest.builder().baseUri(server.uri()).driver(driver).build();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  server.close();
                  driver.close();
                  neo4j.close();
                }));
    return api;
  }

  @Override
  public ApiUnderTest get() {
    return API;
  }
}
