package dev.prebug.examples.shop;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;

/** The front page, where a visitor buys. */
record CataloguePage(Page page) {
  static CataloguePage open(Page page) {
    page.navigate("/");
    return new CataloguePage(page);
  }

  OrderPage buy(String product) {
    button(product).click();
    page.waitForURL("**/orders/*");
    return new OrderPage(page);
  }

  /** Buys from a page that was opened before the product was withdrawn, and returns the alert. */
  String buyWithdrawn(String product) {
    button(product).evaluate("button => button.value = 'withdrawn'");
    button(product).click();
    return page.getByRole(AriaRole.ALERT).textContent();
  }

  boolean offersExpressDelivery() {
    return page.getByText("Express delivery").isVisible();
  }

  private Locator button(String product) {
    return page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName("Buy " + product));
  }
}
