package dev.prebug.stubs.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.stubs.BusinessRule;
import dev.prebug.stubs.InstanceFixture;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What ServiceNow's support articles say of scripts, rules and events. */
class ScriptArticlesTest extends InstanceFixture {
  @Test // KB0622075
  void aCommaInADisplayValueSplitsAList() {
    user("kim", "last_name", "Lo, Kim");
    String ann = user("ann", "last_name", "Ann");

    expect(
        "var t = new GlideRecord('incident'); t.setDisplayValue('watch_list', 'Lo, Kim, Ann'); t.getValue('watch_list')",
        "Lo,Kim," + ann);
  }

  @Test // KB0692550
  void anOperatorWithASpaceIsNotTakenAsMeant() {
    assertThat(failure("u.addQuery('title', 'CONTAINS ', 'a'); u.query()"))
        .hasMessageContaining("'CONTAINS '");
  }

  @Test // KB0696710
  void thePriorityLookupOverridesABeforeRule() {
    sn.addScript("Urgent", "current.priority = 1");
    sn.addRule(BusinessRule.before("incident", "Urgent"));

    expect("var t = new GlideRecord('incident'); t.get(t.insert()); t.getValue('priority')", "5");
  }

  @Test // KB0696868
  void aQueryRuleHidesARowFromAnotherRule(@TempDir Path folder) {
    load(
        folder,
        "sys_script",
        "<name>Hide</name><collection>incident</collection><when>before</when><active>true</active>"
            + "<advanced>true</advanced><action_query>true</action_query>"
            + "<script>current.addQuery('active', false)</script>");
    String parent = sn.insert("incident", Map.of());
    before("gs.info(new GlideRecord('incident').get('" + parent + "'))");

    js("u.insert()");

    assertThat(log()).containsExactly("false");
  }

  @Test // KB0714258
  void theDisplayFieldIsThatOfTheRecordsTableAndNotOfTheRowsClass(@TempDir Path folder) {
    load(
        folder,
        "sys_dictionary_override",
        "<name>cmdb_ci_server</name><base_table>cmdb_ci</base_table><element>asset_tag</element>"
            + "<display_override>true</display_override>");
    String id = sn.insert("cmdb_ci_server", Map.of("name", "web", "asset_tag", "P1"));
    String shown = "var c = new GlideRecord('%s'); c.get('" + id + "'); c.getDisplayValue()";

    expect(shown.formatted("cmdb_ci"), "web");
    expect(shown.formatted("cmdb_ci_server"), "P1");
  }

  @Test // KB0716330, t_ScriptedFilters
  void anArrayFromAScriptedFilterMatchesEachOfItsValues() {
    user("ann");
    user("bo");
    user("cy");

    assertThat(
            names(
                "u.addEncodedQuery(\"user_name=javascript:['ann', 'cy']\"); u.orderBy('user_name')"))
        .isEqualTo("ann,cy");
    assertThat(names("u.addEncodedQuery(\"user_name=javascript:'ann,cy'\")")).isEqualTo("");
  }

  @Test // KB0785010, KB0791868
  void aScriptActionRunsAsSystemAndOnlyForItsExactEvent() {
    sn.addScript("Note", "gs.info(event.parm1 + ' ' + gs.getUserName())");
    sn.addScriptAction("x.ping", "Note");

    js(
        "['x.ping ', 'X.Ping', 'x.ping'].forEach(function (e, i) { gs.eventQueue(e, null, i, ''); })");
    clock.advance(Duration.ofMinutes(1));

    assertThat(log()).containsExactly("2 system");
  }

  @Test // r_EventStates
  void anEventThatAScriptInsertsIsProcessedWhenItIsDue() {
    sn.addScript("Note", "gs.info(current.user_name)");
    sn.addScriptAction("x.ping", "Note");

    js(
        """
        var e = new GlideRecord('sysevent'); e.name = 'x.ping'; e.state = 'ready';
        e.table = 'sys_user'; e.instance = '%s'; e.process_on = '2026-07-01 10:30:00'; e.insert()"""
            .formatted(user("kim")));

    clock.advance(Duration.ofMinutes(29));
    assertThat(log()).isEmpty();
    clock.advance(Duration.ofMinutes(2));
    assertThat(log()).containsExactly("kim");
  }

  @Test // KB0553121
  void anUpdateInAnAfterRuleHidesTheChangeFromLaterRules() {
    String id = user("kim");
    rule(it -> it.order(10), false, "gs.info('early ' + current.title.changes())");
    rule(
        it -> it.order(20),
        false,
        "if (current.city.nil()) { current.city = 'Oslo'; current.setWorkflow(false); current.update(); current.setWorkflow(true); }");
    rule(it -> it.order(30), false, "gs.info('late ' + current.title.changes())");

    js("u.get('" + id + "'); u.title = 'Cook'; u.update()");

    assertThat(log()).containsExactly("early true", "late false");
  }

