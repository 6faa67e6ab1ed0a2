package dev.prebug.core.docs;

import dev.prebug.clock.Schedule;
import dev.prebug.clock.VirtualClock;
import dev.prebug.core.bus.Filter;
import dev.prebug.core.bus.Right;
import dev.prebug.core.bus.ServiceBus;
import dev.prebug.core.bus.Topic;
import dev.prebug.core.producer.Entities;
import dev.prebug.core.producer.Paging;
import dev.prebug.core.producer.Producer;
import dev.prebug.core.wire.DotNetJson;
import dev.prebug.core.wire.DotNetName;
import dev.prebug.core.wire.DotNetValue;
import dev.prebug.core.wire.Naming;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** The emulator that the pages about producers derive from a C# service. */
final class Shop extends Producer<Shop.Command> {
  enum Status {
    @DotNetValue(1)
    Placed,
    Shipped,
    Lapsed
  }

  record Order(String id, Status status, LocalDate placed) {}

  record OrderDto(@DotNetName("OrderID") String id, Status status) {
    static OrderDto of(Order order) {
      return new OrderDto(order.id(), order.status());
    }
  }

  sealed interface Command {}

  record Place(String id) implements Command {}

  record Ship(String id) implements Command {}

  final Entities<String, Order> orders = entities("orders", Order::id);
  final ServiceBus bus =
      ServiceBus.on(clock(), "shop").sharedAccessKey("billing", "not a secret", Right.LISTEN);
  final Topic events = bus.createTopic("orders").json(DotNetJson.serializerDefaults());

  Shop(VirtualClock clock) {
    super(clock);
    events.createSubscription("billing").rule(Filter.sql("sys.Label <> 'Placed'"));

    handle(Place.class, place -> save(new Order(place.id(), Status.Placed, today())));
    handle(Ship.class, this::ship);
    job("lapse", Schedule.cron("0 2 * * *").in(ZoneOffset.UTC), this::lapseOldOrders);

    var recent = orders.where(order -> !order.placed().isBefore(today().minusDays(30)));
    rest()
        .json(DotNetJson.aspNetCore().enumsAsStrings(Naming.CAMEL_CASE))
        .get("/api/orders/{id}", call -> recent.find(call.path("id")).map(OrderDto::of))
        .get(
            "/api/orders",
            call -> {
              var shown = call.query("all", Boolean.class).orElse(false) ? orders : recent;
              var paging = Paging.byNumber("page", "pageSize").maxSize(500);
              return call.page(shown.all(), paging).map(OrderDto::of);
            });
  }

  private void ship(Ship command) {
    Order order = orders.get(command.id());
    require(order.status() == Status.Placed, "Only a placed order can be shipped");
    save(new Order(order.id(), Status.Shipped, order.placed()));
  }

  private void lapseOldOrders() {
    orders.stream()
        .filter(order -> order.status() == Status.Placed)
        .filter(order -> order.placed().isBefore(today().minusDays(30)))
        .forEach(order -> save(new Order(order.id(), Status.Lapsed, order.placed())));
  }

  private void save(Order order) {
    orders.put(order);
    events.publish(OrderDto.of(order), message -> message.withLabel(order.status().name()));
  }
}
