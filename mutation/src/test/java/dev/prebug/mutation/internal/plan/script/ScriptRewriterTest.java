package dev.prebug.mutation.internal.plan.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.mutation.internal.model.MutationPlan;
import dev.prebug.mutation.internal.model.MutationPlan.PlannedMutant;
import dev.prebug.mutation.internal.model.MutationSettings;
import dev.prebug.mutation.internal.worker.MutantScriptInterceptor;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.junit.jupiter.api.Test;

class ScriptRewriterTest {
  /** Forms that trip up a rewriter, without the semicolons that would hide its mistakes. */
  private static final String AWKWARD =
      """
      'use strict'
      var out = [], a = 'x'
      var {p = 1, q: [r = 'z']} = {q: []}, s = `a${p + 1}b${`n`}c`
      let g = (x = 2, {y} = {y: 3}) => ({v: x + y}), named = function () { return'n' }
      function* gen(n = 1) { yield n; return 'a' }
      function strict() { 'use strict'
        class B { constructor(n) { this.n = n } }
        class A extends B { x = 1 + 2; get v() { return this.x } }
        return new A(4).v }
      outer: for (var k = 0, l = 2; k < 3; k++) { for (const [m, n = 4] of [[k]]) { out.push(m + n); continue outer } }
      for (;;) { break }
      do k--; while (k > 0)
      switch (a) { case 'a': case ('x') /* c: */ : out.push('q')
        default: a = 'end'
      }
      !function () { out.push(typeof missing) }()
      if (!a) throw 'e'
      else if (a) a = 'c'
      new Date(0).getTime()
      out.push(g?.()?.v, named.name, gen().next().value, strict(), r, s, a && l || k, (function () { return this })())
      function walk(list, log) {
        if (!list || list.length > 2 && log !== null) { list.pop() }
        -list.length < 0 && list.push(/^a\\d+$/i.test('A1'))
        list.push(1 <= list[0] ? 'in' : 'out')
        return list
      }
      out.push(walk([1, 2, 3], 0))
      out.join()
      """;

  private static final String PASS_ON =
      "var %s = (p, c, t, v) => v, %s = (p, v) => v, %s = (p, v) => v;"
          .formatted(
              MutantScriptInterceptor.UNLESS_EQUAL,
              MutantScriptInterceptor.LEFT,
              MutantScriptInterceptor.RIGHT);

  private final MutationPlan plan = Scripts.plan(AWKWARD, MutationSettings.DEFAULTS);

  @Test
  void probesChangeNeitherTheResultNorTheLines() {
    String probed = new String(plan.code().probed().get("a.js"), UTF_8);
    try (Context js =
        Context.newBuilder("js").option("engine.WarnInterpreterOnly", "false").build()) {
      js.eval(
          "js",
          "function "
              + MutantScriptInterceptor.HIT
              + "() {} function "
              + MutantScriptInterceptor.ENTERED
              + "() {} function "
              + MutantScriptInterceptor.STEP
              + "() {}; "
              + PASS_ON);

      assertThat(js.eval("js", probed).asString())
          .isEqualTo("4,5,6,q,undefined,5,named,1,3,z,a2bnc,2,,1,2,true,in");
    }
    assertThat(probed).hasLineCount((int) AWKWARD.lines().count());
  }

  @Test
  void nothingInABranchThatIsNotTakenCountsAsCovered() {
    MutationPlan untaken =
        Scripts.plan(
            "var no, i\nif (no)\n for (i = 1; i < 2; i++) f(3)\nno &&\n f(4)\nif (no)\n var v = 5",
            MutationSettings.DEFAULTS);
    try (Context js =
        Context.newBuilder("js").option("engine.WarnInterpreterOnly", "false").build()) {
      // The probe of the script itself, number 0, is the sandbox's to report.
      js.eval(
          "js",
          "var hits = [0]; function "
              + MutantScriptInterceptor.HIT
              + "(n) { hits.push(n) }; "
              + PASS_ON);
      js.eval("js", new String(untaken.code().probed().get("a.js"), UTF_8));

      assertThat(untaken.mutants())
          .filteredOn(mutant -> mutant.change().operator().equals("literal"))
          .hasSize(5)
          .noneMatch(
              mutant -> js.eval("js", "hits.includes(" + mutant.reachProbe() + ")").asBoolean());
    }
  }

  @Test
  void everyMutantIsValidAndKeepsTheLines() {
    try (Context js =
        Context.newBuilder("js").option("engine.WarnInterpreterOnly", "false").build()) {
      assertThat(plan.mutants())
          .hasSizeGreaterThan(60)
          .allSatisfy(
              mutant -> {
                String text = new String(mutant.patch().get().get("a.js"), UTF_8);
                assertThat(js.parse(Source.create("js", text)).canExecute()).isTrue();
                assertThat(text).hasLineCount((int) AWKWARD.lines().count());
              });
    }
  }

  @Test
  void aSwitchedMutantDoesWhatItsOwnTextDoes() {
    byte[] switchable = plan.code().switchable().get("a.js");
    try (Engine engine =
        Engine.newBuilder().option("engine.WarnInterpreterOnly", "false").build()) {
      assertThat(plan.mutants())
          .filteredOn(PlannedMutant::isSwitchable)
          .hasSizeGreaterThan(80)
          .allSatisfy(
              mutant ->
                  assertThat(resultOf(engine, switchable, mutant.number()))
                      .isEqualTo(resultOf(engine, mutant.patch().get().get("a.js"), -1)));
    }
    assertThat(new String(switchable, UTF_8)).hasLineCount((int) AWKWARD.lines().count());
  }

  private static String resultOf(Engine engine, byte[] text, int mutant) {
    try (Context js = Context.newBuilder("js").engine(engine).build()) {
      js.eval(
          "js",
          "var turns = 0, %s = %s = %s, %s = () => true, %s = () => { if (++turns > 99) throw 'loop' }"
              .formatted(
                  MutantScriptInterceptor.MUTANT,
                  MutantScriptInterceptor.LOCAL_MUTANT,
                  mutant,
                  MutantScriptInterceptor.IS_ON,
                  MutantScriptInterceptor.STEP));
      return js.eval("js", new String(text, UTF_8)).toString();
    } catch (PolyglotException e) {
      return e.getMessage().split(":", 2)[0];
    }
  }
}
