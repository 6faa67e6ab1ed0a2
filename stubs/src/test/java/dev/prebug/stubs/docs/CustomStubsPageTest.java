package dev.prebug.stubs.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.stubs.ServiceNow;
import dev.prebug.stubs.script.ScriptInterceptor;
import dev.prebug.stubs.script.StubProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CustomStubsPageTest {
  @Test
  void addsAGlobalObject() {
    List<String> started = new ArrayList<>();
    StubProvider flows =
        stubs ->
            stubs
                .type("sn_fd.FlowAPI")
                .staticVoidMethod("startFlow", call -> started.add(call.string(0)));

    try (ServiceNow sn = ServiceNow.builder().stubs(flows).build()) {
      sn.eval("sn_fd.FlowAPI.startFlow('global.onboarding', {})");
    }
    assertThat(started).containsExactly("global.onboarding");
  }

  @Test
  void addsAClass() {
    record Cart(List<String> items) {}

    StubProvider catalog =
        stubs ->
            stubs
                .type("sn_sc.CartJS", Cart.class)
                .constructor(call -> new Cart(new ArrayList<>()))
                .voidMethod("addToCart", (cart, call) -> cart.items().add(call.string(0)))
                .method("checkoutCart", (cart, call) -> Map.of("items", cart.items()));

    assertThat(
            eval(
                catalog,
                "var c = new sn_sc.CartJS(); c.addToCart('pc'); c.checkoutCart().items[0]"))
        .isEqualTo("pc");
  }

  @Test
  void overridesAndUsesJavaScript() {
    StubProvider ours =
        stubs -> {
          stubs.type("gs").staticMethod("getUserName", call -> "integration.user");
          stubs
              .type("GlideRecord")
              .scriptMethod("getCaption", "function () { return this.getLabel(); }");
          stubs.script("Slugs", "var Slugs = { of: text => text.toLowerCase() };");
        };

    assertThat(eval(ours, "gs.getUserName() + Slugs.of(new GlideRecord('task').getCaption())"))
        .isEqualTo("integration.usertask");
  }

  @Test
  void interceptsText() {
    ScriptInterceptor testHost =
        script -> script.text().replace("hr.example.com", "hr.test.example.com");

    try (ServiceNow sn = ServiceNow.builder().intercept(testHost).build()) {
      assertThat(sn.eval("'hr.example.com'")).isEqualTo("hr.test.example.com");
    }
  }

  private static Object eval(StubProvider provider, String script) {
    try (ServiceNow sn = ServiceNow.builder().stubs(provider).build()) {
      return sn.eval(script);
    }
  }
}
