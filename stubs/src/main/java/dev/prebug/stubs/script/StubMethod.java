package dev.prebug.stubs.script;

import org.jspecify.annotations.Nullable;

/**
 * The body of a stubbed instance method.
 *
 * @param <T> the Java state of an instance
 */
@FunctionalInterface
public interface StubMethod<T> {
  /** Returns the script's result; {@link Call#undefined()} stands for none. */
  @Nullable Object call(T self, Call call);
}
