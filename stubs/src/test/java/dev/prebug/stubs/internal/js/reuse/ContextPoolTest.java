package dev.prebug.stubs.internal.js.reuse;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.time.ZoneId;
import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.Test;

class ContextPoolTest {
  private final ContextPool pool =
      new ContextPool(
          zone ->
              Context.newBuilder("js")
                  .option("engine.WarnInterpreterOnly", "false")
                  .option("js.unhandled-rejections", "throw")
                  .build());

  private ContextPool.Lease use(String script) {
    ContextPool.Lease lease = pool.take(UTC);
    lease.context.enter();
    lease.nextRealm();
    JSRealm scope = lease.nextRealm();
    assertThat(JSObject.hasProperty(scope.getObjectPrototype(), Strings.VALUE)).isFalse();
    JSObject.set(scope.getObjectPrototype(), Strings.VALUE, 1);
    lease.context.eval("js", script);
    lease.context.leave();
    lease.giveBack();
    return lease;
  }

  @Test
  void keepsAContextOnlyForItsZoneAndWhileItsChangesCanBeUndone() {
    ContextPool.Lease first = use("String.prototype.pad = 1; Math.max = Math.min");

    assertThat(pool.take(ZoneId.of("Europe/Oslo"))).isNotSameAs(first);
    assertThat(use("Object.freeze(Math)")).isSameAs(first);
    assertThat(use("1")).isNotSameAs(first);
  }
}
