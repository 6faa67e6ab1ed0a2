package dev.prebug.examples.shop;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;

/** The page of one order, or the list of all. */
record OrderPage(Page page) {
  static OrderPage openList(Page page) {
    page.navigate("/orders");
    return new OrderPage(page);
  }

  OrderPage reload() {
    page.reload();
    return this;
  }

  String status() {
    return page.getByRole(AriaRole.STATUS).textContent();
  }
}
