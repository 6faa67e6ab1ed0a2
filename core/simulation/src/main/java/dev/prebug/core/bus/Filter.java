package dev.prebug.core.bus;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.function.Predicate;

/**
 * Decides which messages a subscription takes. As in Azure, it sees properties and never the body.
 */
public final class Filter {
  /** Takes every message, like the rule {@code $Default} of a new subscription. */
  public static final Filter ALL = new Filter(message -> true);

  /** Takes no message. */
  public static final Filter NONE = new Filter(message -> false);

  private final Predicate<Message> test;

  private Filter(Predicate<Message> test) {
    this.test = test;
  }

  /** Returns a correlation filter on the label. Letter case counts. */
  public static Filter label(String label) {
    requireNonNull(label, "label");
    return new Filter(message -> message.label().equals(label));
  }

  /** Returns a correlation filter on the correlation id. Letter case counts. */
  public static Filter correlationId(String id) {
    requireNonNull(id, "id");
    return new Filter(message -> message.correlationId().equals(Optional.of(id)));
  }

  /** Returns a correlation filter on a custom property. Letter case counts in the value. */
  public static Filter property(String name, Object value) {
    requireNonNull(value, "value");
    return new Filter(
        message -> message.property(name).filter(own -> same(own, value)).isPresent());
  }

  /**
   * Returns a SQL filter, such as {@code sys.Label = 'Deleted' AND quantity > 10}.
   *
   * @throws IllegalArgumentException if the expression is not valid, or uses what is not modelled
   */
  public static Filter sql(String expression) {
    return new Filter(SqlFilter.compile(expression));
  }

  /** Returns a filter that takes what both take, like a correlation filter with several fields. */
  public Filter and(Filter other) {
    return new Filter(test.and(other.test));
  }

  boolean takes(Message message) {
    return test.test(message);
  }

  private static boolean same(Object one, Object other) {
    if (one instanceof Number a && other instanceof Number b) {
      return a.doubleValue() == b.doubleValue() && a.longValue() == b.longValue();
    }
    return one.equals(other);
  }
}
