package dev.prebug.graph.api;

import static java.util.Objects.requireNonNull;

import dev.prebug.graph.Graph;
import dev.prebug.graph.neo4j.Neo4jDatabase;
import dev.prebug.graph.neo4j.RecordingDriver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Driver;

/**
 * A running API and the database behind it. Each request gets a fixture of its own, and the
 * database is emptied afterwards. One that already holds data is refused, unless it is declared
 * {@linkplain Builder#disposable() disposable}.
 */
public final class ApiUnderTest {
  private final String base;
  private final Driver driver;
  private final Neo4jDatabase database;
  private final Map<String, String> headers;
  private final Duration timeout;
  private final boolean disposable;
  // It follows no redirect and uses no proxy, so requests go to the base URI and nowhere else.
  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  private ApiUnderTest(Builder builder) {
    base = requireNonNull(builder.baseUri, "Set the baseUri").toString().replaceFirst("/$", "");
    driver = requireNonNull(builder.driver, "Set the driver");
    database =
        builder.database == null
            ? Neo4jDatabase.of(driver)
            : Neo4jDatabase.of(driver, builder.database);
    headers = Map.copyOf(builder.headers);
    timeout = builder.timeout;
    disposable = builder.disposable;
  }

  /** Starts a description, which needs a base URI and a driver. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Creates the fixture, sends the request, and empties the database again.
   *
   * @throws IllegalStateException if the database holds data and is not disposable
   */
  public synchronized ApiResponse send(Graph fixture, ApiRequest request) {
    claim();
    try {
      if (!fixture.nodes().isEmpty()) {
        database.create(fixture);
      }
      return exchange(request);
    } finally {
      database.deleteEverything();
    }
  }

  /** An empty graph with the database's constraints. */
  Graph emptyGraph() {
    claim();
    return database.read();
  }

  RecordingDriver recorder() {
    if (driver instanceof RecordingDriver recording) {
      return recording;
    }
    throw new IllegalStateException(
        "The search needs to see the queries: give RecordingDriver.wrap(driver) to both the application and ApiUnderTest");
  }

  private void claim() {
    if (!database.isEmpty()) {
      if (!disposable) {
        throw new IllegalStateException(
            "The database holds data, which these tests would delete. Nothing was changed. Use an empty database or, if its data may be lost, call disposable() on ApiUnderTest.builder().");
      }
      database.deleteEverything();
    }
  }

  private ApiResponse exchange(ApiRequest request) {
    String json = request.json();
    HttpRequest.Builder http =
        HttpRequest.newBuilder(URI.create(base + request.target()))
            .timeout(timeout)
            .method(
                request.method(),
                json == null
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofString(json));
    if (json != null) {
      http.setHeader("Content-Type", "application/json");
    }
    request.headers().forEach(http::setHeader);
    headers.forEach(http::setHeader);
    try {
      HttpResponse<String> response =
          client.send(http.build(), HttpResponse.BodyHandlers.ofString());
      return new ApiResponse(response.statusCode(), response.body());
    } catch (IOException e) {
      throw new UncheckedIOException("No answer from " + base + " to " + request, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while waiting for " + request, e);
    }
  }

  /** Describes an API under test. */
  public static final class Builder {
    private final Map<String, String> headers = new HashMap<>();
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
