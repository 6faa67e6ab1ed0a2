package dev.prebug.stubs.script;

import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/** One call from a script to a stub. Arguments count from 0; one that was left out is undefined. */
public interface Call {
  /** Returns the number of arguments. */
  int size();

  /** Tells whether an argument is null or undefined. */
  boolean isMissing(int index);

  /** Returns an argument as JavaScript's {@code String(x)} would. */
  String string(int index);

  /** Returns an argument as a string, or the fallback where it is null or undefined. */
  default String string(int index, String fallback) {
    return isMissing(index) ? fallback : string(index);
  }

  /** Returns an argument as JavaScript's {@code Number(x)} would. */
  double number(int index);

  /** Returns an argument as a whole number, and fails the test if it is no number. */
  long integer(int index);

  /** Tells whether an argument is truthy. */
  boolean bool(int index);

  /**
   * Returns a Java copy of an argument: null, a String, Boolean, Integer or Double, an {@code
   * Instant} for a Date, a {@code List}, a {@code Map}, a {@link ScriptFunction}, or the state of a
   * stubbed object.
   */
  @Nullable Object value(int index);

  /** Returns the state of an argument that is a stubbed object of this class, or else null. */
  <T> @Nullable T state(int index, Class<T> type);

  /**
   * Returns the script's own value of an argument, to be kept and handed back uncopied. Hand it
   * only to the same instance: in another, it would carry this one's state with it.
   */
  Object raw(int index);

  /** Returns JavaScript's {@code undefined}. */
  Object undefined();

  /** Returns the virtual time, in the session's zone. */
  ZonedDateTime now();

  /** Returns the scope of the calling script: {@code global}, or an application's. */
  String scope();

  /** Returns the line that made the call. */
  ScriptLocation location();

  /** Returns a part of the running instance, such as {@code ServiceNow.class}. */
  <T> T context(Class<T> type);

  /** Lists a guess about the real platform in the run's report. */
  void assume(String statement);

  /** Returns an {@code Error} to throw, which the script can catch. */
  RuntimeException error(String message);

  /** Returns a failure to throw for a use that the stub does not cover. No script can catch it. */
  RuntimeException notModelled(String what, String hint);
}
