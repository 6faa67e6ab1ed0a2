package dev.prebug.stubs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.stubs.script.ScriptException;
import dev.prebug.stubs.script.ScriptFunction;
import dev.prebug.stubs.script.ScriptInterceptor;
import dev.prebug.stubs.script.ScriptSource;
import dev.prebug.stubs.script.StubProvider;
import dev.prebug.stubs.script.Stubs;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class CustomStubsTest extends InstanceFixture {
  /** Listed as a service by one test. */
  public static final class Listed implements StubProvider, ScriptInterceptor {
    @Override
    public void register(Stubs stubs) {
      stubs.value("listed", "by service");
      stubs.value("overridden", "by service");
    }

    @Override
    public String intercept(ScriptSource script) {
      return script.text().replace("MARK", "probe()");
    }

    @Override
    public void prepare(Setup setup) {
      setup.stubs().function("probe", call -> call.location().line());
      setup.statementLimit(50);
    }
  }

  @Test
  void providersAndInterceptorsAreFoundAsServices(@TempDir Path folder) throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve(StubProvider.class.getName()), Listed.class.getName());
    Files.writeString(services.resolve(ScriptInterceptor.class.getName()), Listed.class.getName());
    Thread thread = Thread.currentThread();
    ClassLoader outer = thread.getContextClassLoader();
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, outer)) {
      thread.setContextClassLoader(loader);
      rebuild(builder -> builder.stubs(stubs -> stubs.value("overridden", "by builder")));
    } finally {
      thread.setContextClassLoader(outer);
    }
    expect("\n[listed, overridden, MARK]", "by service,by builder,2");
    assertThat(failure("for (var i = 0; i < 99; i++) {}").kind())
        .isEqualTo(ScriptException.Kind.LIMIT);
  }

  @Test
  void everyKindOfScriptTextPassesTheSeam() {
    List<String> seen = new ArrayList<>();
    rebuild(
        builder ->
            builder.intercept(
                script -> {
                  seen.add(script.text());
                  return script.text();
                }));
    sn.addScript("Inc", "function Inc() {}");
    before("Inc()");
    js("u.insert(); u.addEncodedQuery('title=javascript:1+1'); u.query()");
    assertThat(seen).hasSize(4).contains("function Inc() {}", "Inc()", "1+1");
  }

  @Test
  void anOverrideBelongsToItsOwnInstance() {
    rebuild(
        builder ->
            builder.stubs(
                stubs -> {
                  stubs.type("gs").staticMethod("getUserName", call -> "stubbed").remove("sleep");
                  stubs
                      .type("GlideRecord")
                      .scriptMethod(
                          "describe", "function () { return this.getTableName() + '!'; }");
                  stubs.remove("GlideDigest");
                }));
    expect(
        "[gs.getUserName(), u.describe(), new GlideRecordSecure('task').describe()]",
        "stubbed,sys_user!,task!");
    assertThat(failure("gs.sleep(1)")).hasMessageContaining("gs.sleep is not modelled");
    assertThat(failure("new GlideDigest()")).hasMessageContaining("GlideDigest is not modelled");
    rebuild(builder -> builder);
    expect("gs.sleep(1); gs.getUserName()", "admin");
  }

  @Test
  void valuesCrossInBothDirections() {
    List<Object> given = new ArrayList<>();
    rebuild(
        builder ->
            builder.stubs(
                stubs -> {
                  stubs.function(
                      "acme.tools.echo",
                      call -> {
                        given.add(call.value(0));
                        return call.value(0);
                      });
                  stubs.function("twice", call -> ((ScriptFunction) call.value(0)).call(21));
                  stubs.function("leak", call -> Path.of("x"));
                  stubs.function(
                      "rows",
                      call -> call.context(ServiceNow.class).table("sys_user").rows().size());
                }));
    expect(
        "JSON.stringify(acme.tools.echo({a: [1, 0.5, 'x', null, true]})) + twice(n => 2 * n) + rows()",
        "{\"a\":[1,0.5,\"x\",null,true]}420");
    assertThat(given).containsExactly(Map.of("a", Arrays.asList(1, 0.5, "x", null, true)));
    assertThat(failure("leak()")).hasMessageContaining("to a script is not modelled");
    assertThat(failure("var loop = {}; loop.a = loop; acme.tools.echo(loop)"))
        .hasMessageContaining("circular");
  }
}
