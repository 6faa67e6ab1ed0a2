package dev.prebug.examples.orders;

import dev.prebug.core.http.Endpoint;
import java.util.HashMap;
import java.util.Map;

/** The warehouse system after the finders' report. */
public final class MendedWarehouse extends Warehouse {
  private final Map<String, Integer> versions = new HashMap<>();

  /** Creates a warehouse that keeps its state in two maps, by SKU and by order number. */
  public MendedWarehouse(Endpoint shop, Map<String, Stock> stock, Map<String, Pick> picks) {
    super(shop, stock, picks);
  }

  // Takes the total, since adding what was received counts a second delivery twice.
  @Override
  void productChanged(Product product) {
    if (isNews("product " + product.sku(), product.version())) {
      store(product, product.onHand());
    }
  }

  // One write, so that no picker sees a wrong status; and the order's price, not today's.
  @Override
  void orderChanged(Order order) {
    if (isNews("order " + order.orderNo(), order.version())) {
      picks.put(order.orderNo(), pick(order, order.unitPrice(), order.postcode()));
    }
  }

  // Oslo's postcodes begin with a zero.
  @Override
  String importedPostcode(Order order) {
    return order.postcode();
  }

  // An order names the ERP system's article number, not the SKU.
  @Override
  String binOf(String article) {
    return stock.values().stream()
        .filter(each -> each.articleNo().equals(article))
        .findFirst()
        .orElseThrow()
        .bin();
  }

  // Messages can overtake each other.
  private boolean isNews(String subject, int version) {
    return versions.merge(subject, version, Math::max) == version;
  }
}
