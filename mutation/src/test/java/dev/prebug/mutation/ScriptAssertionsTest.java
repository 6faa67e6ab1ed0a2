package dev.prebug.mutation;

import static dev.prebug.mutation.Runs.only;
import static dev.prebug.mutation.Runs.quiet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows the advice for each survivor: its assertion goes at the end of the test that it names.
 */
class ScriptAssertionsTest {
  private static final String SCRIPT =
      """
      var Desk = {
        add: function (table, field, value) {
          var row = new GlideRecord(table);
          row.setValue(field, value);
          row.insert();
        },
        hire: function (name) { this.add('sys_user', 'user_name', name); },
        quote: function (text) { this.add('sys_user', 'title', text.trim()); },
        raise: function (urgent) { this.add(urgent ? 'incident' : 'task', 'short_description', 'Down'); },
        several: function (n) { this.add('sys_user', 'title', 'Temp'); if (n > 1) this.add('sys_user', 'title', 'Aide'); },
        shared: function () { this.add('sys_user', 'title', 'Guest'); },
        attach: function (text) { this.add('incident', 'description', text.trim()); }
      };
      """;

  /** Each test's annotation and body. None checks anything. */
  private static final Map<String, String> TESTS =
      Map.of(
          "hire",
              "@Test void %s() { try (var sn = start()) { sn.eval(\"Desk.hire('ada')\"); %s } }",
          "quote",
              """
              @Test void %s() { try (var sn = start()) {
                sn.eval("Desk.quote(' \\"C:' + String.fromCharCode(92, 117, 10, 13, 1, 229) + '. ')"); %s } }
              """,
          "raise",
              "@Test void %s() { try (var sn = start()) { sn.eval(\"Desk.raise(true)\"); %s } }",
          "several",
              """
              @ParameterizedTest @ValueSource(ints = {1, 2})
              void %s(int n) { try (var sn = start()) { sn.eval("Desk.several(" + n + ")"); %s } }
              """,
          "shared", "@Test void %s() { var sn = common; sn.eval(\"Desk.shared()\"); %s }",
          "sharedAgain", "@Test void %s() { var sn = common; sn.eval(\"Desk.shared()\"); %s }",
          "attach",
              """
              @Test void %s() { try (var sn = start()) {
                sn.eval("Desk.attach(' ' + 'x'.repeat(70000))"); %s } }
              """);

  @TempDir Path folder;

  @Test
  void eachSuggestedAssertionCompilesPassesAndKillsItsMutant() throws Exception {
    Files.writeString(folder.resolve("Desk.js"), SCRIPT);
    StringBuilder weak = new StringBuilder();
    TESTS.forEach((name, test) -> weak.append(test.formatted(name, "")));
    MutationReport before = run("Weak", weak);
    List<Mutant> advised =
        before.survivors().stream().filter(each -> each.suggestedAssertion().isPresent()).toList();

    StringBuilder strong = new StringBuilder(weak);
    for (Mutant mutant : advised) {
      String named = mutant.reason().orElseThrow().split("[.,]", 3)[1];
      strong.append(
          TESTS
              .get(named)
              .formatted("kills" + mutant.id(), mutant.suggestedAssertion().orElseThrow()));
    }
    // A run stops unless its tests pass on the unchanged code.
    run("Strong", strong);

    Map<String, String> killers = killers(folder.resolve("Strong/report/mutation.json"));
    assertThat(advised)
        .allSatisfy(mutant -> assertThat(killers.get(mutant.id())).contains("kills" + mutant.id()))
        .extracting(Mutant::function)
        .contains("add", "hire", "quote", "raise", "several");
    assertThat(only(before, "raise", "urgent -> false").suggestedAssertion()).isPresent();
    assertThat(only(before, "shared", "'Guest' -> ''").reason().orElseThrow())
        .contains("1 more row of sys_user has title = ''");
  }

  private MutationReport run(String name, CharSequence tests) throws Exception {
    Path classes = Files.createDirectory(folder.resolve(name));
    Path script = folder.resolve("Desk.js");
    String source =
        """
        import static org.junit.jupiter.api.Assertions.assertEquals;
        import dev.prebug.stubs.ServiceNow;
        import org.junit.jupiter.api.*;
        import org.junit.jupiter.params.ParameterizedTest;
        import org.junit.jupiter.params.provider.ValueSource;
        class %s {
          static ServiceNow common;
          @BeforeAll static void startCommon() { common = start(); }
          static ServiceNow start() {
            return ServiceNow.builder().load(java.nio.file.Path.of(java.net.URI.create("%s"))).build();
          }
          %s
        }"""
            .formatted(name, script.toUri(), tests);
    Path file = Files.writeString(classes.resolve(name + ".java"), source);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-encoding", "UTF-8", file.toString()))
        .isZero();
    try (var loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader())) {
      return quiet(Mutations.ofScripts(script), classes.resolve("report"))
          .testedBy(loader.loadClass(name))
          .fullMatrix()
          .run();
    }
  }

  private static Map<String, String> killers(Path report) throws Exception {
    Map<String, String> killers = new HashMap<>();
    for (JsonNode mutant : new ObjectMapper().readTree(report.toFile()).findPath("mutants")) {
      killers.put(mutant.path("id").asText(), mutant.path("killedBy").toString());
    }
    return killers;
  }
}
