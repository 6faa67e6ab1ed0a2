package dev.prebug.core.report;

import java.util.List;
import java.util.Locale;

/** Builds HTML in which text and attribute values are always escaped. */
final class Html {
  private final StringBuilder out = new StringBuilder();

  /** Adds an element. A tag such as {@code td.changed} names its classes after dots. */
  void element(String tag, Runnable children, String... attributes) {
    int dot = tag.indexOf('.');
    String name = dot < 0 ? tag : tag.substring(0, dot);
    out.append('<').append(name);
    if (dot >= 0) {
      attribute("class", tag.substring(dot + 1).replace('.', ' '));
    }
    for (int i = 0; i < attributes.length; i += 2) {
      attribute(attributes[i], attributes[i + 1]);
    }
    out.append('>');
    children.run();
    out.append("</").append(name).append('>');
    if (List.of("tr", "li", "p", "div", "section", "details").contains(name)) {
      out.append('\n');
    }
  }

  /** Adds an element that holds only text. */
  void element(String tag, String text, String... attributes) {
    element(tag, () -> text(text), attributes);
  }

  /** Adds an element unless its text is empty. */
  void optional(String tag, String text) {
    if (!text.isEmpty()) {
      element(tag, text);
    }
  }

  void list(String tag, List<String> items) {
    if (!items.isEmpty()) {
      element(tag, () -> items.forEach(item -> element("li", item)));
    }
  }

  /** Adds a table that scrolls sideways where the screen is too narrow for it. */
  void table(String tag, List<String> titles, Runnable rows) {
    Runnable head =
        () -> element("tr", () -> titles.forEach(title -> element("th", title, "scope", "col")));
    element(
        "div.scroll",
        () ->
            element(
                tag,
                () -> {
                  element("thead", head);
                  element("tbody", rows);
                }),
        "tabindex",
        "0");
  }

  /** Adds a cell's value, so that an empty one can be seen. */
  void value(String value) {
    if (value.isEmpty()) {
      element("span.empty", "empty");
    } else {
      text(value);
    }
  }

  private void attribute(String name, String value) {
    out.append(' ').append(name).append("=\"");
    text(value);
    out.append('"');
  }

  void text(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '&' -> out.append("&amp;");
        case '<' -> out.append("&lt;");
        case '>' -> out.append("&gt;");
        case '"' -> out.append("&quot;");
        case '\n', '\r', '\t' -> out.append(c);
        // A browser would drop a control character, which may be the very thing that differs.
        default -> out.append(c < ' ' ? (char) ('␀' + c) : c);
      }
    }
  }

  /** Adds our own markup as it is. */
  void raw(String markup) {
    out.append(markup);
  }

  static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  @Override
  public String toString() {
    return out.toString();
  }
}
