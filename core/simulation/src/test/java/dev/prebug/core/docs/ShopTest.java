package dev.prebug.core.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.clock.VirtualClock;
import dev.prebug.clock.VirtualTime;
import dev.prebug.core.bus.Subscription;
import dev.prebug.core.data.DataRow;
import dev.prebug.core.data.Dataset;
import dev.prebug.core.docs.Shop.Order;
import dev.prebug.core.docs.Shop.Place;
import dev.prebug.core.docs.Shop.Ship;
import dev.prebug.core.docs.Shop.Status;
import dev.prebug.core.http.LoopbackServer;
import dev.prebug.core.http.Request;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@VirtualTime(start = "2026-03-02T08:00", zone = "Europe/Oslo")
class ShopTest {
  private final VirtualClock clock;
  private final Shop shop;
  private final Subscription billing;

  ShopTest(VirtualClock clock) {
    this.clock = clock;
    shop = new Shop(clock);
    billing = shop.events.subscription("billing");
  }

  @Test
  void theTwoChannelsDiffer() {
    shop.apply(new Place("0042"));
    shop.apply(new Ship("0042"));

    assertThat(billing.receive().orElseThrow().body())
        .isEqualTo("{\"OrderID\":\"0042\",\"Status\":2}");
    assertThat(shop.answer(Request.of("GET", "/api/orders/0042")).body())
        .isEqualTo("{\"orderID\":\"0042\",\"status\":\"shipped\"}");
  }

  @Test
  void theEventOfALapseNamesAnOrderThatRestNoLongerShows() {
    shop.apply(new Place("0042"));

    clock.advance(Duration.ofDays(31));

    assertThat(billing.receive().orElseThrow().message().label()).isEqualTo("Lapsed");
    assertThat(shop.answer(Request.of("GET", "/api/orders/0042")).status()).isEqualTo(404);
    assertThat(shop.answer(Request.of("GET", "/api/orders?all=true")).body()).contains("0042");
    assertThat(shop.journal().timeline()).contains("Place[id=0042]");
  }

  @Test
  void existingDataPublishesNothing(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("orders.csv"), "id;placed\n0001;2026-02-27\n");

    for (DataRow row : Dataset.read(folder).table("orders").rows()) {
      shop.orders.add(new Order(row.text("id"), Status.Shipped, row.date("placed")));
    }

    assertThat(shop.orders.contains("0001")).isTrue();

    assertThat(shop.journal().entries()).isEmpty();
  }

  @Test
  void aRealClientCanCallIt() throws Exception {
    HttpClient client = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    try (var server = LoopbackServer.serve(shop)) {
      var request = HttpRequest.newBuilder(server.uri().resolve("/api/orders")).build();
      assertThat(client.send(request, BodyHandlers.ofString()).body()).contains("\"totalCount\":0");
    }
  }
}