  @Test // KB0754244
  void aMailScriptThatIsNotLoadedFailsUntilItIsWaived(@TempDir Path folder) {
    load(
        folder,
        "sysevent_email_action",
        "<name>Welcome</name><collection>sys_user</collection><active>true</active>"
            + "<generation_type>engine</generation_type><action_insert>true</action_insert>"
            + "<recipient_users>a@example.com</recipient_users><message_html>${mail_script:sign}</message_html>");

    assertThat(failure("u.insert()")).hasMessageContaining("The mail script 'sign'");
    sn.waive("missing mail scripts");
    js("u.insert()");
    assertThat(sn.table("sys_email").rows()).hasSize(1);
  }

  @Test // KB0791674
  void readingTheAuditTableListsThatItIsNotKept() {
    js("new GlideRecord('sys_audit').query()");

    assertThat(sn.journal().assumptions()).anyMatch(it -> it.contains("sys_audit"));
  }

  @Test // KB0695960
  void aRuleThatSwitchesOffTheWorkflowStopsTheRulesAfterIt() {
    rule(rule -> rule.order(100), false, "gs.info('first'); current.setWorkflow(false)");
    rule(rule -> rule.order(200), false, "gs.info('second')");
    sn.addScript("Later", "gs.info('async')");
    sn.addRule(BusinessRule.async("sys_user", "Later"));

    js("u.insert()");
    clock.advance(Duration.ofMinutes(1));

    assertThat(log()).containsExactly("first");
  }

  @Test // KB0696074
  void twoKindsOfTaskCannotShareASysId() {
    String taken = sn.insert("problem", Map.of());

    expect(
        "var t = new GlideRecord('incident'); t.setNewGuidValue('"
            + taken
            + "'); t.insert() === null",
        true);
  }

  @Test // KB0722354, KB0594661
  void aTimeThatIsCopiedIntoTextIsUtcAndAZoneMayBeNamedByItsLink() {
    sn.property("glide.sys.default.tz", "US/Pacific");

    expect(
        "u.last_login_time = '2026-07-01 10:00:00'; u.title = u.last_login_time; u.title + ' ' + u.last_login_time.getDisplayValue()",
        "2026-07-01 10:00:00 2026-07-01 03:00:00");
  }

  @Test // KB0750886
  void aClassWithoutItsParenthesesHasNoMethod() {
    assertThat(failure("var A = Class.create(); A.prototype = {b: function () {}}; new A.b()"))
        .hasMessageContaining("TypeError");
  }

  @Test // KB0792369
  void noTimeIsInAScheduleThatOnlyExcludes() {
    String holidays = sn.insert("cmn_schedule", Map.of("name", "Holidays"));
    sn.insert(
        "cmn_schedule_span",
        Map.of(
            "schedule",
            holidays,
            "type",
            "exclude",
            "all_day",
            true,
            "start_date_time",
            "20261225T000000",
            "end_date_time",
            "20261225T235959"));

    expect(
        "new GlideSchedule('"
            + holidays
            + "').isInSchedule(new GlideDateTime('2026-12-25 12:00:00'))",
        false);
  }

  @Test // KB0815360
  void settingTheValueOfAUsersPasswordIsWarnedAgainst() {
    js("u.setValue('user_password', 'clear'); u.insert()");

    assertThat(sn.journal().observations())
        .anyMatch(it -> it.example().contains("setDisplayValue"));
  }

  @Test // KB0524319
  void anInactivityMonitorFailsByName(@TempDir Path folder) {
    load(
        folder,
        "sysrule_escalate_am",
        "<name>Idle</name><table>incident</table><condition/><active>true</active><wait>1970-01-01 02:00:00</wait>");

    assertThatThrownBy(
            () -> {
              sn.insert("incident", Map.of());
              clock.advance(Duration.ofHours(3));
            })
        .hasMessageContaining("Idle");
  }

  @Test // KB0827275
  void theFlagForJavasRegularExpressionsIsNotPassedOver() {
    assertThat(failure("new RegExp('(?<=a).*', 'j')")).hasMessageContaining("flag");
  }

  @Test // KB2636830
  void aRecursionMayBeAThousandCallsDeep() {
    String down = "function down(n) { return n ? down(n - 1) : 'done'; } ";

    expect(down + "down(1000)", "done");
    assertThat(failure(down + "down(1050)")).hasMessageContaining("1,000 calls");
  }

  @Test // KB1700885, KB0864448
  void glideQueryTakesNoEmptyTextForAReferenceOrSysId() {
    assertThat(failure("new GlideQuery('sys_user').where('manager', '').count()"))
        .hasMessageContaining("Unable to match value");
    assertThat(failure("new GlideQuery('sys_user').where('sys_id', '').count()"))
        .hasMessageContaining("Unable to match value");
    expect("new GlideQuery('sys_user').where('title', '').count() === 0", true);
  }

  @Test // KB1584315
  void anIntegerStopsAtItsLargestValue() {
    expect(
        "u.failed_attempts = 3000000000; u.get(u.insert()); u.getValue('failed_attempts')",
        "2147483647");
  }
}
