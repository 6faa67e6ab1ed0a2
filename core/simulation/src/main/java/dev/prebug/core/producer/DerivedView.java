package dev.prebug.core.producer;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A view that reads another. */
record DerivedView<K, E>(Function<K, Optional<E>> finder, Supplier<Stream<E>> source)
    implements View<K, E> {
  @Override
  public Optional<E> find(K key) {
    return finder.apply(key);
  }

  @Override
  public Stream<E> stream() {
    return source.get();
  }
}
