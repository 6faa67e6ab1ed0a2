package dev.prebug.core.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.clock.VirtualClock;
import dev.prebug.clock.VirtualTime;
import dev.prebug.core.bus.Subscription;
import dev.prebug.core.docs.Shop.Order;
import dev.prebug.core.docs.Shop.Place;
import dev.prebug.core.docs.Shop.Ship;
import dev.prebug.core.docs.Shop.Status;
import dev.prebug.core.http.LoopbackServer;
import dev.prebug.core.http.Request;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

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
  void existingDataPublishesNothing() {
    shop.orders.addAll(List.of(new Order("0001", Status.Shipped, clock.today())));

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
