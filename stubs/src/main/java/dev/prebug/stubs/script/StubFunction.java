package dev.prebug.stubs.script;

import org.jspecify.annotations.Nullable;

/** The body of a stubbed function, constructor or static method. */
@FunctionalInterface
public interface StubFunction {
  /** Returns the script's result; {@link Call#undefined()} stands for none. */
  @Nullable Object call(Call call);
}
