package dev.prebug.stubs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.core.http.Headers;
import dev.prebug.core.http.Response;
import dev.prebug.stubs.script.ScriptException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest extends InstanceFixture {
  private static final String GET =
      """
      function get(path) {
        var request = new sn_ws.RESTMessageV2();
        request.setHttpMethod('get');
        request.setEndpoint('https://hr.example.com/' + path);
        return JSON.parse(request.execute().getBody());
      }
      function work() { for (var n = 0; n < 500; n++); }
      """;

  private void startWithLowLimit() {
    rebuild(builder -> builder.statementLimit(100_000));
    sn.connect(
        "https://hr.example.com",
        request ->
            new Response(
                200, Headers.NONE, "{\"at\":\"%s\",\"items\":[]}".formatted(request.uri())));
    js(GET + "for (var i = 0; i < 1000; i++) { u.initialize(); u.insert(); }");
  }

  /** Each runs ten times the limit. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "u.query(); var i = 0; while (u.next()) { work(); i++; }",
        "for (var i = 0; i < 1000; i++) { work(); u.initialize(); u.insert(); }",
        "for (var i = 0; i < 1000; i++) { work(); get('people/' + i); }"
      })
  void workThatComesToNewRowsOrAnswersGoesOn(String script) {
    startWithLowLimit();
    expect(script + " i", 1000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "u.query(); while (u.hasNext()) work();",
        "while (true) { u.query(); while (u.next()); }",
        "u.query(); u.next(); for (var i = 0; ; i++) { u.title = i; u.update(); }",
        "while (true) { u.initialize(); u.insert(); }",
        "while (true) { u.initialize(); u.get(u.insert()); work(); }",
        "while (true) get('people');",
        "for (var page = 1; ; page++) get('people?page=' + page);",
        "for (var page = 1; ; page++) get('pages/' + page);"
      })
  void workThatOnlyLooksBusyStops(String script) {
    startWithLowLimit();
    assertThat(failure(script)).hasMessageContaining("does not end");
  }

  @Test
  void ordinaryRecursionGoesDeepAndItsStubsRunOnTheCallersThread() {
    List<Thread> threads = new ArrayList<>();
    sn.connect(
        "https://hr.example.com",
        request -> {
          threads.add(Thread.currentThread());
          return new Response(200, Headers.NONE, "" + sn.table("sys_user").rows().size());
        });
    sn.addScript("Leaf", "function Leaf() { return get('count'); }");
    expect(
        GET
            + """
            function walk(depth) {
              if (depth == 0) return Leaf();
              var sum = 0;
              [1].forEach(function () {
                try {
                  u.initialize();
                  u.insert();
                  sum += walk(depth - 1);
                } finally {}
              });
              return sum;
            }
            walk(450)
            """,
        450);
    assertThat(threads).containsExactly(Thread.currentThread());
  }

  @Test
  void anErrorComesUpFromADeepRecursion() {
    js("function down(n, end) {\n return n ? down(n - 1, end) : end(); }");
    expect("try { down(900, () => { throw 'deep'; }); } catch (e) { e }", "deep");
    assertThat(failure("down(900, () =>\n\n gs.teleport())"))
        .hasMessageStartingWith("background script:3: gs.teleport");
    assertThat(failure("down(-1)"))
        .hasMessageStartingWith("background script:")
        .hasMessageContaining("deeper than 1,000 calls");
    expect("down(900, () => 'done')", "done");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for (;;) try { for (;;); } catch (e) {}",
        "function f(n) { return n < 2 ? n : f(n - 1) + f(n - 2); } f(25)"
      })
  void anInterruptStopsAScriptAndStaysSet(String script) {
    rebuild(
        builder ->
            builder.stubs(
                stubs ->
                    stubs.function(
                        "interrupt",
                        call -> {
                          Thread.currentThread().interrupt();
                          return null;
                        })));
    try {
      ScriptException failure = failure("interrupt(); " + script);
      assertThat(failure).hasMessage("background script:1: The script was interrupted.");
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }
}
