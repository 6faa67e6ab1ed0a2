package dev.prebug.examples.orders;

import dev.prebug.core.bus.ReceivedMessage;
import dev.prebug.core.http.Endpoint;
import dev.prebug.core.http.Request;
import dev.prebug.core.wire.DotNetJson;
import java.math.BigDecimal;
import java.util.Map;

/**
 * The warehouse system as first written. It passes a demo, and {@link MendedWarehouse} fixes it.
 */
public class Warehouse {
  /** Whether the pickers may go ahead. */
  public enum Status {
    HELD,
    RELEASED,
    CANCELLED
  }

  /** What is in a bin. */
  public record Stock(String sku, String articleNo, String bin, int onHand) {}

  /** An order for the pickers, with the value that it is insured for. */
  public record Pick(
      String orderNo, String bin, int quantity, BigDecimal value, String postcode, Status status) {
    Pick with(Status next) {
      return new Pick(orderNo, bin, quantity, value, postcode, next);
    }
  }

  final Map<String, Stock> stock;
  final Map<String, Pick> picks;
  private final Endpoint shop;

  /** Creates a warehouse that keeps its state in two maps, by SKU and by order number. */
  public Warehouse(Endpoint shop, Map<String, Stock> stock, Map<String, Pick> picks) {
    this.shop = shop;
    this.stock = stock;
    this.picks = picks;
  }

  /** Handles a message from the shop. */
  public void handle(ReceivedMessage message) {
    if (message.message().label().equals("Product")) {
      productChanged(message.bodyAs(Product.class));
    } else {
      orderChanged(message.bodyAs(Order.class));
    }
  }

  /** Reads everything from the shop. */
  public void importAll() {
    for (Product product : fetch("/products", Product[].class)) {
      store(product, product.onHand());
    }
    for (Order order : fetch("/orders", Order[].class)) {
      picks.put(order.orderNo(), pick(order, order.unitPrice(), importedPostcode(order)));
    }
  }

  void productChanged(Product product) {
    Stock known = stock.get(product.sku());
    store(product, (known == null ? 0 : known.onHand()) + product.received());
  }

  void orderChanged(Order order) {
    BigDecimal price = fetch("/products/" + order.article(), Product.class).price();
    Pick pick = pick(order, price, order.postcode());
    picks.putIfAbsent(order.orderNo(), pick.with(Status.RELEASED));
    picks.put(order.orderNo(), pick);
  }

  String importedPostcode(Order order) {
    return Integer.toString(Integer.parseInt(order.postcode()));
  }

  String binOf(String article) {
    Stock found = stock.get(article);
    return found == null ? "" : found.bin();
  }

  final void store(Product product, int onHand) {
    stock.put(product.sku(), new Stock(product.sku(), product.articleNo(), product.bin(), onHand));
  }

  final Pick pick(Order order, BigDecimal unitPrice, String postcode) {
    Status open = order.paid() ? Status.RELEASED : Status.HELD;
    return new Pick(
        order.orderNo(),
        binOf(order.article()),
        order.quantity(),
        unitPrice.multiply(BigDecimal.valueOf(order.quantity())),
        postcode,
        order.cancelled() ? Status.CANCELLED : open);
  }

  private <T> T fetch(String path, Class<T> type) {
    return DotNetJson.aspNetCore().read(shop.answer(Request.of("GET", path)).body(), type);
  }
}
