package dev.prebug.examples.graphapi;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.neo4j.driver.Driver;

/** Serves the API of openapi.yaml on a free loopback port. */
public final class ClubServer implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Clubs clubs;
  private final HttpServer server;

  /** Declares the constraints and starts the server. */
  public ClubServer(Driver driver) {
    driver
        .executableQuery("CREATE CONSTRAINT IF NOT EXISTS FOR (u:User) REQUIRE u.id IS UNIQUE")
        .execute();
    driver
        .executableQuery("CREATE CONSTRAINT IF NOT EXISTS FOR (c:Club) REQUIRE c.name IS UNIQUE")
        .execute();
    clubs = new Clubs(driver);
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::handle);
    server.start();
  }

  /** Returns the address that the paths start from. */
  public URI uri() {
    return URI.create("http://localhost:" + server.getAddress().getPort());
  }

  private void handle(HttpExchange exchange) throws IOException {
    Reply reply;
    try {
      reply = route(exchange);
    } catch (NumberFormatException | JsonProcessingException e) {
      reply = Reply.error(400, "malformed request");
    }
    byte[] body = reply.body() == null ? new byte[0] : JSON.writeValueAsBytes(reply.body());
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    // On a kept connection, this server's separate header and body packets wait 40 ms for an ACK.
    exchange.getResponseHeaders().set("Connection", "close");
    exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
    try (OutputStream out = exchange.getResponseBody()) {
      if (body.length > 0) {
        out.write(body);
      }
    }
  }

  private Reply route(HttpExchange exchange) throws IOException {
    Matcher path =
        Pattern.compile("/(\\w+)(?:/([^/]+))?(/\\w+)?").matcher(exchange.getRequestURI().getPath());
    String route =
        !path.matches()
            ? ""
            : path.group(1)
                + (path.group(2) == null ? "" : "/*")
                + Objects.toString(path.group(3), "");
    String query = Objects.toString(exchange.getRequestURI().getQuery(), "olderThan=0");
    JsonNode body = JSON.readTree(exchange.getRequestBody());
    return switch (exchange.getRequestMethod() + " " + route) {
      case "POST users" ->
          clubs.register(
              body.path("id").asLong(), body.path("name").asText(), body.path("age").asLong());
      case "GET users/*" -> clubs.user(Long.parseLong(path.group(2)));
      case "GET users/*/friends" ->
          clubs.friends(
              Long.parseLong(path.group(2)), Long.parseLong(query.replace("olderThan=", "")));
      case "GET users/*/suggestions" -> clubs.suggestions(Long.parseLong(path.group(2)));
      case "POST clubs/*/members" -> clubs.join(path.group(2), body.path("user").asLong());
      default -> Reply.error(404, "no such endpoint");
    };
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
