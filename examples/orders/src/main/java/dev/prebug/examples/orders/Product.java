package dev.prebug.examples.orders;

import java.math.BigDecimal;

/**
 * A product, as the shop keeps and sends it.
 *
 * @param sku the shop's own id, which was copied from the article number when the shop opened
 * @param articleNo the ERP system's id
 * @param received how many came in with the latest change
 * @param version rises with each change
 */
public record Product(
    String sku,
    String articleNo,
    String bin,
    BigDecimal price,
    int onHand,
    int received,
    int version) {

  Product with(BigDecimal newPrice, int arrived) {
    return new Product(sku, articleNo, bin, newPrice, onHand + arrived, arrived, version + 1);
  }
}
