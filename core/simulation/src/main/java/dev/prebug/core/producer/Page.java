package dev.prebug.core.producer;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.function.Function;

/**
 * One page of a list. Return it from a route as it is, or copy it into the producer's own envelope.
 *
 * @param items what is on this page
 * @param page its number
 * @param pageSize how many items a full page has
 * @param totalCount how many items all pages have
 * @param totalPages how many pages there are
 * @param hasNext whether items follow this page; not written as JSON
 * @param <T> the item
 */
public record Page<T>(
    List<T> items,
    int page,
    int pageSize,
    int totalCount,
    int totalPages,
    @JsonIgnore boolean hasNext) {
  /** Copies the list. */
  public Page {
    items = List.copyOf(items);
  }

  /** Returns this page with each item turned into something else, such as its DTO. */
  public <R> Page<R> map(Function<? super T, R> mapper) {
    return new Page<>(
        items.stream().map(mapper).toList(), page, pageSize, totalCount, totalPages, hasNext);
  }
}
