package dev.prebug.mutation.internal.plan.script;

import static dev.prebug.mutation.internal.model.MutationSetting.FILTERS_OFF;
import static dev.prebug.mutation.internal.model.MutationSetting.SCRIPT_OPERATORS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.mutation.ScriptOperator;
import dev.prebug.mutation.internal.model.MutationPlan.PlannedMutant;
import dev.prebug.mutation.internal.model.MutationSettings;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperatorsTest {
  /** Each row: the operator, a script, and all its mutants, with "¦" between them. */
  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '§',
      quoteCharacter = '¤',
      textBlock =
          """
      arithmetic § x = a + b * c § x = a - b * c ¦ x = a + b / c
      arithmetic § x += i++ § x -= i++ ¦ x += i--
      arithmetic § x = a+-b § x = a- -b ¦ x = a++b
      arithmetic § x = 'a' + b + c §
      boundary § x = a /* < */ < b § x = a /* < */ <= b
      equality § x = a === b § x = a !== b
      equality § x = a < b § x = a >= b
      logic § x = a || b || c § x = (a || b) && c ¦ x = (a && b) || c
      logic § x = a ?? b § x = a && b
      negation § x = !(a) § x = (a)
      condition § if (a && !b) f() § if (true) f() ¦ if (false) f() ¦ if (true && !b) f() ¦ if (a && true) f()
      condition § while (gr.next()) f() § while (false) f()
      condition § x = name || other §
      block § if (a) { b = 1 } else {} § if (a) {} else {}
      body § x = function () { return 1 } § x = function () {}
      body § x = y => y.z § x = y => undefined
      call § if (a) f(b); § if (a) ;
      case § switch (a) { case 1: case 2: b = 'x' } § switch (a) { case 1: case 2: }
      return § function f() { g(); return a.b } § function f() { g(); return undefined }
      literal § x = ['a', '', 1, true] § x = [] ¦ x = ['', '', 1, true] ¦ x = ['a', 'Prebug', 1, true] ¦ x = ['a', '', 2, true] ¦ x = ['a', '', 1, false]
      literal § 'use strict'; x = {'k': v} § 'use strict'; x = {}
      literal § x = `a${b}c` § x = ``
      literal § var [a, b] = c, {d} = e §
      optional-chaining § x = a?.b?.[c]?.() § x = a?.b?.[c]() ¦ x = a?.b[c]?.() ¦ x = a.b?.[c]?.()
      query § gr.addQuery(a, b).addOrCondition(c, d); § ; ¦ gr.addQuery(a, b);
      query-term § q('a=1^b=2^ORc=3') § q('b=2^ORc=3') ¦ q('a=1^c=3') ¦ q('a=1^b=2')
      query-term § q('a=1^NQb=2^ORDERBYc') § q('b=2^ORDERBYc') ¦ q('a=1^NQORDERBYc') ¦ q('a=1^NQb=2')
      query-term § gr.addEncodedQuery("a=" + x + '^b=1^^2^EQ') § gr.addEncodedQuery('b=1^^2^EQ') ¦ gr.addEncodedQuery('a=' + x + '^EQ')
      query-term § gr.addEncodedQuery('active=true') §
      write § gr.update(); id = gr.insert() § ; id = gr.insert() ¦ gr.update(); id = null
      letter-case § x = t === 'Private' || t == '\\nib' § x = t === 'private' || t == '\\nib' ¦ x = t === 'Private' || t == '\\nIb'
      letter-case § gr.addQuery('a', 'b'); x = typeof y == 'string' §
      date-shift § d.addDaysUTC(-30) § d.addDaysUTC(-29) ¦ d.addDaysUTC(-31)
      date-shift § x = '2026-02-28 08:00' + '2026-13-01' § x = '2026-03-01 08:00' + '2026-13-01'
      date-shift § x = new Date() § x = new Date(Date.now() + 86400000)
      """)
  void makesExactlyTheseMutants(String operator, String script, String expected) {
    assertThat(Scripts.mutants(script, operator))
        .containsExactly(expected == null ? new String[0] : expected.split(" ¦ ", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      quoteCharacter = '¤',
      textBlock =
          """
      logging § if (n > 0) { gs.info('n is ' + (n + 1)); this.log.debug('x'); }
      names § x = new GlideRecord('sys_user').getValue('email')
      boilerplate § A.prototype = {type: 'A'}; (function () {})(current);
      """)
  void aFilterRemovesItsNoiseUntilItIsSwitchedOff(String filter, String script) {
    MutationSettings settings = MutationSettings.DEFAULTS;
    assertThat(Scripts.plan(script, settings).mutants()).isEmpty();
    settings = settings.with(FILTERS_OFF, List.of(filter));
    assertThat(Scripts.plan(script, settings).mutants()).isNotEmpty();
  }

  @Test
  void mathLogIsNotLogging() {
    assertThat(Scripts.mutants("x = Math.log(a + b)", "arithmetic")).hasSize(1);
  }

  @Test
  void aTeamsOperatorThatFailsIsNamedWithThePlace() {
    MutationSettings settings =
        MutationSettings.DEFAULTS.with(
            SCRIPT_OPERATORS,
            List.of(new ScriptOperator("mine", node -> List.of(node.children().get(0).text()))));

    assertThatThrownBy(() -> Scripts.plan("\nx", settings))
        .hasMessageContainingAll("'mine'", "a.js:2");
  }

  @Test
  void aScriptThatDoesNotParseIsNamedWithItsLine() {
    assertThat(Scripts.plan("a();\nb(;", MutationSettings.DEFAULTS).warnings())
        .singleElement()
        .asString()
        .startsWith("a.js:2 is not valid JavaScript");
  }

  @Test
  void idsOutliveMovedLinesAndTellTwinsApart() {
    String function = "function f(a) {\n  if (a > 1) g();\n  if (a > 1) g();\n}\n";

    assertThat(ids(function)).doesNotHaveDuplicates();
    assertThat(ids("function h(a) { if (a > 1) g(); }\n\n" + function.replace("\n  ", "\r\n\t")))
        .containsAll(ids(function));
  }

  private static List<String> ids(String text) {
    return Scripts.plan(text, MutationSettings.DEFAULTS).mutants().stream()
        .map(mutant -> mutant.change().id())
        .toList();
  }

  @Test
  void aRegularExpressionLosesOneThingAtATime() {
    assertThat(Scripts.mutants("/^[a+]\\d{2}(?:\\$)?$/i", "regex"))
        .containsExactlyInAnyOrder(
            "/[a+]\\d{2}(?:\\$)?$/i",
            "/^[^a+]\\d{2}(?:\\$)?$/i",
            "/^[a+]\\D{2}(?:\\$)?$/i",
            "/^[a+]\\d(?:\\$)?$/i",
            "/^[a+]\\d{2}(?:\\$)$/i",
            "/^[a+]\\d{2}(?:\\$)?/i",
            "/^[a+]\\d{2}(?:\\$)?$/");
    assertThat(Scripts.mutants("x = `${a}/b+/${c}` / 2 / d", "regex")).isEmpty();
  }

  @Test
  void onlyAChangeToTheOneThingThatEndsALoopSteersIt() {
    String loops = "for (; i !== n; i++) { if (a) break } while (i < n && !found) { i++ }";

    assertThat(Scripts.plan(loops, MutationSettings.DEFAULTS).mutants())
        .filteredOn(PlannedMutant::steersLoop)
        .extracting(mutant -> mutant.change().description())
        .containsExactly("i !== n -> i === n", "i++ -> i--", "{ i++ } -> {}");
  }

  @Test
  void aBoundarySteersALoopOnlyInItsSingleTest() {
    String loops = "while (a < b) { if (c < d) f() } while (e < g && h) {}";

    assertThat(Scripts.plan(loops, MutationSettings.DEFAULTS).mutants())
        .filteredOn(mutant -> mutant.steersLoop() && mutant.change().operator().equals("boundary"))
        .extracting(mutant -> mutant.change().description())
        .containsExactly("a < b -> a <= b");
  }

  @Test
  void aLoopThatMayEndLateGetsMoreTurns() {
    String loops = "for (; i < n / m; i++) {} for (; j < n; j++) { if (a) break }";

    assertThat(Scripts.plan(loops, MutationSettings.DEFAULTS).mutants())
        .filteredOn(mutant -> mutant.change().operator().equals("arithmetic"))
        .extracting(mutant -> mutant.change().description() + ": " + mutant.endlessAfter())
        .containsExactlyInAnyOrder("n / m -> n * m: 0", "i++ -> i--: 10000", "j++ -> j--: 100000");
  }

  @Test
  void onlyArithmeticThatTurnsTheCounterIsJudgedByCount() {
    String loops =
        """
        for (t = a - b; t < c + d; t += e * f) {}
        try { for (; i < n; i = i + 1) spend() } catch (e) {}
        function spend() { throw 'quota' }
        while (names.indexOf(name) !== -1) {}""";

    assertThat(Scripts.plan(loops, MutationSettings.DEFAULTS).mutants())
        .filteredOn(
            mutant -> mutant.steersLoop() && mutant.change().operator().equals("arithmetic"))
        .extracting(mutant -> mutant.change().replacement() + ": " + mutant.endlessAfter())
        .containsExactly("t -= e * f: 10000", "i - 1: 100000", "+1: 100000");
  }
}
