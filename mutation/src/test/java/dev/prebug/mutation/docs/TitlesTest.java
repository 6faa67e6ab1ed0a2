package dev.prebug.mutation.docs;

import static dev.prebug.mutation.MutationAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.prebug.mutation.Mutant;
import dev.prebug.mutation.MutationReport;
import dev.prebug.mutation.MutationTest;
import dev.prebug.mutation.Mutations;
import dev.prebug.mutation.ScriptNode;
import dev.prebug.mutation.ScriptOperator;
import dev.prebug.stubs.ServiceNow;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TitlesTest {
  private static final String SCRIPTS = "src/test/resources/scripts/docs";

  @Test
  void cleansATitle() {
    try (ServiceNow sn = ServiceNow.builder().load(Path.of(SCRIPTS)).build()) {
      assertEquals("Chief", sn.eval("new Titles().clean('Chief')"));
    }
  }

  @MutationTest(scripts = SCRIPTS, accepting = SCRIPTS + "/accepted-mutants.json")
  void noConditionGoesUnnoticed(MutationReport report) {
    assertThat(report).noticesEveryRemovedCondition().hasNoStaleEntries();
  }

  @Test
  void aTeamAddsAnOperator(@TempDir Path folder) {
    ScriptOperator dropTrim =
        new ScriptOperator(
            "drop-trim",
            node ->
                node.kind() == ScriptNode.Kind.CALL && node.name().equals("trim")
                    ? List.of(node.children().get(0).children().get(0).text())
                    : List.of());
    Mutations mutations = Mutations.ofScripts(Path.of(SCRIPTS)).withOperator(dropTrim);

    MutationReport report = mutations.testedBy(TitlesTest.class).reportTo(folder).run();

    assertEquals(
        List.of("title.trim() -> title"),
        report.survivors().stream().map(Mutant::description).toList());
  }
}
