package dev.prebug.stubs.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.core.journal.Observation;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.InstanceFixture;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.store.TableDefinition;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The pages on application access to tables, on business rules, and on the scoped gs. */
class ScopeWallsTest extends InstanceFixture {
  private static final String SCOPE =
      "<sys_scope display_value=\"Acme\">000000000000000000000000000000aa</sys_scope>";

  @TempDir Path folder;

  private void loadApp(String access, String table, String record) {
    load(
        folder,
        "sys_app",
        "<sys_id>000000000000000000000000000000aa</sys_id><name>Acme</name><scope>x_acme</scope>",
        "sys_db_object",
        "<name>u_badge</name><sys_scope>global</sys_scope>" + access,
        table,
        SCOPE + record);
  }

  private Object runInApp(String access, String script) {
    loadApp(
        access,
        "sys_script_fix",
        "<name>Fix</name><script>var b = new GlideRecord('u_badge'); " + script + "</script>");
    sn.insert("u_badge", Map.of());
    user("ann");
    return sn.run("Fix");
  }

  @Test // c_GlideSystemScopedAPI, c_GlideOAuthClient
  void anApplicationGetsItsErrorsAsAnArrayAndLacksWhatOnlyGlobalHas() {
    assertThat(runInApp("", "gs.addErrorMessage('a'); gs.getErrorMessages().map(String)"))
        .isEqualTo("a");
    for (String script : List.of("gs.getSessionToken()", "new GlideOAuthClient()")) {
      assertThatThrownBy(() -> runInApp("", script)).hasMessageContaining("x_acme");
    }
  }

  @Test // sc-enforce-scope-access-controls-on-new-tables
  void theAttributeOfEveryNewTableLetsRowsBeWritten() {
    load(
        folder,
        "sys_db_object",
        "<name>u_badge</name>",
        "sys_dictionary",
        "<name>u_badge</name><internal_type>collection</internal_type><attributes>enforce_dot_walk_cross_scope_access=true</attributes>");

    expect("!!new GlideRecord('u_badge').insert()", true);
  }

  private void loadWalk(String access, String script) {
    loadApp(
        access,
        "sys_script_fix",
        "<name>Fix</name><script>var u = new GlideRecord('sys_user'); u.get('user_name', 'ann'); %s</script>"
            .formatted(script));
    sn.declare(
        TableDefinition.table("sys_user").reference("u_badge", "u_badge"),
        TableDefinition.table("u_badge").field("u_code"));
    String badge = sn.insert("u_badge", Map.of("u_code", "A"));
    user("ann", "u_badge", badge, "manager", sn.insert("sys_user", Map.of("u_badge", badge)));
  }

