package dev.prebug.stubs;

import static dev.prebug.stubs.store.TableDefinition.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.journal.Entry;
import dev.prebug.stubs.script.ScriptException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;

/** An instance in Oslo at noon on 1 July 2026, and short ways to run scripts in it. */
public abstract class InstanceFixture {
  protected final VirtualClock clock =
      VirtualClock.at(ZonedDateTime.parse("2026-07-01T12:00+02:00[Europe/Oslo]"));
  protected ServiceNow sn = ServiceNow.builder().clock(clock).build();

  @AfterEach
  protected void closeInstance() {
    sn.close();
  }

  /** Replaces the instance with one that is built differently. */
  protected void rebuild(UnaryOperator<ServiceNowBuilder> settings) {
    sn.close();
    sn = settings.apply(ServiceNow.builder().clock(clock)).build();
  }

  /** Runs a script in which {@code u} is a new GlideRecord on sys_user. */
  protected Object js(String script) {
    return sn.eval("var u = new GlideRecord('sys_user'); " + script);
  }

  /** Expects a script's last value, with an array written as its elements joined by commas. */
  protected void expect(String script, Object value) {
    assertThat(js(script)).as(script).isEqualTo(value);
  }

  protected ScriptException failure(String script) {
    ScriptException failure = catchThrowableOfType(ScriptException.class, () -> js(script));
    assertThat(failure).as("the failure of " + script).isNotNull();
    return failure;
  }

  /** Inserts a user with a user name and pairs of field and value. */
  protected String user(String name, Object... pairs) {
    Map<String, Object> values = new HashMap<>(Map.of("user_name", name));
    for (int i = 0; i < pairs.length; i += 2) {
      values.put((String) pairs[i], pairs[i + 1]);
    }
    return sn.insert("sys_user", values);
  }

  /** Returns the user names that {@code u} finds once a script has built its query. */
  protected Object names(String query) {
    return js(
        query
            + "; u.query(); var all = []; while (u.next()) all.push(u.getValue('user_name')); all");
  }

  protected String stored(String user, String field) {
    return sn.find("sys_user", "user_name", user).orElseThrow().get(field);
  }

  protected void completeUsers() {
    sn.declare(table("sys_user").complete());
  }

  protected void rule(UnaryOperator<BusinessRule> settings, boolean before, String script) {
    String name = "rule " + script.hashCode();
    sn.addScript(name, script);
    sn.addRule(
        settings.apply(
            before ? BusinessRule.before("sys_user", name) : BusinessRule.after("sys_user", name)));
  }

  protected void before(String script) {
    rule(rule -> rule, true, script);
  }

  protected void after(String script) {
    rule(rule -> rule, false, script);
  }

  protected List<String> log() {
    return sn.journal().entries(Entry.Log.class).stream().map(Entry.Log::text).toList();
  }

  /** Loads one exported record of each given table and fields, written as XML elements. */
  protected void load(Path folder, String... tablesAndFields) {
    var xml = new StringBuilder("<unload>\n");
    for (int i = 0; i < tablesAndFields.length; i += 2) {
      String id =
          tablesAndFields[i + 1].contains("<sys_id>")
              ? ""
              : "<sys_id>%032x</sys_id>".formatted(i + 1);
      xml.append(
          "<%1$s action=\"INSERT_OR_UPDATE\">%2$s%3$s</%1$s>\n"
              .formatted(tablesAndFields[i], id, tablesAndFields[i + 1]));
    }
    try {
      Path file = Files.writeString(folder.resolve("export.xml"), xml + "</unload>");
      rebuild(builder -> builder.load(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
