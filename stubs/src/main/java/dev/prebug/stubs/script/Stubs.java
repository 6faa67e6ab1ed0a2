package dev.prebug.stubs.script;

import org.jspecify.annotations.Nullable;

/**
 * The globals that scripts can use. A name may have a namespace, as in {@code sn_fd.FlowAPI}. A
 * stub hides a loaded Script Include of the same name.
 *
 * <p>What a stub returns reaches the script as follows: strings, numbers, booleans and null as they
 * are; a {@code List} as an array and a {@code Map} as an object, both copied; an instance of a
 * class given to {@link #type(String, Class)} as an object of that type.
 */
public interface Stubs {
  /**
   * Returns the class or global object of this name, such as {@code gs}, adding it if it is new.
   */
  StubType<Object> type(String name);

  /** As {@link #type(String)}, for a class whose instances keep their state in a Java object. */
  <T> StubType<T> type(String name, Class<T> state);

  /** Adds a global function. */
  void function(String name, StubFunction function);

  /** Adds a global that holds a value. */
  void value(String name, @Nullable Object value);

  /**
   * Adds a global that is written in JavaScript. Like a Script Include, the text runs on first use
   * and must declare the last part of the name.
   */
  void script(String name, String javaScript);

  /** Takes a global or class away, so that its use fails as not modelled. */
  void remove(String name);
}
