package dev.prebug.examples.orders;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.bus.ServiceBus;
import dev.prebug.core.bus.Subscription;
import dev.prebug.core.bus.Topic;
import dev.prebug.core.data.DataRow;
import dev.prebug.core.data.Dataset;
import dev.prebug.core.producer.Entities;
import dev.prebug.core.producer.Producer;
import dev.prebug.examples.orders.ShopCommand.Cancel;
import dev.prebug.examples.orders.ShopCommand.Pay;
import dev.prebug.examples.orders.ShopCommand.Place;
import dev.prebug.examples.orders.ShopCommand.Receive;
import dev.prebug.examples.orders.ShopCommand.Reprice;
import java.math.BigDecimal;
import java.util.List;

/** The emulated shop. Each change goes out whole on a topic, and REST serves the present state. */
public final class Shop extends Producer<ShopCommand> {
  private final Entities<String, Product> products = entities("products", Product::articleNo);
  private final Entities<String, Order> orders = entities("orders", Order::orderNo);
  private final Topic changes = ServiceBus.on(clock(), "shop").createTopic("changes");
  private final Subscription forWarehouse = changes.createSubscription("warehouse");

  /** Opens the shop, and publishes its products and orders. */
  public Shop(VirtualClock clock, Dataset data) {
    super(clock);
    handle(Place.class, c -> place(c.orderNo(), c.article(), c.quantity(), "7010", c.paid()));
    handle(Pay.class, this::pay);
    handle(Cancel.class, this::cancel);
    handle(Reprice.class, c -> save(products.get(c.article()).with(c.price(), 0)));
    handle(Receive.class, this::receive);
    rest()
        .get("/products", call -> products.all())
        .get("/products/{articleNo}", call -> products.find(call.path("articleNo")))
        .get("/orders", call -> orders.all());

    data.table("products").rows().forEach(this::stock);
    for (DataRow row : data.table("orders").rows()) {
      place(
          row.text("orderNo"),
          row.text("article"),
          row.integer("quantity"),
          row.text("postcode"),
          row.bool("paid"));
    }
  }

  /** Returns the warehouse's subscription. */
  public Subscription subscription() {
    return forWarehouse;
  }

  /** Returns the number of every article. */
  public List<String> articles() {
    return products.stream().map(Product::articleNo).toList();
  }

  /** Returns the number of every order. */
  public List<String> orderNumbers() {
    return orders.stream().map(Order::orderNo).toList();
  }

  /** Returns whether an order has been paid for. */
  public boolean isPaid(String orderNo) {
    return orders.get(orderNo).paid();
  }

  private void stock(DataRow row) {
    int onHand = row.integer("onHand");
    save(
        new Product(
            row.text("sku"),
            row.text("articleNo"),
            row.text("bin"),
            row.decimal("price"),
            onHand,
            onHand,
            1));
  }

  private void place(String orderNo, String article, int quantity, String postcode, boolean paid) {
    require(!orders.contains(orderNo), "the order number is taken");
    BigDecimal price = products.get(article).price();
    save(new Order(orderNo, article, quantity, price, postcode, paid, false, 1));
  }

  private void pay(Pay command) {
    Order order = orders.get(command.orderNo());
    require(!order.paid() && !order.cancelled(), "there is nothing to pay");
    save(order.with(true, false));
  }

  private void cancel(Cancel command) {
    Order order = orders.get(command.orderNo());
    require(!order.cancelled(), "the order is cancelled already");
    save(order.with(order.paid(), true));
  }

  private void receive(Receive command) {
    Product product = products.get(command.article());
    save(product.with(product.price(), command.quantity()));
  }

  private void save(Product product) {
    products.put(product);
    changes.publish(product, message -> message.withLabel("Product"));
  }

  private void save(Order order) {
    orders.put(order);
    changes.publish(order, message -> message.withLabel("Order"));
  }
}
