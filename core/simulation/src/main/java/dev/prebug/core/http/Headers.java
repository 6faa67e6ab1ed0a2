package dev.prebug.core.http;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * HTTP headers in order. A name may repeat, and is looked up without regard to letter case.
 *
 * @param all every header, in order
 */
public record Headers(List<Header> all) {
  /** No headers. */
  public static final Headers NONE = new Headers(List.of());

  /**
   * One header line.
   *
   * @param name the name as it was written
   * @param value the value
   */
  public record Header(String name, String value) {}

  /** Copies the list. */
  public Headers {
    all = List.copyOf(all);
  }

  /** Returns these headers and one more. */
  public Headers plus(String name, String value) {
    List<Header> more = new ArrayList<>(all);
    more.add(new Header(name, value));
    return new Headers(more);
  }

  /** Returns every value of a name, in order. */
  public List<String> values(String name) {
    return all.stream().filter(h -> h.name().equalsIgnoreCase(name)).map(Header::value).toList();
  }

  /** Returns the first value of a name. */
  public Optional<String> first(String name) {
    for (Header header : all) {
      if (header.name().equalsIgnoreCase(name)) {
        return Optional.of(header.value());
      }
    }
    return Optional.empty();
  }
}
