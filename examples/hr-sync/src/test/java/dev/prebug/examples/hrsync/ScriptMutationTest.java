package dev.prebug.examples.hrsync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.mutation.Mutant;
import dev.prebug.mutation.MutationReport;
import dev.prebug.mutation.MutationTest;
import dev.prebug.mutation.Verdict;

/** Would the team's suite notice a fault in the corrected scripts? The run prints its holes. */
class ScriptMutationTest {
  @MutationTest(scripts = "servicenow/corrected", testedBy = CorrectedScriptsTest.class)
  void theSuiteGuardsTheFixesButNeverFetchesASecondPage(MutationReport report) {
    assertThat(report.warnings()).as("scripts that no test reaches").isEmpty();
    assertThat(report.mutants(Verdict.KILLED))
        .extracting(Mutant::description)
        .contains("'private' -> 'Private'", "removed user.update();");
    assertThat(report.survivors())
        .extracting(Mutant::description)
        .contains("employees.length < result.totalCount -> false");
  }
}
