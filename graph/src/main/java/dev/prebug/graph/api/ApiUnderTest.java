package dev.prebug.graph.api;

import static java.util.Objects.requireNonNull;

import dev.prebug.graph.Graph;
import dev.prebug.graph.api.internal.ApiClient;
import dev.prebug.graph.api.internal.HttpSender;
import dev.prebug.graph.neo4j.Neo4jDatabase;
import dev.prebug.graph.neo4j.RecordingDriver;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Driver;

/**
 * A running API and the database behind it. Each request gets a fixture of its own, and the
 * database is emptied afterwards. One that already holds data is refused, unless it is declared
 * {@linkplain Builder#disposable() disposable}.
 */
public final class ApiUnderTest {
  final ApiClient client;
  private final Driver driver;

  private ApiUnderTest(Builder builder) {
    driver = requireNonNull(builder.driver, "Set the driver");
    client =
        new ApiClient(
            new HttpSender(
                requireNonNull(builder.baseUri, "Set the baseUri"),
                builder.headers,
                builder.identities,
                builder.timeout),
            builder.database == null
                ? Neo4jDatabase.of(driver)
                : Neo4jDatabase.of(driver, builder.database),
            builder.disposable);
  }

  /** Starts a description, which needs a base URI and a driver. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Creates the fixture, sends the request, reads the graph, and empties the database again.
   *
   * @throws IllegalStateException if the database holds data and is not disposable
   */
  public ApiResponse send(Graph fixture, ApiRequest request) {
    return sendAll(fixture, request).get(0);
  }

  /**
   * Sends requests one after the other on one fixture, and returns their answers.
   *
   * @throws IllegalArgumentException if a request refers to what an earlier answer does not hold
   * @throws IllegalStateException if the database holds data and is not disposable
   */
  public List<ApiResponse> sendAll(Graph fixture, ApiRequest... requests) {
    return client.responses(fixture, List.of(requests));
  }

  RecordingDriver recorder() {
    if (driver instanceof RecordingDriver recording) {
      return recording;
    }
    throw new IllegalStateException(
        "The search needs to see the queries: give RecordingDriver.wrap(driver) to both the application and ApiUnderTest");
  }

  /** Describes an API under test. */
  public static final class Builder {
    private final Map<String, String> headers = new HashMap<>();
    private final Map<String, Map<String, String>> identities = new LinkedHashMap<>();
    private @Nullable URI baseUri;
    private @Nullable Driver driver;
    private @Nullable String database;
    private Duration timeout = Duration.ofSeconds(60);
    private boolean disposable;

    private Builder() {}

    /**
     * Sets what comes before the path of each endpoint, such as {@code http://localhost:8080/api}.
     */
    public Builder baseUri(URI baseUri) {
      if (baseUri.getHost() == null
          || baseUri.getRawQuery() != null
          || baseUri.getRawFragment() != null) {
        throw new IllegalArgumentException(
            "A base URI needs a scheme and a host, and no query: " + baseUri);
      }
      this.baseUri = baseUri;
      return this;
    }

    /** Sets the driver. For a search, it must be the {@link RecordingDriver} that the API uses. */
    public Builder driver(Driver driver) {
      this.driver = driver;
      return this;
    }

    /** Names the database that the API uses, if that is not the home database. */
    public Builder database(String name) {
      this.database = name;
      return this;
    }

    /** Adds a header to every request, such as a token. It is never written into a test. */
    public Builder header(String name, String value) {
      headers.put(name, value);
      return this;
    }

    /**
     * Declares someone who may send requests, with the headers that prove it. The search tries each
     * identity, and none. Tests hold only the name. Use the id or user name by which the API knows
     * the person, since the search also tries it as a value in paths and bodies.
     */
    public Builder identity(String name, Map<String, String> headers) {
      identities.put(requireNonNull(name, "name"), Map.copyOf(headers));
      return this;
    }

    /** Sets how long to wait for an answer, which is a minute otherwise. */
    public Builder timeout(Duration timeout) {
      this.timeout = requireNonNull(timeout, "timeout");
      return this;
    }

    /** Allows whatever the database already holds to be deleted for good. */
    public Builder disposable() {
      this.disposable = true;
      return this;
    }

    /** Returns the API. Nothing is contacted yet. */
    public ApiUnderTest build() {
      return new ApiUnderTest(this);
    }
  }
}
