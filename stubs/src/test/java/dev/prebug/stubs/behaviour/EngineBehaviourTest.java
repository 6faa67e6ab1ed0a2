package dev.prebug.stubs.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.stubs.InstanceFixture;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class EngineBehaviourTest extends InstanceFixture {
  /** A documented difference: one author reports otherwise, and stock Rhino agrees with us. */
  @Behaviour(
      number = 76,
      source =
          "https://www.servicenow.com/community/developer-forum/falsy-and-truthy-and-empty-arrays-in-servicenow-javascript/td-p/3353036")
  void anEmptyArrayIsTruthy() {
    expect("[] ? 'a' : 'b'", "a");
  }

  /** A documented difference: every script runs as in the ES2021 mode, whatever its own. */
  @Behaviour(
      number = 77,
      source = "https://www.servicenow.com/docs/r/api-reference/scripts/c_JS_modes.html")
  void newerSyntaxRuns() {
    expect("let add = (a, b) => a + b; Object.values({a: 1, b: 2}).reduce(add)", 3);
  }

  /** A documented difference: the sources conflict, and undefined would hide the mistake. */
  @Behaviour(
      number = 78,
      source =
          "https://www.servicenow.com/community/developer-blog/do-not-overlook-gliderecord-fields-think-before-you-cast/ba-p/2266724")
  void callingAMissingMethodFailsTheTest() {
    assertThat(failure("u.nope()")).hasMessageContaining("GlideRecord.nope is not modelled");
  }

  @Behaviour(
      number = 79,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideSystemAPI.html")
  void aScopedApplicationLacksTheGlobalFunctionsAndPropertiesAreStrings(@TempDir Path folder) {
    load(
        folder,
        "sys_script_include",
        "<name>call</name><api_name>x_acme.call</api_name><access>public</access>"
            + "<script>function call(name) { return gs[name]('x'); }</script>");
    for (String name : List.of("log", "print", "nowDateTime", "dateDiff")) {
      assertThat(failure("x_acme.call('" + name + "')"))
          .hasMessageContaining("gs." + name + " is not allowed in the scope x_acme");
    }
    sn.property("flag", "false");
    expect("x_acme.call('info'); gs.getProperty('flag') ? 'truthy' : 'falsy'", "truthy");
  }

  @Behaviour(
      number = 80,
      source = "https://www.servicenow.com/docs/r/api-reference/scripts/c_ScriptIncludes.html")
  void aScriptIncludeLoadsOnFirstUseByItsName() {
    sn.addScript(
        "Foo",
        "gs.info('loaded'); var Foo = Class.create(); Foo.prototype = { initialize: function (n) { this.n = n; } };");
    sn.addScript("Bar", "var Other = Class.create();");
    expect("gs.info('start'); new Foo(1).n + new Foo(2).n", 3);
    assertThat(log()).containsExactly("start", "loaded");
    assertThat(failure("new Bar()")).hasMessageContaining("does not declare Bar");
  }
}
