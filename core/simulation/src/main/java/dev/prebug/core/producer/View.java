package dev.prebug.core.producer;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Entities as some reader sees them. A view holds nothing: its filters run each time it is read, so
 * one that asks for today's date follows the clock.
 *
 * @param <K> the key
 * @param <E> what the reader sees
 */
public interface View<K, E> {
  /** Returns what has this key, if it is in view. */
  Optional<E> find(K key);

  /** Returns what is in view now, in the order in which it was added. */
  Stream<E> stream();

  /** Returns what is in view now, as a list that later changes do not reach. */
  default List<E> all() {
    return stream().toList();
  }

  /** Returns the part of this view that passes a filter. */
  default View<K, E> where(Predicate<? super E> filter) {
    return new DerivedView<>(key -> find(key).filter(filter), () -> stream().filter(filter));
  }

  /** Returns this view with each entity turned into something else, such as its DTO. */
  default <R> View<K, R> map(Function<? super E, R> mapper) {
    return new DerivedView<>(key -> find(key).map(mapper), () -> stream().map(mapper));
  }
}
