package dev.prebug.core.explore.internal.source;

import dev.prebug.core.journal.Entry;
import dev.prebug.support.JsonText;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;

/**
 * What the producer said about one thing: an object in a message or a response.
 *
 * @param channel the topic and label or the route, and the place of the object in the body
 * @param values each plain value by its path, such as {@code address.city}; empty for null
 * @param unquoted the paths of the numbers, booleans and nulls
 * @param commands how many commands came before it, which orders statements of different runs
 * @param received whether it reached the consumer
 */
public record Statement(
    String channel,
    Map<String, String> values,
    Set<String> unquoted,
    Entry entry,
    int commands,
    boolean received) {
  static final Comparator<Statement> BY_AGE =
      Comparator.<Statement, Instant>comparing(said -> said.entry.time())
          .thenComparingInt(Statement::commands);

  public String value(String property) {
    return values.getOrDefault(property, "");
  }

  /** Returns a property's value as the JSON that was sent. */
  public String json(String property) {
    String value = value(property);
    return !unquoted.contains(property)
        ? JsonText.compact(value)
        : value.isEmpty() ? "null" : value;
  }

  /** Returns the message or request that it was part of. */
  public String carrier() {
    if (entry instanceof Entry.Exchange exchange) {
      return "the answer to " + Payloads.describe(exchange.request());
    }
    String label = ((Entry.Message) entry).label();
    return label.isEmpty() ? "a message" : "the message " + label;
  }
}
