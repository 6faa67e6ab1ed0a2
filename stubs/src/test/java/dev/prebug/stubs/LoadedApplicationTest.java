package dev.prebug.stubs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.stubs.script.ScriptException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadedApplicationTest extends InstanceFixture {
  private static final String ON_USERS =
      "<collection>sys_user</collection><action_insert>true</action_insert><action_update>true</action_update>";

  @TempDir Path folder;

  @Test
  void aRuleObeysItsFilterConditionAndActions() {
    load(
        folder,
        "sys_script",
        ON_USERS
            + "<name>Mark</name><when>before</when><filter_condition>titleCHANGESTOBoss^EQ</filter_condition><condition>current.active</condition><template>vip=true^EQ</template>",
        "sys_script",
        ON_USERS
            + "<name>Refuse</name><when>before</when><filter_condition>title=Ghost^EQ</filter_condition><abort_action>true</abort_action><add_message>true</add_message><message>No ghosts</message>",
        "sys_script",
        ON_USERS
            + "<name>Off</name><when>before</when><active>false</active><abort_action>true</abort_action>",
        "sys_script",
        ON_USERS
            + "<name>Old style</name><when>after</when><script>function onAfter(current, previous) { gs.info(current.operation()); }</script>");
    user("a", "title", "Boss");
    user("b", "title", "Boss", "active", false);
    user("c", "title", "Dev");
    assertThat(names("u.addQuery('vip', true)")).isEqualTo("a");
    expect(
        "u.title = 'Ghost'; [u.insert(), u.isActionAborted(), gs.getErrorMessages().get(0)]",
        ",true,No ghosts");
    assertThat(log()).containsExactly("insert", "insert", "insert");
  }

  @Test
  void anErrorInARuleFailsTheTestAtTheLineOfTheExport() {
    load(
        folder,
        "sys_script",
        ON_USERS + "<name>Broken</name><when>before</when><script>\n\nnull.x</script>");
    assertThat(failure("try { u.insert() } catch (e) {}"))
        .hasMessageStartingWith("Broken (export.xml:4): TypeError");
  }

  @Test
  void rulesThatSetEachOtherOffAreStopped() {
    after("new GlideRecord('sys_user').insert()");
    assertThat(failure("u.insert()").kind()).isEqualTo(ScriptException.Kind.LIMIT);
  }

  @Test
  void theStockLockOutCanBeSwitchedOff() {
    sn.removeRule("Lock Out Inactive Users");
    user("ann", "active", false);
    assertThat(stored("ann", "locked_out")).isEqualTo("false");
    assertThatThrownBy(() -> sn.removeRule("Nope")).hasMessageContaining("'Nope'");
  }

  @Test
  void anEventReachesItsScriptActionWhenTheClockMoves() {
    load(
        folder,
        "sysevent_script_action",
        "<name>Greet</name><event_name>hired</event_name><condition_script>event.parm2 != 'quiet'</condition_script>"
            + "<script>gs.info(event.parm1 + ' ' + current.title + ' ' + gs.nowDateTime())</script>");
    user("ann");
    js(
        "u.get('user_name', 'ann'); gs.eventQueue('hired', u, 'now'); gs.eventQueue('hired', u, 'never', 'quiet');"
            + "gs.eventQueueScheduled('hired', u, 'later', '', gs.hoursAgo(-1)); u.title = 'Dev'; u.update()");
    assertThat(log()).isEmpty();
    clock.advance(Duration.ofDays(1));
    assertThat(log())
        .containsExactly("now Dev 2026-07-01 12:00:00", "later Dev 2026-07-01 13:00:00");
    assertThat(sn.table("sysevent").rows())
        .extracting(row -> row.get("state"))
        .containsOnly("processed");
  }

  /** It is Wednesday 1 July at 12:00 in Oslo, which was one hour ahead of UTC in January 1970. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          daily        | <run_time>1970-01-01 01:00:00</run_time>                                 | 07-02 02:00, 07-03 02:00
          daily        | <run_time>1970-01-01 01:00:00</run_time><time_zone>UTC</time_zone>       | 07-02 03:00, 07-03 03:00
          weekly       | <run_time>1970-01-01 07:00:00</run_time><run_dayofweek>1</run_dayofweek> | 07-06 08:00, 07-13 08:00
          monthly      | <run_time>1970-01-01 07:00:00</run_time><run_dayofmonth>5</run_dayofmonth> | 07-05 08:00, 08-05 08:00
          periodically | <run_period>1970-01-01 06:00:00</run_period><run_start>2020-01-01 00:30:00</run_start> | 07-01 14:30, 07-01 20:30
          once         | <run_start>2026-07-04 00:00:00</run_start>                               | 07-04 02:00
          once         | <run_start>2020-07-04 00:00:00</run_start>                               | ''
          on_demand    | ''                                                                       | ''
          daily        | <active>false</active>                                                   | ''
          daily        | <conditional>true</conditional><condition>answer = new Date().getDate() == 9; true</condition> | 07-09 01:00
          """)
  void aJobRunsWhenItsRecordSays(String type, String fields, String times) {
    load(
        folder,
        "sysauto_script",
        "<name>Job</name><run_type>"
            + type
            + "</run_type>"
            + fields
            + "<script>gs.info(gs.nowDateTime().slice(5, 16))</script>");
    clock.advance(Duration.ofDays(38));
    assertThat(log().stream().limit(2).collect(Collectors.joining(", "))).isEqualTo(times);
  }

  @Test
  void aJobCanBeStartedByNameOrByAScriptAndItsErrorStopsTheClock() {
    load(
        folder,
        "sysauto_script",
        "<name>Job</name><run_type>on_demand</run_type><script>gs.info('ran'); if (gs.getProperty('fail', '')) throw new Error('boom'); 7</script>");
    assertThat(sn.run("Job")).isEqualTo(7);
    js(
        "var job = new GlideRecord('sysauto_script'); job.get('name', 'Job'); gs.executeNow(job); gs.setProperty('fail', 'yes')");
    assertThatThrownBy(() -> clock.advance(Duration.ZERO))
        .isInstanceOf(ScriptException.class)
        .hasMessageContaining("boom");
    assertThat(log()).containsExactly("ran", "ran");
  }

  @Test
  void eachScopeHasItsOwnNames() {
    load(
        folder,
        "sys_script_include",
        include(
            "global",
            "Util",
            "public",
            "function Util() { return 'global ' + gs.getCallerScopeName(); }"),
        "sys_script_include",
        include("global", "Only", "public", "function Only() {}"),
        "sys_script_include",
        include(
            "x_a",
            "Util",
            "package_private",
            "function Util() { return gs.getCurrentScopeName(); }"),
        "sys_script_include",
        include("x_a", "Api", "public", "function Api(code) { return eval(code); }"));
    expect(
        "[Util(), x_a.Api('Util()'), x_a.Api('x_a.Util()'), x_a.Api('global.Util()')]",
        "global null,x_a,x_a,global x_a");
    expect(
        "x_a.Api('new global.ArrayUtil().contains([1], 1) + JSON.stringify([new Date().getFullYear()])')",
        "true[2026]");
    assertThat(failure("x_a.Util()")).hasMessageContaining("private Script Include x_a.Util");
    assertThat(failure("x_a.Api('Only()')")).hasMessageContaining("global.Only");
    assertThat(failure("x_a.Api('new ArrayUtil()')")).hasMessageContaining("global.ArrayUtil");
    assertThat(failure("Api()")).hasMessageContaining("Api is not modelled");
  }

  private static String include(String scope, String name, String access, String script) {
    return "<name>%2$s</name><api_name>%1$s.%2$s</api_name><access>%3$s</access><script>%4$s</script>"
        .formatted(scope, name, access, script);
  }

  @Test
  void aChangedFileIsReadAgain() throws IOException {
    Path file = folder.resolve("Job.js");
    for (int version = 1; version <= 3; version++) {
      Files.writeString(file, "" + version);
      if (version < 3) {
        Files.setLastModifiedTime(file, FileTime.fromMillis(version * 10_000L));
      }
      rebuild(builder -> builder.load(folder));
      assertThat(sn.run("Job")).isEqualTo(version);
    }
  }
}
