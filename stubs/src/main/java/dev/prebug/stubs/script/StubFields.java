package dev.prebug.stubs.script;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Properties whose names are known only at run time, such as the fields of a record.
 *
 * @param <T> the Java state of an instance
 */
public interface StubFields<T> {
  /** Returns the names that {@code for...in} visits. */
  List<String> names(T self);

  /** Tells whether {@code name in object} holds. */
  default boolean has(T self, String name) {
    return names(self).contains(name);
  }

  /** Reads any property that is not a method. Throw {@link Call#notModelled} for an unknown one. */
  @Nullable Object read(T self, String name, Call call);

  /** Assigns the call's one argument to a property. */
  void write(T self, String name, Call call);
}
