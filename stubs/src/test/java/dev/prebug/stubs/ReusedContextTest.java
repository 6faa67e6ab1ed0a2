package dev.prebug.stubs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.prebug.stubs.script.ScriptException;
import dev.prebug.stubs.script.ScriptFunction;
import dev.prebug.stubs.script.StubProvider;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An instance may get the JavaScript context of a closed one, and must find no trace of it. */
class ReusedContextTest {
  /** Lists every property of every built-in, also of those that only syntax leads to. */
  private static final String DESCRIBE =
      """
      const out = [RegExp.$1, RegExp.input, typeof left, typeof lexical, [][0], [].length], seen = new Map();
      function visit(it) {
        if (Object(it) !== it) return String(it);
        if (seen.has(it)) return seen.get(it);
        seen.set(it, '#' + seen.size);
        out.push(Object.isExtensible(it), visit(Object.getPrototypeOf(it)));
        for (const key of [...Object.getOwnPropertyNames(it), ...Object.getOwnPropertySymbols(it)]) {
          const d = Object.getOwnPropertyDescriptor(it, key);
          out.push(String(key), d.writable, d.enumerable, d.configurable, visit(d.value), visit(d.get), visit(d.set));
        }
        return seen.get(it);
      }
      [Object, Array, String, Number, Math, Date, RegExp, TypeError, Map, WeakMap, Promise, Symbol, Uint8Array,
        parseInt, [].values(), ''[Symbol.iterator](), (function* () {})(), async function () {}].forEach(visit);
      out.push(new Date().getTime(), Math.random());
      out.join(' ')""";

  private static String describeNewInstance() {
    try (ServiceNow sn = ServiceNow.builder().build()) {
      return String.valueOf(sn.eval(DESCRIBE));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "left = 1; let lexical = 2",
        "Object.prototype.left = 1",
        "Object.prototype[0] = 'x'",
        "Array.prototype[0] = 'x'",
        "Array.prototype.length = 3",
        "Array.prototype.push(1); Array.prototype.pop()",
        "Object.defineProperty(Array.prototype, 'length', {writable: false})",
        "Array.prototype.map = 7",
        "String.prototype.trim = function () {}; String.prototype.equals = null",
        "String.prototype.trim.left = 1",
        "delete String.prototype.trim",
        "var trim = String.prototype.trim; delete String.prototype.trim; String.prototype.trim = trim",
        "Object.defineProperty(Math, 'left', {value: 1})",
        "Object.defineProperty(Math, 'max', {enumerable: true})",
        "Object.defineProperty(Map.prototype, 'size', {get() { return 1; }})",
        "Object.defineProperty(parseInt, 'name', {value: 'other'})",
        "Object.defineProperty(parseInt, 'length', {value: 9})",
        "Object.freeze(Object.prototype)",
        "Object.preventExtensions(Math)",
        "Object.setPrototypeOf(Math, null)",
        "Object.setPrototypeOf(parseInt, {left: 1})",
        "Object.getPrototypeOf([].values()).next = 1",
        "Object.getPrototypeOf(function* () {}).prototype.left = 1",
        "Object.getPrototypeOf(Uint8Array).left = 1",
        "Math[Symbol.for('left')] = 1; Math.random = () => 4",
        "for (var i = 0; i < 3000; i++) Math['a' + i] = i",
        "Error.stackTraceLimit = 1; Error.prototype.name = 'Other'",
        "Date.prototype.getTime = () => 0; Date.now = () => 0",
        "/(left)/.test('left')",
        "Promise.resolve().then(() => { Math.left = 1; }); Promise.reject(1); throw 1",
        "Math.left = 1; (function again() { again(); })()"
      })
  void whatOneInstanceDoesToJavaScriptTheNextDoesNotSee(String change) {
    String clean = describeNewInstance();
    try (ServiceNow sn = ServiceNow.builder().build()) {
      sn.eval(change);
    } catch (ScriptException e) {
      assertThat(change).containsAnyOf("throw", "again");
    }

    assertThat(describeNewInstance()).isEqualTo(clean);
  }

  @Test
  void aFunctionThatAStubKeepsDoesNotRunInTheNextInstance() {
    List<ScriptFunction> listeners = new ArrayList<>();
    StubProvider bus =
        stubs ->
            stubs
                .type("Bus")
                .staticVoidMethod("on", call -> listeners.add((ScriptFunction) call.value(0)))
                .staticVoidMethod("fire", call -> listeners.get(0).call())
                .staticMethod("first", call -> listeners.get(0));
    try (ServiceNow first = ServiceNow.builder().stubs(bus).build()) {
      first.eval("Bus.on(function () { Math.left = (Math.left || 0) + 1; })");
      assertThat(first.eval("Bus.fire(); Bus.first()(); Math.left")).isEqualTo(2);
    }
    try (ServiceNow second = ServiceNow.builder().stubs(bus).build()) {
      for (String use : List.of("Bus.fire()", "Bus.first()()")) {
        assertThatIllegalStateException()
            .isThrownBy(() -> second.eval(use))
            .withMessageContaining("earlier test");
      }
      assertThat(second.eval("Math.left")).isNull();
    }
  }

  @Test
  void aScriptWhoseInstanceIsClosedUnderItEndsAndLeavesNothing() {
    StubProvider closer =
        stubs ->
            stubs
                .type("Door")
                .staticVoidMethod("close", call -> call.context(ServiceNow.class).close());

    assertThat(ServiceNow.builder().stubs(closer).build().eval("Door.close(); Math.left = 1"))
        .isEqualTo(1);
    try (ServiceNow next = ServiceNow.builder().build()) {
      assertThat(next.eval("Math.left")).isNull();
    }
  }

  @Test
  void aClosedInstanceCannotReachTheNext() {
    ServiceNow first = ServiceNow.builder().build();
    first.eval("1");
    first.close();
    try (ServiceNow second = ServiceNow.builder().build()) {
      second.eval("Math.left = 1");
      first.close();

      assertThatIllegalStateException().isThrownBy(() -> first.eval("Math.left"));
      assertThat(second.eval("Math.left")).isEqualTo(1);
    }
  }
}
