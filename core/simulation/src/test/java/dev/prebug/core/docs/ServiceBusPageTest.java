package dev.prebug.core.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.clock.VirtualClock;
import dev.prebug.clock.VirtualTime;
import dev.prebug.core.bus.Delivery;
import dev.prebug.core.bus.Fault;
import dev.prebug.core.bus.Faults;
import dev.prebug.core.bus.Right;
import dev.prebug.core.bus.ServiceBus;
import dev.prebug.core.http.Request;
import java.time.Duration;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

@VirtualTime
class ServiceBusPageTest {
  record Shipped(String orderId) {}

  @Test
  void peekLockOverRest(VirtualClock clock) {
    var bus = ServiceBus.on(clock, "shop").sharedAccessKey("billing", "not a secret", Right.LISTEN);
    var orders = bus.createTopic("orders");
    var billing = orders.createSubscription("billing").lockDuration(Duration.ofSeconds(30));
    orders.publish(new Shipped("0042"), message -> message.withLabel("Shipped"));

    var poll =
        Request.of("POST", billing.address() + "/messages/head?timeout=0")
            .withHeader("Authorization", bus.sasToken("billing", Duration.ofHours(1)));
    assertThat(bus.answer(poll).status()).isEqualTo(201);
    assertThat(bus.answer(poll).status()).isEqualTo(204);

    clock.advance(Duration.ofSeconds(30));
    assertThat(billing.receive().orElseThrow().deliveryCount()).isEqualTo(2);
  }

  @Test
  void aJavaConsumerUnderFaults(VirtualClock clock) {
    var orders = ServiceBus.on(clock, "shop").createTopic("orders");
    var billing = orders.createSubscription("billing");

    var invoices = new ArrayList<String>();
    billing.onMessage(message -> invoices.add(message.bodyAs(Shipped.class).orderId()));

    Delivery.of(clock).inject(Faults.seeded(7).with(Fault.DUPLICATE, 1).with(Fault.DELAY, 0.3));
    orders.publish(new Shipped("0042"));
    clock.advance(Duration.ofHours(1));

    assertThat(invoices).containsExactly("0042", "0042");
  }
}
