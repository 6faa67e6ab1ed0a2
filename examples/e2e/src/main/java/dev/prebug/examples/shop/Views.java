package dev.prebug.examples.shop;

import static java.util.stream.Collectors.joining;

import java.util.Map;

/** The shop's pages. Nothing that a visitor typed is shown on them. */
final class Views {
  private Views() {}

  static String catalogue(Map<String, String> namesBySku, boolean express) {
    String buttons =
        namesBySku.entrySet().stream()
            .map(
                product ->
                    "<button name=sku value=%s>Buy %s</button>"
                        .formatted(product.getKey(), product.getValue()))
            .collect(joining(" "));
    return page(
        "Kitchen shop",
        (express ? "<p>Express delivery is here!</p>" : "")
            + "<form method=post action=/orders>"
            + buttons
            + "</form>");
  }

  static String order(String number, String status) {
    return page("Order " + number, "<p role=status>" + status + "</p>");
  }

  static String orders(int count) {
    return page("Your orders", "<p role=status>" + count + " orders</p>");
  }

  static String sorry() {
    return page("Sorry", "<p role=alert>Something went wrong.</p>");
  }

  private static String page(String title, String body) {
    return """
        <!doctype html><html lang=en><title>%1$s</title><link rel=icon href="data:,">
        <body style="font: 24px system-ui; margin: 3rem"><h1>%1$s</h1>%2$s
        """
        .formatted(title, body);
  }
}
