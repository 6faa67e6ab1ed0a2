package dev.prebug.stubs.internal.js;

import com.oracle.truffle.api.interop.TruffleObject;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.nodes.interop.ImportValueNode;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSBooleanObject;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.JSNumberObject;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.builtins.JSStringObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.prebug.stubs.internal.js.registry.StubTypeDefinition;
import dev.prebug.stubs.script.Call;
import dev.prebug.stubs.script.ScriptFunction;
import dev.prebug.stubs.script.StubFunction;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Converts between Java's values and GraalJS's. A context must be entered. */
public final class ScriptValues {
  private static final int MAX_DEPTH = 200;

  private ScriptValues() {}

  static TruffleString string(String text) {
    return TruffleString.fromJavaStringUncached(text, TruffleString.Encoding.UTF_16);
  }

  /** Returns a script's value, or a Java primitive, as JavaScript's {@code String(x)} would. */
  public static String text(Object value) {
    if (value instanceof TruffleString text) {
      return text.toJavaStringUncached();
    }
    return value instanceof String text
        ? text
        : JSRuntime.toString(imported(value)).toJavaStringUncached();
  }

  /** Tells whether a script's value, or a Java primitive, is truthy. */
  public static boolean isTruthy(@Nullable Object value) {
    return value != null && JSRuntime.toBoolean(imported(value));
  }

  /** Tells whether a script's value is an array. */
  public static boolean isArray(Object value) {
    return JSArray.isJSArray(value);
  }

  /** Tells whether a script's value is a Date. */
  public static boolean isDate(Object value) {
    return value instanceof JSDateObject;
  }

  /** Tells whether a script's value is null or undefined. */
  public static boolean isNullish(Object value) {
    return JSRuntime.isNullOrUndefined(value);
  }

  /** Returns the state of a script's value that is a stubbed object of this class, or else null. */
  public static <T> @Nullable T stateOf(Object value, Class<T> type) {
    return value instanceof StubInstance instance && type.isInstance(instance.state)
        ? type.cast(instance.state)
        : null;
  }

  /** Returns the script's own elements of an array. */
  public static List<Object> elements(Object array) {
    if (!(array instanceof JSObject object) || !isArray(array)) {
      throw typeError(text(array) + " is not an array");
    }
    return List.of(JSArray.toArray(object));
  }

  /** Returns the script's own values of an object's properties. */
  public static Map<String, Object> properties(Object value) {
    if (!(value instanceof JSObject object)) {
      throw typeError(text(value) + " is not an object");
    }
    Map<String, Object> properties = new LinkedHashMap<>();
    JSObject.enumerableOwnNames(object)
        .forEach(key -> properties.put(key.toJavaStringUncached(), JSObject.get(object, key)));
    return properties;
  }

  /** Returns a TypeError to throw, which the script can catch. */
  public static RuntimeException typeError(String message) {
    return Errors.createTypeError(message);
  }

  /** Calls one of String's methods with a call's arguments. */
  public static Object callStringMethod(String text, String name, Call call) {
    Object method = JSObject.get(JSRealm.get(null).getStringPrototype(), string(name));
    return call(
        method, string(text), IntStream.range(0, call.size()).mapToObj(call::raw).toArray());
  }

  static Object imported(Object value) {
    return value instanceof TruffleString || value instanceof JSDynamicObject
        ? value
        : ImportValueNode.getUncached().executeWithTarget(value);
  }

  static Object call(Object function, Object self, Object... arguments) {
    Object[] imported = new Object[arguments.length];
    Arrays.setAll(imported, i -> imported(arguments[i]));
    return function instanceof HostFunction host
        ? host.call(imported)
        : JSRuntime.call(function, self, imported);
  }

  static Object toGuest(Sandbox sandbox, @Nullable Object value) {
    if (value == null) {
      return Null.instance;
    }
    if (value instanceof Boolean || value instanceof Integer || value instanceof TruffleString) {
      return value;
    }
    if (value instanceof String text) {
      return sandbox.texts.toScript(text);
    }
    if (value instanceof JSDynamicObject || value instanceof HostObject) {
      return value;
    }
    StubTypeDefinition type = sandbox.stubs.definitionFor(value.getClass());
    if (type != null) {
      return new StubInstance(sandbox, type, value);
    }
    return copyToGuest(sandbox, value);
  }

