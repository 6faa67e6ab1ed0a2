package dev.prebug.stubs.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.stubs.InstanceFixture;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;

class AggregateBehaviourTest extends InstanceFixture {
  @BeforeEach
  void addUsers() {
    user("a", "title", "Dev", "failed_attempts", 20);
    user("b", "title", "Dev", "failed_attempts", 28);
    user("c", "failed_attempts", 36);
    js("var g = new GlideAggregate('sys_user')");
  }

  @Behaviour(
      number = 73,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideAggregateScopedAPI.html")
  void resultsAreStrings() {
    expect(
        "g.addAggregate('COUNT'); g.addAggregate('AVG', 'failed_attempts'); g.setGroup(false); g.query(); g.next();"
            + "[g.getAggregate('COUNT') + 1, g.getAggregate('AVG', 'failed_attempts')]",
        "31,28.0000");
  }

  @Behaviour(
      number = 74,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideAggregateScopedAPI.html")
  void countingAFieldGroupsByItAndSkipsEmptyValues() {
    expect(
        "g.addAggregate('COUNT', 'title'); g.query(); var all = []; while (g.next()) all.push(g.title + '=' + g.getAggregate('COUNT', 'title')); all",
        "=0,Dev=2");
  }

  @Behaviour(
      number = 75,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/GlideQueryGlobalAPI.html")
  void glideQueryThrowsWhereGlideRecordIsSilent() {
    completeUsers();
    js(
        "var q = new GlideQuery('sys_user'); function problem(f) { try { f(); } catch (e) { return e.message; } }");
    Map.of(
            "q.where('nope', 'x').count()", "Unknown field 'nope'",
            "q.where('active', 'yes').count()", "Expecting type 'boolean'",
            "q.where('notification', 9).count()", "Invalid choice '9'",
            "q.where('title', 'Boss').selectOne().get()", "empty Optional",
            "q.where('title', 'A').orWhere('title', 'B').where('active', true).count()",
                "Ambiguous")
        .forEach(
            (script, message) ->
                assertThat(js("problem(() => " + script + ")")).asString().contains(message));
    expect("q.where('title', 'Dev'); q.count()", 3);
  }
}
