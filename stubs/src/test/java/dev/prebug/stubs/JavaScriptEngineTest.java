package dev.prebug.stubs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.inspect.Gap;
import dev.prebug.stubs.inspect.Inspection;
import dev.prebug.stubs.script.Release;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Expected values are from ServiceNow's "JavaScript engine feature support" for each release. */
class JavaScriptEngineTest extends InstanceFixture {
  private static final String APP = "a".repeat(32);
  private static final String JOB = "b".repeat(32);

  @TempDir Path folder;

  private void loadJob(String jsLevel, boolean ownSwitch, String script) {
    load(
        folder,
        "sys_app",
        "<sys_id>%s</sys_id><scope>x_hr</scope><js_level>%s</js_level>".formatted(APP, jsLevel),
        "sys_script_fix",
        "<sys_id>%s</sys_id><sys_scope>%s</sys_scope><name>Job</name><active>true</active><script><![CDATA[%s]]></script>"
            .formatted(JOB, APP, script),
        "sys_es_latest_script",
        "<id>%s</id><use_es_latest>%s</use_es_latest>".formatted(JOB, ownSwitch));
  }

  private List<String> inspected(Gap.Kind kind) {
    return Inspection.of(sn.export()).gaps(kind).stream().map(Gap::name).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Promise.resolve(1)",
        "async function f() {}",
        "function* f() {}",
        "try {} catch {}",
        "new Proxy({}, {})",
        "new Uint8Array(1)",
        "new WeakMap()",
        "globalThis.x"
      })
  void someFeaturesNeedZurichAndTheNewestMode(String code) {
    String script = code + "; 'ran'";
    loadJob("helsinki_es5", false, script);
    // Another script's use must not leave the name behind.
    js(script);
    assertThatThrownBy(() -> sn.run("Job"))
        .hasMessageStartingWith("Job (export.xml:3)")
        .hasMessageContaining("disallowed in ES5 mode");
    assertThat(Inspection.of(sn.export()).missing()).hasSize(1);

    loadJob("helsinki_es5", true, script);
    assertThat(sn.run("Job")).isEqualTo("ran");
    loadJob("es_latest", false, script);
    assertThat(sn.run("Job")).isEqualTo("ran");
    assertThat(Inspection.of(sn.export()).missing()).isEmpty();
    assertThat(Inspection.of(sn.export(), Release.YOKOHAMA).missing()).hasSize(1);

    rebuild(builder -> builder.release(Release.YOKOHAMA));
    assertThat(failure(script)).hasMessageContaining("disallowed in the Yokohama release");
    sn.property("glide.buildname", "Zurich");
    expect(script, "ran");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Reflect.ownKeys({})",
        "new Intl.NumberFormat()",
        "new WeakRef({})",
        "async function* f() {}",
        "async function f() { for await (var x of []); }",
        "class Client { async get() {} }",
        "class Refusal extends Error {}"
      })
  void noModeHasTheseFeatures(String script) {
    loadJob("es_latest", true, script);
    assertThatThrownBy(() -> sn.run("Job")).hasMessageContaining("is not available on ServiceNow");
    assertThat(inspected(Gap.Kind.DISALLOWED_JAVASCRIPT)).hasSize(1);
  }

  @Test
  void aScriptCanAskWhetherAGlobalIsThere() {
    expect("try { Reflect.ownKeys({a: 1}); } catch (e) { e.name }", "ReferenceError");
    loadJob("helsinki_es5", false, "typeof Promise == 'undefined' ? 'none' : Promise.name");
    assertThat(sn.run("Job")).isEqualTo("none");
    assertThat(Inspection.of(sn.export()).missing()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          [1].map(n => n)                  | An arrow function
          let a = 1                        | let
          var a = `${1}`                   | A template literal
          var a = {}; a?.b                 | ?.
          var a = null ?? 1                | ??
          var {a} = {}                     | Destructuring
          for (var a of []);               | for-of
          Object.values({})                | Object.values
          '1'.padStart(2, '0')             | padStart
          new Set()                        | Set
          const a = 'ab'.startsWith('a')   |
          try {} catch (e) {} function f(a) { for (var k in a); } |
          """)
  void whatEs5DoesNotSupportRunsAndIsReported(String script, String feature) {
    loadJob("helsinki_es5", false, script);
    sn.run("Job");
    List<String> expected =
        feature == null
            ? List.of()
            : List.of(feature + " is not supported in ES5 mode, which this script has");
    assertThat(inspected(Gap.Kind.UNSUPPORTED_JAVASCRIPT)).isEqualTo(expected);
    assertThat(sn.journal().observations())
        .filteredOn(it -> it.kind().equals(ObservationKind.JAVASCRIPT_NOT_SUPPORTED))
        .map(it -> it.example())
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "eval('function* f() {}')",
        "(0, eval)('function* f() {}')",
        "(function () { eval('function* f() {}'); })()",
        "new Function('function* f() {}')"
      })
  void aTextThatAScriptBuildsHasTheModeOfThatScript(String code) {
    String script = code + "; 'ran'";
    loadJob("helsinki_es5", false, script);
    // The same text, parsed first for a script that may use it.
    expect(script, "ran");

    assertThatThrownBy(() -> sn.run("Job"))
        .hasMessageStartingWith("Job (export.xml:3)")
        .hasMessageContainingAll("SyntaxError", "disallowed in ES5 mode");
  }

  @Test
  void aScriptThatTriesOutSyntaxGoesOnAndIsReported() {
    loadJob(
        "helsinki_es5",
        false,
        "var n = eval('(n => n)(1)'); try { eval('n = 2; async function f() {}'); } catch (e) { n + e.name }");

    assertThat(sn.run("Job")).isEqualTo("1SyntaxError");
    assertThat(sn.journal().observations())
        .filteredOn(it -> it.kind().equals(ObservationKind.JAVASCRIPT_NOT_SUPPORTED))
        .hasSize(2);
  }

  @Test
  void compatibilityModeIsAnAssumption() {
    loadJob("traditional", false, "typeof Promise");
    assertThat(sn.run("Job")).isEqualTo("undefined");
    assertThat(sn.journal().assumptions()).anyMatch(it -> it.contains("Compatibility mode"));
  }

  @Test
  void rhinosOwnSyntaxWorks() {
    String script =
        "var sum = 0; for each (var n in [1, 2]) sum += n;"
            + " try { throw 4; } catch (e if e > 5) { sum = -1; } catch (e) { sum += e; } sum";
    loadJob("helsinki_es5", false, script);
    assertThat(sn.run("Job")).isEqualTo(7);
    assertThat(Inspection.of(sn.export()).gaps()).isEmpty();
  }

  /** As Rhino 1.9.1 reads them in Oslo. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2024-05-01                                | 2024-05-01T00:00:00.000Z
          2024-05-01T10:20:30                       | 2024-05-01T08:20:30.000Z
          2024-05-01T10:20:30.1234567+01:00         | 2024-05-01T09:20:30.123Z
          2024-10-27T02:30:00                       | 2024-10-27T01:30:00.000Z
          05/01/2024                                | 2024-04-30T22:00:00.000Z
          13/05/2024                                | 2025-01-04T23:00:00.000Z
          2024/05/01 1:20 PM                        | 2024-05-01T11:20:00.000Z
          Wed, 01 May 2024 10:20:30 GMT             | 2024-05-01T10:20:30.000Z
          Wed May 01 2024 10:20:30 GMT+0200 (CEST)  | 2024-05-01T08:20:30.000Z
          May 1, 2024 10:20 EST                     | 2024-05-01T15:20:00.000Z
          2024-05-01 10:20:30                       |
          2024-02-30                                |
          01.05.2024                                |
          01-May-2024                               |
          """)
  void readsDatesAsRhinoDoes(String text, String instant) {
    expect("new Date('%s').toJSON()".formatted(text), instant);
    expect("new Date(Date.parse('%s')).toJSON()".formatted(text), instant);
    assertThat(sn.journal().observations()).hasSize(instant == null ? 1 : 0);
  }

  @Test
  void readsSevenDecimalsOnlySinceAustralia() {
    rebuild(builder -> builder.release(Release.ZURICH));
    expect("new Date('2024-05-01T10:20:30.1234567Z').toJSON()", null);
    expect("new Date('2024-05-01T10:20:30.123Z').toJSON()", "2024-05-01T10:20:30.123Z");
  }

  @Test
  void aDateTakesOtherValuesAsBefore() {
    expect(
        "[new Date(5), new Date(new Date(5)), new Date(new Number(5)), new Date(null)].map(Number)",
        "5,5,5,0");
    expect("isNaN(new Date(new GlideDateTime()))", true);
    expect("new Date(new GlideDate()).toJSON()", "2026-07-01T00:00:00.000Z");
  }
}
