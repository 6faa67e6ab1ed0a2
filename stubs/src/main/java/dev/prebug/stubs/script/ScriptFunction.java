package dev.prebug.stubs.script;

import org.jspecify.annotations.Nullable;

/** A function that a script passed to a stub. Call it only while a script is running. */
@FunctionalInterface
public interface ScriptFunction {
  /** Calls it, and converts the result as {@link Call#value} does. */
  @Nullable Object call(@Nullable Object... arguments);
}
