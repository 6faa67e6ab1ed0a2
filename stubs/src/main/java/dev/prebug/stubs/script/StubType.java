package dev.prebug.stubs.script;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A stubbed class or global object. Each member replaces an earlier one of its name, and a script
 * that uses a member which was never added fails.
 *
 * @param <T> the Java state of an instance
 */
public interface StubType<T> {
  /** Makes {@code new} work; the function returns the new instance's state. */
  StubType<T> constructor(Function<Call, ? extends T> constructor);

  /** Adds an instance method. */
  StubType<T> method(String name, StubMethod<T> body);

  /** Adds an instance method that returns nothing. */
  StubType<T> voidMethod(String name, BiConsumer<T, Call> body);

  /** Adds an instance method that is written in JavaScript, as a function expression. */
  StubType<T> scriptMethod(String name, String function);

  /** Adds a method of the class or global object itself, such as {@code gs.info}. */
  StubType<T> staticMethod(String name, StubFunction body);

  /** Adds a static method that returns nothing. */
  StubType<T> staticVoidMethod(String name, Consumer<Call> body);

  /** Adds a static method that is written in JavaScript, as a function expression. */
  StubType<T> staticScriptMethod(String name, String function);

  /** Adds a read-only property of an instance. */
  StubType<T> property(String name, StubMethod<T> getter);

  /** Adds a read-only property of the class or global object itself. */
  StubType<T> staticProperty(String name, StubFunction getter);

  /** Handles every property of an instance that is not among its other members. */
  StubType<T> fields(StubFields<T> fields);

  /**
   * Gives an instance a String, Boolean or Number that decides whether it is truthy and what it
   * equals under {@code ==}. To {@code typeof} and {@code ===} it stays an object.
   */
  StubType<T> primitive(Function<T, Object> value);

  /** Inherits the instance members of another type, whose state class must fit this one's. */
  StubType<T> extending(String parent);

  /** Refuses these members in a scoped application; with no names, the whole type. */
  StubType<T> globalOnly(String... members);

  /** Takes a member away, so that its use fails as not modelled. */
  StubType<T> remove(String member);
}