  @ParameterizedTest // glide.script.dot_walk.enforce_cross_scope_access_all_tables
  @ValueSource(
      strings = {
        "u.u_badge.u_code",
        "u.u_badge.getRefRecord().u_code",
        "u['u_badge.u_code']",
        "u.manager['u_badge.u_code']",
        "u.getElement('u_badge.u_code')",
        "(u = new GlideAggregate('sys_user'), u.groupBy('u_badge.u_code'), u.query(), u.next(), u.getElement('u_badge.u_code'))",
        "u.getDisplayValue('manager.u_badge.u_code')"
      })
  void aDotWalkIntoATableThatOtherScopesMayNotReadFails(String walk) {
    loadWalk("<read_access>false</read_access>", "'' + " + walk);

    assertThatThrownBy(() -> sn.run("Fix"))
        .hasMessageContaining("from the scope x_acme to u_badge");
    assertThat(sn.waive("dot-walk access").run("Fix")).isEqualTo("A");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "var q = new GlideRecord('sys_user'); q.addQuery('u_badge.u_code', 'A'); q.query()",
        "var q = new GlideRecord('sys_user'); q.get('manager.u_badge.u_code', 'A')",
        "var q = new GlideRecord('sys_user'); q.orderBy('u_badge.u_code'); q.query()",
        "var q = new GlideRecord('sys_user'); q.addJoinQuery('u_badge', 'u_badge', 'sys_id'); q.query()",
        "var q = new GlideAggregate('sys_user'); q.groupBy('u_badge.u_code'); q.query()",
        "new global.GlideQuery('sys_user').select('u_badge.u_code').toArray(1)",
        "new global.GlideQuery('sys_user').where('u_badge.u_code', 'A').count()"
      })
  void aQueryThatReachesBehindAWallRestsOnAnAssumption(String query) {
    loadWalk("<read_access>true</read_access>", query);
    sn.run("Fix");
    assertThat(sn.journal().assumptions()).doesNotContain(PlatformAssumptions.QUERY_ACROSS_SCOPES);

    loadWalk("<read_access>false</read_access>", query);
    sn.run("Fix");
    assertThat(sn.journal().assumptions()).contains(PlatformAssumptions.QUERY_ACROSS_SCOPES);
  }

  @Test
  void updateWithReferencesMeetsTheWallOfTheReferencedTable() {
    loadWalk(
        "<read_access>true</read_access><update_access>false</update_access>",
        "u.u_badge.u_code = 'B'; u.updateWithReferences()");

    sn.run("Fix");

    assertThat(sn.table("u_badge").rows()).map(row -> row.get("u_code")).containsExactly("A");
    assertThat(sn.journal().observations())
        .map(Observation::kind)
        .contains(ObservationKind.CROSS_SCOPE_REFUSED);
  }

  @Test
  void aScriptDoesOnlyWhatTheTableAllowsOtherScopes() {
    Object result =
        runInApp(
            "<read_access>true</read_access><create_access>true</create_access><delete_access>false</delete_access>",
            "b.query(); b.next(); var done = [b.deleteRecord(), !!b.update(), !!b.insert()]; b.deleteMultiple(); done");
    assertThat(result).isEqualTo("false,false,true");
    assertThat(sn.table("u_badge").rows()).hasSize(2);
    assertThat(log())
        .hasSize(3)
        .allMatch(line -> line.contains("'u_badge' from scope 'x_acme' has been refused"));
  }

  @Test
  void aScriptThatAsksFirstIsToldOfTheWall() {
    Object result =
        runInApp(
            "<read_access>true</read_access><create_access>true</create_access>",
            "b.query(); b.next(); [b.canRead(), b.canCreate(), b.canWrite(), b.canDelete(), b.sys_id.canWrite()]");

    assertThat(result).isEqualTo("true,true,false,false,false");
    assertThat(sn.journal().assumptions()).anyMatch(it -> it.toString().contains("canWrite()"));
    assertThat(log()).isEmpty();
  }

  @Test // GlideQueryGlobalAPI: limitations
  void glideQueryCannotWriteAnApplicationsOwnTableThatIsClosedToOthers() {
    load(
        folder,
        "sys_app",
        "<sys_id>000000000000000000000000000000aa</sys_id><name>Acme</name><scope>x_acme</scope>",
        "sys_db_object",
        SCOPE + "<name>x_acme_badge</name><read_access>true</read_access>",
        "sys_script_fix",
        SCOPE
            + "<name>Fix</name><script>var q = new global.GlideQuery('x_acme_badge'); new GlideRecord('x_acme_badge').insert(); gs.info(q.count()); q.insert({})</script>");

    assertThatThrownBy(() -> sn.run("Fix"))
        .hasMessageContaining("create operation against 'x_acme_badge' from scope 'global'");
    assertThat(log()).startsWith("1");
  }

  @Test
  void aPrivateTableCannotBeRead() {
    assertThatThrownBy(
            () ->
                runInApp(
                    "<access>package_private</access><read_access>true</read_access>", "b.query()"))
        .hasMessageContaining("read operation against 'u_badge'");
  }

  @Test
  void anApplicationCannotDeleteAUser() {
    assertThat(
            runInApp(
                "",
                "var u = new GlideRecord('sys_user'); u.get('user_name', 'ann'); u.deleteRecord()"))
        .isEqualTo(false);
  }

  @Test
  void aRuleCannotAbortAWriteToAnotherScopesTable() {
    loadApp(
        "",
        "sys_script",
        "<name>Stop</name><collection>sys_user</collection><action_insert>true</action_insert><script>current.setAbortAction(true)</script>");
    user("ann");
    assertThat(sn.journal().observations())
        .extracting(Observation::kind)
        .containsExactly(ObservationKind.CROSS_SCOPE_REFUSED);
  }

  @Test
  void anApplicationSetsOnlyItsOwnProperties() {
    load(
        folder,
        "sys_app",
        "<sys_id>000000000000000000000000000000aa</sys_id><name>Acme</name><scope>x_acme</scope>",
        "sys_properties",
        "<name>hr.url</name><sys_scope>global</sys_scope><value>old</value>",
        "sys_script_fix",
        SCOPE
            + "<name>Fix</name><script>['hr.url', 'x_acme.url'].map(function (name) { gs.setProperty(name, 'new'); return gs.getProperty(name); })</script>");
    assertThat(sn.run("Fix")).isEqualTo("old,new");
  }

  @Test
  void anApplicationCannotStartAGlobalJob() {
    load(
        folder,
        "sys_app",
        "<sys_id>000000000000000000000000000000aa</sys_id><name>Acme</name><scope>x_acme</scope>",
        "sysauto_script",
        "<name>Job</name><sys_scope>global</sys_scope><run_type>on_demand</run_type><script>gs.info('ran')</script>",
        "sys_script_fix",
        SCOPE
            + "<name>Fix</name><script>var j = new GlideRecord('sysauto_script'); j.get('name', 'Job'); gs.executeNow(j)</script>");
    assertThat(sn.run("Fix")).isNull();
    clock.advance(Duration.ZERO);
    assertThat(log()).isEmpty();
  }
}
