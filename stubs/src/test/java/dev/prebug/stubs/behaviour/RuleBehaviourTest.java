package dev.prebug.stubs.behaviour;

import static dev.prebug.stubs.BusinessRule.Operation.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.stubs.BusinessRule;
import dev.prebug.stubs.InstanceFixture;
import java.time.Duration;
import java.util.Map;

class RuleBehaviourTest extends InstanceFixture {
  @Behaviour(
      number = 39,
      source =
          "https://www.servicenow.com/docs/r/api-reference/scripts/r_ExecutionOrderScriptsAndEngines.html")
  void rulesRunByOrderAroundTheWrite() {
    String stored = " + new GlideRecord('sys_user').get('user_name', 'ann'))";
    rule(rule -> rule.order(1000), false, "gs.info('after 1000 '" + stored);
    rule(rule -> rule.order(1000), true, "gs.info('before 1000 '" + stored);
    after("gs.info('after 100 '" + stored);
    before("gs.info('before 100 '" + stored);
    user("ann");
    assertThat(log())
        .containsExactly(
            "before 100 false", "before 1000 false", "after 100 true", "after 1000 true");
  }

  @Behaviour(
      number = 40,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideRecordScopedAPI.html")
  void anAbortCancelsTheWriteButNotTheOtherBeforeRules() {
    before("current.setAbortAction(true); gs.info('rest')");
    rule(rule -> rule.order(200), true, "gs.info('later')");
    js("u.user_name = 'ann'; u.insert()");
    assertThat(log()).containsExactly("rest", "later");
    assertThat(sn.table("sys_user").rows()).isEmpty();
  }

  @Behaviour(
      number = 41,
      source =
          "https://www.servicenow.com/docs/r/api-reference/business-rules-classic/c_BusinessRules.html")
  void aBeforeRuleNeedsNoUpdateAndOneThatCallsItIsLogged() {
    before("current.title = 'Set by rule'");
    user("ann");
    assertThat(stored("ann", "title")).isEqualTo("Set by rule");
    after("current.city = 'Oslo'; current.update()");
    js("u.get('user_name', 'ann'); u.zip = '1'; u.update()");
    assertThat(stored("ann", "city")).isEqualTo("Oslo");
    assertThat(log()).singleElement().asString().contains("Recursive business rule");
  }

  @Behaviour(
      number = 42,
      source =
          "https://www.servicenow.com/docs/r/api-reference/business-rules-classic/c_BusinessRules.html")
  void previousIsTheStateBeforeTheFirstUpdate() {
    after("gs.info('after ' + (previous && previous.title))");
    sn.addScript("Later", "gs.info('async ' + previous + ' ' + current.title.changes())");
    sn.addRule(BusinessRule.async("sys_user", "Later").on(UPDATE).when("title=C"));
    user("ann", "title", "A");
    js("u.get('user_name', 'ann'); u.title = 'B'; u.update(); u.title = 'C'; u.update()");
    clock.advance(Duration.ZERO);
    assertThat(log()).containsExactly("after null", "after A", "after A", "async null false");
  }

  @Behaviour(
      number = 43,
      source = "https://hi.service-now.com/kb_view.do?sysparm_article=KB0713029")
  void aRuleSharesTheCallersGlobals() {
    before("var gr = 'from the rule'");
    expect("var gr = 'mine'; u.insert(); gr", "from the rule");
  }

  @Behaviour(
      number = 44,
      source = "https://hi.service-now.com/kb_view.do?sysparm_article=KB0696657")
  void aRehireStaysLockedOut() {
    String ann = user("ann");
    sn.update("sys_user", ann, Map.of("active", false));
    sn.update("sys_user", ann, Map.of("active", true));
    assertThat(stored("ann", "locked_out")).isEqualTo("true");
  }

  @Behaviour(
      number = 45,
      source =
          "https://www.servicenow.com/community/developer-forum/difference-between-locked-out-users-and-inactive-users/td-p/1510276/page/2")
  void anOrdinaryUserDoesNotSeeInactiveUsers() {
    user("ann");
    user("gone", "active", false);
    String count = "var all = new GlideRecord('sys_user'); all.query(); all.getRowCount()";
    assertThat(sn.evalAs("ann", count)).isEqualTo(1);
    assertThat(sn.eval(count)).isEqualTo(2);
  }
}
