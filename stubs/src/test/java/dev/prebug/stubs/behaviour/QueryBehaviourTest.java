package dev.prebug.stubs.behaviour;

import static dev.prebug.stubs.BusinessRule.Operation.QUERY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.stubs.InstanceFixture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;

class QueryBehaviourTest extends InstanceFixture {
  @BeforeEach
  void addUsers() {
    user("ola", "first_name", "Ola", "last_name", "Nordmann", "title", "Boss", "city", "Oslo");
    user("ase", "first_name", "Åse", "title", "Dev", "city", "Oslo");
    user("per", "first_name", "Per", "city", "Bergen", "active", false);
  }

  private void finds(String query, String names) {
    assertThat(names(query)).as(query).isEqualTo(names);
  }

  @Behaviour(
      number = 11,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideFilterScopedAPI.html")
  void equalityIgnoresCase() {
    finds("u.addQuery('first_name', 'OLA')", "ola");
  }

  @Behaviour(
      number = 12,
      source =
          "https://www.servicenow.com/docs/r/platform-administration/system-localization/sl-locale-text-match.html")
  void equalityIgnoresAccents() {
    finds("u.addQuery('first_name', 'Ase')", "ase");
  }

  @Behaviour(
      number = 13,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideFilterScopedAPI.html")
  void glideFilterRespectsCase() {
    expect(
        "u.get('user_name', 'ola'); [GlideFilter.checkRecord(u, 'first_name=ola'), GlideFilter.checkRecord(u, 'first_name=Ola')]",
        "false,true");
  }

  @Behaviour(
      number = 14,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideRecordScopedAPI.html")
  void aTermOnAMissingColumnDisappears() {
    completeUsers();
    finds("u.addQuery('emp_no', '7'); u.addActiveQuery()", "ola,ase");
    sn.property("glide.invalid_query.returns_no_rows", "true");
    finds("u.addQuery('emp_no', '7'); u.addActiveQuery()", "");
  }

  /** A documented difference: the one report of "every row" also misnames its column. */
  @Behaviour(
      number = 15,
      source = "https://community.servicenow.com/community/develop/blog/authors/catie.carmody")
  void undefinedMatchesTheEmptyRowsAndIsListedAsAnAssumption() {
    finds("var x; u.addQuery('title', x)", "per");
    assertThat(sn.journal().assumptions()).anyMatch(text -> text.contains("empty"));
  }

  @Behaviour(
      number = 16,
      source = "https://hi.service-now.com/kb_view.do?sysparm_article=KB0715430")
  void negativeOperatorsLeaveOutEmptyValues() {
    finds("u.addEncodedQuery('title!=Boss')", "ase");
    finds("u.addEncodedQuery('titleNOT INBoss')", "ase");
    finds("u.addEncodedQuery('titleNSAMEAScity')", "ola,ase");
  }

  @Behaviour(
      number = 17,
      source =
          "https://www.servicenow.com/docs/r/api-reference/scripts/c_UsingGlideRecordToQueryTables.html")
  void doesNotContainLeavesOutEmptyValues() {
    finds("u.addQuery('title', 'DOES NOT CONTAIN', 'x')", "ola,ase");
  }

  @Behaviour(
      number = 18,
      source =
          "https://www.servicenow.com/community/developer-blog/servicenow-scripting-101-encoded-query-a-breadcrumbs-issue/ba-p/2284218")
  void orBindsTighterThanAnd() {
    finds("u.addEncodedQuery('city=Oslo^title=Dev^ORfirst_name=Per')", "ase");
  }

  @Behaviour(
      number = 19,
      source =
          "https://www.servicenow.com/docs/r/platform-user-interface/r_OpAvailableFiltersQueries.html")
  void aNewQueryBindsLoosest() {
    finds("u.addEncodedQuery('city=Oslo^title=Dev^NQfirst_name=Per')", "ase,per");
  }

  @Behaviour(
      number = 20,
      source = "https://hi.service-now.com/kb_view.do?sysparm_article=KB0564887")
  void aQueryRulesNewQueryEscapesTheFilter() {
    rule(rule -> rule.on(QUERY), true, "current.addEncodedQuery('title=Dev^NQcity=Bergen')");
    finds("u.addActiveQuery()", "ase,per");
  }

  @Behaviour(
      number = 21,
      source = "https://servicenowgems.com/2013/09/23/adding-sets-to-complicated-gliderecords/")
  void addOrConditionGroupsWithItsOwnTerm() {
    finds(
        "u.addQuery('title', 'Boss').addOrCondition('first_name', 'Per'); u.addQuery('city', 'Bergen')",
        "per");
  }

  @Behaviour(
      number = 22,
      source =
          "https://www.servicenow.com/docs/r/platform-user-interface/r_OpAvailableFiltersQueries.html")
  void likeAndContainsMatchASubstring() {
    finds("u.addEncodedQuery('titleLIKEev')", "ase");
    finds("u.addQuery('title', 'CONTAINS', 'ev')", "ase");
  }

  @Behaviour(
      number = 23,
      source =
          "https://www.servicenow.com/docs/r/api-reference/scripts/c_UsingGlideRecordToQueryTables.html")
  void inBetweenAndInstanceOf() {
    finds("u.addQuery('title', 'IN', 'Boss,Dev')", "ola,ase");
    sn.insert("incident", Map.of("impact", 2));
    sn.insert("problem", Map.of("impact", 3));
    js(
        "function count(q) { var t = new GlideRecord('task'); q(t); t.query(); return t.getRowCount(); }");
    expect("count(t => t.addEncodedQuery('impactBETWEEN1@2'))", 1);
    expect("count(t => t.addQuery('sys_class_name', 'INSTANCEOF', 'task'))", 2);
  }

  @Behaviour(
      number = 24,
      source =
          "https://www.servicenow.com/docs/r/platform-user-interface/c_EncodedQueryStrings.html")
  void aGeneratedDateIsLocalAndALiteralIsUtc() {
    user("late", "last_login_time", "2026-06-30 22:30:00");
    finds(
        "u.addEncodedQuery(\"last_login_time>javascript:gs.dateGenerate('2026-07-01','00:00:00')\")",
        "late");
    finds("u.addEncodedQuery('last_login_time>2026-07-01 00:00:00')", "");
  }

  @Behaviour(
      number = 25,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideRecordScopedAPI.html")
  void getTriesTheDisplayValueAndLeavesTheOtherMatchesToNext() {
    expect("[u.get('Ola Nordmann'), u.user_name + '']", "true,ola");
    expect(
        "[u.get('city', 'Oslo'), u.user_name + '', u.next(), u.user_name + '']",
        "true,ola,true,ase");
  }

  @Behaviour(
      number = 26,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideRecordScopedAPI.html")
  void theLaterOfWindowAndLimitCounts() {
    user("d");
    user("e");
    finds("u.chooseWindow(2, 4)", "per,d");
    finds("u.chooseWindow(2, 4); u.setLimit(100)", "ola,ase,per,d,e");
  }

  @Behaviour(
      number = 27,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideRecordScopedAPI.html")
  void theRowCountObeysTheLimit() {
    expect("u.setLimit(2); u.query(); u.getRowCount()", 2);
  }

  @Behaviour(
      number = 28,
      source =
          "https://www.servicenow.com/docs/r/api-reference/server-api-reference/c_GlideRecordScopedAPI.html")
  void aJoinOnlyFilters() {
    for (String group : List.of("a", "b")) {
      sn.insert(
          "sys_user_grmember",
          Map.of(
              "user",
              stored("ase", "sys_id"),
              "group",
              sn.insert("sys_user_group", Map.of("name", group))));
    }
    finds("u.addJoinQuery('sys_user_grmember', 'sys_id', 'user')", "ase");
  }
}
