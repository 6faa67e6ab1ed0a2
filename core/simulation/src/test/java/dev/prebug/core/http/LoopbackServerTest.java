package dev.prebug.core.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.prebug.clock.VirtualClock;
import dev.prebug.clock.VirtualTime;
import dev.prebug.core.bus.Delivery;
import dev.prebug.core.bus.Fault;
import dev.prebug.core.bus.Faults;
import dev.prebug.core.bus.Right;
import dev.prebug.core.bus.ServiceBus;
import dev.prebug.core.bus.Subscription;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.journal.Journal;
import dev.prebug.core.producer.Producer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

@VirtualTime
class LoopbackServerTest {
  record Item(String id, String name) {}

  private static final class Shop extends Producer<Void> {
    Shop(VirtualClock clock) {
      super(clock);
      rest()
          .get("/items/{id}", call -> new Item(call.path("id"), call.query("name").orElse("")))
          .post("/items", call -> call.body(Item.class))
          .get("/broken", call -> Integer.valueOf("x"));
    }
  }

  private final HttpClient client =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

  @Test
  void servesAProducerToTheJdkClient(VirtualClock clock) throws Exception {
    try (LoopbackServer server = LoopbackServer.serve(new Shop(clock))) {
      HttpResponse<String> response = send(to(server, "/ITEMS/007?name=%C3%85se"));

      assertThat(server.uri().getHost()).isEqualTo("127.0.0.1");
      assertThat(response.body()).isEqualTo("{\"id\":\"007\",\"name\":\"Åse\"}");
      assertThat(response.headers().firstValue("Content-Type"))
          .contains("application/json; charset=utf-8");
      assertThat(send(to(server, "/nothing")).statusCode()).isEqualTo(404);
      assertThat(Journal.of(clock).entries(Entry.Exchange.class)).hasSize(2);
    }
  }

  @Test
  void aTaskOnTheClockCanPollTheBusOverTheSocket(VirtualClock clock) throws Exception {
    ServiceBus bus = ServiceBus.on(clock, "shop").sharedAccessKey("root", "key", Right.MANAGE);
    Subscription billing = bus.createTopic("orders").createSubscription("billing");
    String token = bus.sasToken("root", Duration.ofHours(1));
    try (LoopbackServer server = LoopbackServer.serve(bus)) {
      HttpRequest.Builder poll =
          to(server, "/orders/subscriptions/billing/messages/head?timeout=60")
              .header("Authorization", token)
              .POST(body(""));
      assertThat(clock.submit(() -> send(poll)).get().statusCode()).isEqualTo(204);

      assertThat(
              send(to(server, "/orders/messages").header("Authorization", token).POST(body("blå")))
                  .statusCode())
          .isEqualTo(201);
      HttpResponse<String> locked = send(poll);
      URI location = URI.create(locked.headers().firstValue("Location").orElseThrow());

      assertThat(locked.body()).isEqualTo("blå");
      assertThat(location.getAuthority()).isEqualTo(server.uri().getAuthority());
      assertThat(
              send(to(server, location.getRawPath()).header("Authorization", token).DELETE())
                  .statusCode())
          .isEqualTo(200);
      assertThat(billing.peek()).isEmpty();
    }
  }

  @Test
  void servesCurl(VirtualClock clock) throws Exception {
    try (LoopbackServer server = LoopbackServer.serve(new Shop(clock))) {
      assertThat(curl(server.uri() + "/items/1?name=%C3%B8"))
          .isEqualTo("{\"id\":\"1\",\"name\":\"ø\"} 200");
      assertThat(curl("-H", "Content-Type: application/json", "-d", "{}", server.uri() + "/items"))
          .isEqualTo("{\"id\":null,\"name\":null} 200");
      assertThat(curl("-d", "{}", server.uri() + "/items")).endsWith(" 415");
      assertThat(curl("-H", "Host: example.com", server.uri() + "/items/1")).endsWith(" 421");
    }
  }

  @Test
  void aFailureOfTheEndpointIsThrownOnClose(VirtualClock clock) throws Exception {
    LoopbackServer server = LoopbackServer.serve(new Shop(clock));
    try {
      assertThat(send(to(server, "/broken")).statusCode()).isEqualTo(500);
      assertThat(send(to(server, "/items/1")).statusCode()).isEqualTo(200);
    } finally {
      assertThatThrownBy(server::close).hasRootCauseInstanceOf(NumberFormatException.class);
    }
  }

  @Test
  void aBodyPastTheLimitNeverReachesTheEndpoint() throws Exception {
    List<Integer> sizes = new CopyOnWriteArrayList<>();
    Endpoint counter =
        request -> {
          sizes.add(request.body().length());
          return Response.of(204);
        };
    try (LoopbackServer server = LoopbackServer.serve(counter)) {
      String largest = "x".repeat(LoopbackServer.MAX_BODY_BYTES);

      assertThat(send(to(server, "/").POST(body(largest))).statusCode()).isEqualTo(204);
      assertThat(send(to(server, "/").POST(body(largest + "x"))).statusCode()).isEqualTo(413);
      assertThat(sizes).containsExactly(LoopbackServer.MAX_BODY_BYTES);
    }
  }

  @Test
  void aSimulatedTimeOutDropsTheConnection(VirtualClock clock) {
    Delivery.of(clock).inject(Faults.seeded(1).with(Fault.TIMEOUT, 1));
    try (LoopbackServer server = LoopbackServer.serve(new Shop(clock))) {
      assertThatThrownBy(() -> send(to(server, "/items/1"))).isInstanceOf(IOException.class);
    }
  }

  @Test
  void aLetterInAHeaderDoesNotBecomeALineBreak() throws Exception {
    // The low bytes of these two letters are a carriage return and a line feed.
    try (LoopbackServer server =
        LoopbackServer.serve(request -> Response.of(200).withHeader("Name", "čĊOther: 1"))) {
      HttpResponse<String> response = send(to(server, "/"));

      assertThat(response.headers().firstValue("Other")).isEmpty();
      assertThat(response.headers().firstValue("Name").orElseThrow()).endsWith("Other: 1");
    }
  }

  private static HttpRequest.Builder to(LoopbackServer server, String path) {
    return HttpRequest.newBuilder(URI.create(server.uri() + path));
  }

  private static HttpRequest.BodyPublisher body(String text) {
    return HttpRequest.BodyPublishers.ofString(text);
  }

  private HttpResponse<String> send(HttpRequest.Builder request)
      throws IOException, InterruptedException {
    return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  private static String curl(String... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of("curl", "-q", "-sS", "--noproxy", "127.0.0.1", "-w", " %{http_code}"));
    command.addAll(List.of(arguments));
    Process process;
    try {
      process = new ProcessBuilder(command).redirectErrorStream(true).start();
    } catch (IOException e) {
      return abort("curl is not installed");
    }
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
