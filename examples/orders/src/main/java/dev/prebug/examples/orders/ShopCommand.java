package dev.prebug.examples.orders;

import java.math.BigDecimal;

/** What customers and staff can do in the shop. */
public sealed interface ShopCommand {
  /** Orders an article at today's price. */
  record Place(String orderNo, String article, int quantity, boolean paid) implements ShopCommand {}

  /** Pays for an order. */
  record Pay(String orderNo) implements ShopCommand {}

  /** Cancels an order. */
  record Cancel(String orderNo) implements ShopCommand {}

  /** Changes a price. Orders keep the price at which they were placed. */
  record Reprice(String article, BigDecimal price) implements ShopCommand {}

  /** Books goods in. */
  record Receive(String article, int quantity) implements ShopCommand {}
}
