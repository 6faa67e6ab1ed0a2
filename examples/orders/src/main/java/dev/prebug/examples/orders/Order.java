package dev.prebug.examples.orders;

import java.math.BigDecimal;

/**
 * An order, as the shop keeps and sends it.
 *
 * @param article the ERP system's article number
 * @param version rises with each change
 */
public record Order(
    String orderNo,
    String article,
    int quantity,
    BigDecimal unitPrice,
    String postcode,
    boolean paid,
    boolean cancelled,
    int version) {

  Order with(boolean nowPaid, boolean nowCancelled) {
    return new Order(
        orderNo, article, quantity, unitPrice, postcode, nowPaid, nowCancelled, version + 1);
  }
}