  private static Object copyToGuest(Sandbox sandbox, Object value) {
    JSRealm realm = JSRealm.get(null);
    if (value instanceof TruffleObject) {
      return value;
    } else if (value instanceof Number number) {
      return JSRuntime.doubleToNarrowestNumber(number.doubleValue());
    } else if (value instanceof Collection<?> items) {
      Object[] elements = items.stream().map(item -> toGuest(sandbox, item)).toArray();
      return JSArray.createConstant(realm.getContext(), realm, elements);
    } else if (value instanceof Map<?, ?> map) {
      JSObject object = JSOrdinary.create(realm.getContext(), realm);
      map.forEach(
          (key, item) ->
              JSRuntime.createDataProperty(
                  object, string(String.valueOf(key)), toGuest(sandbox, item)));
      return object;
    } else if (value instanceof GuestFunction function) {
      return function.in(sandbox);
    } else if (value instanceof StubFunction function) {
      return new HostFunction(sandbox, "function", function);
    }
    throw sandbox.notModelled(
        "Handing a " + value.getClass().getName() + " to a script",
        "A stub returns a String, Number, Boolean, List or Map, or the state of a type that was"
            + " added with stubs.type(name, stateClass).");
  }

  static @Nullable Object toJava(Sandbox sandbox, Object value) {
    return toJava(sandbox, value, 0);
  }

  private static @Nullable Object toJava(Sandbox sandbox, Object value, int depth) {
    if (depth > MAX_DEPTH) {
      throw Errors.createTypeError("The value is circular, or nested deeper than " + MAX_DEPTH);
    }
    if (JSRuntime.isNullOrUndefined(value)) {
      return null;
    } else if (value instanceof StubInstance instance) {
      return instance.state;
    } else if (value instanceof Boolean) {
      return value;
    } else if (value instanceof JSBooleanObject boxed) {
      return boxed.getBooleanValue();
    } else if (value instanceof Number || value instanceof JSNumberObject) {
      return JSRuntime.doubleToNarrowestNumber(JSRuntime.toDouble(value));
    } else if (value instanceof JSDateObject date) {
      double millis = date.getTimeMillis();
      return Double.isNaN(millis) ? null : Instant.ofEpochMilli((long) millis);
    } else if (JSRuntime.isCallable(value)) {
      return new GuestFunction(sandbox, value);
    } else if (value instanceof JSObject object && !(value instanceof JSStringObject)) {
      return copyToJava(sandbox, object, depth + 1);
    }
    return text(value);
  }

  private static Object copyToJava(Sandbox sandbox, JSObject object, int depth) {
    if (JSArray.isJSArray(object)) {
      long length = JSRuntime.toLength(JSObject.get(object, JSArray.LENGTH));
      sandbox.spend(length);
      List<@Nullable Object> items = new ArrayList<>();
      for (long i = 0; i < length; i++) {
        items.add(toJava(sandbox, JSObject.get(object, i), depth));
      }
      return items;
    }
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (TruffleString key : JSObject.enumerableOwnNames(object)) {
      sandbox.spend(1);
      Object item = JSObject.get(object, key);
      if (item != Undefined.instance) {
        map.put(key.toJavaStringUncached(), toJava(sandbox, item, depth));
      }
    }
    return map;
  }

  /** Returns a script's last value as a String, Number, Boolean or null. */
  static @Nullable Object toResult(Object value) {
    if (JSRuntime.isNullOrUndefined(value)) {
      return null;
    } else if (value instanceof Boolean) {
      return value;
    } else if (value instanceof Number number) {
      double real = number.doubleValue();
      boolean isLarge =
          Math.abs(real) > Integer.MAX_VALUE
              && JSRuntime.isSafeInteger(real)
              && real == Math.rint(real);
      return isLarge ? Long.valueOf((long) real) : JSRuntime.doubleToNarrowestNumber(real);
    } else if (value instanceof JSObject object && !hasOwnText(object)) {
      return "[object Object]";
    }
    return value instanceof Symbol ? value.toString() : text(value);
  }

  private static boolean hasOwnText(JSObject object) {
    return JSRuntime.isCallable(JSObject.get(object, string("toString")));
  }

  private record GuestFunction(Sandbox sandbox, Object function) implements ScriptFunction {
    /** The next instance may have the same built-in objects, which this function would change. */
    Object in(@Nullable Sandbox running) {
      if (running != sandbox) {
        throw new IllegalStateException(
            "A script's function can be used only while a script of its own instance is running."
                + " Does a stub keep it from an earlier test?");
      }
      return function;
    }

    @Override
    public @Nullable Object call(@Nullable Object... arguments) {
      Object own = in(sandbox.isRunning() ? sandbox : null);
      Object[] converted = new Object[arguments.length];
      Arrays.setAll(converted, i -> toGuest(sandbox, arguments[i]));
      return toJava(sandbox, ScriptValues.call(own, Undefined.instance, converted));
    }
  }
}
