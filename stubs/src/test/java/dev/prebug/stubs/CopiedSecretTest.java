package dev.prebug.stubs;

import static dev.prebug.stubs.ServiceNowAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.core.report.Report;
import dev.prebug.core.scenario.Scenario;
import dev.prebug.core.scenario.ScenarioResult;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

@ServiceNowTest
class CopiedSecretTest {
  @Test
  void aFailedAssertionHidesAPasswordThatAScriptCopiedIntoAnOrdinaryColumn(ServiceNow sn) {
    sn.property("hr.api.password", "Tr0ub4dor-3");
    sn.eval(
        """
        var user = new GlideRecord('sys_user');
        user.user_name = 'ann';
        user.title = 'Uses ' + gs.getProperty('hr.api.password');
        user.insert();""");

    assertThatThrownBy(
            () -> assertThat(sn.table("sys_user")).row("user_name", "ann").has("title", "Nurse"))
        .hasMessageContaining("Uses ***")
        .hasMessageNotContaining("Tr0ub4dor");
  }

  @Test
  void aReportHidesTheStartOfAPasswordThatAColumnCutsShort(ServiceNow sn) {
    sn.property("hr.api.password", "Tr0ub4dor-3");
    ScenarioResult result =
        Scenario.builder("Copy")
            .about("sys_user", "user_name", "ann")
            .step(
                "Fill a column of 50 characters",
                () ->
                    sn.eval(
                        """
                        var user = new GlideRecord('sys_user');
                        user.user_name = 'ann';
                        user.first_name = new Array(43).join('x') + ' ' + gs.getProperty('hr.api.password');
                        user.insert();"""))
            .build()
            .on(sn.clock(), sn)
            .runAll();

    assertThat(sn.table("sys_user"))
        .row("user_name", "ann")
        .has("first_name", "x".repeat(42) + " Tr0ub4d");
    Assertions.assertThat(Report.builder("Copy").scenario(result).wholeTables().build().json())
        .contains("x •••")
        .doesNotContain("Tr0u");
  }
}
