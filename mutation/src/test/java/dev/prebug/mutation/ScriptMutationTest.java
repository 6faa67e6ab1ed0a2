package dev.prebug.mutation;

import static dev.prebug.mutation.Runs.only;
import static dev.prebug.mutation.Runs.quiet;
import static dev.prebug.mutation.fixtures.ScriptChecks.SCRIPTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.mutation.fixtures.ScriptChecks;
import dev.prebug.mutation.fixtures.Unsound;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptMutationTest {
  private static MutationReport report;

  @TempDir Path folder;

  @BeforeAll
  static void run(@TempDir Path reports) {
    report =
        quiet(
                Mutations.ofScripts(SCRIPTS.resolve("sync")).testedBy(ScriptChecks.Sync.class),
                reports)
            .run();
  }

  @Test
  void findsTheHolesThatThePlatformOperatorsAimAt() {
    assertThat(only(report, "retitle", "removed user.update();").killedBy())
        .hasValue("ScriptChecks.Sync.retitles");
    assertThat(
            only(report, "retitle", "removed user.addQuery('employee_number', number);").verdict())
        .isEqualTo(Verdict.SURVIVED);
    Mutant letterCase = only(report, "privateEmail", "'Private' -> 'private'");
    assertThat(letterCase.verdict()).isEqualTo(Verdict.SURVIVED);
    assertThat(letterCase.line()).isEqualTo(18);
    assertThat(letterCase.coveredBy()).containsExactly("ScriptChecks.Sync.looksForAnEmail");
  }

  @Test
  void endsALoopAtTheSandboxsLimitEvenInsideATry() {
    Mutant loop = only(report, "countdown", "n-- -> n++");

    assertThat(loop.verdict()).isEqualTo(Verdict.TIMED_OUT);
    assertThat(loop.reason().orElseThrow()).contains("statements");
  }

  @Test
  void aMutantThatDoesFarMoreWorkSurvivesAndShowsWhatItDidToTheTables() {
    MutationReport leavers =
        quiet(
                Mutations.ofScripts(SCRIPTS.resolve("leavers"))
                    .testedBy(ScriptChecks.Leavers.class),
                folder)
            .withoutOperators("condition", "block", "call", "body", "write")
            .run();

    Mutant everyone =
        only(leavers, "deactivate", "removed user.addQuery('employee_number', number);");
    assertThat(everyone.verdict()).isEqualTo(Verdict.SURVIVED);
    assertThat(everyone.reason().orElseThrow())
        .contains("2,999 more rows of sys_user have active = 'false'");
    assertThat(everyone.suggestedAssertion())
        .hasValue(
            "assertEquals(2999, sn.table(\"sys_user\").rows().stream()"
                + ".filter(row -> row.get(\"active\").equals(\"true\")).count());");
  }

  @Test
  void leavingTheModelledPlatformIsAnErrorAndNoKill() {
    Mutant strange = only(report, "guarded", "strange -> true");

    assertThat(strange.verdict()).isEqualTo(Verdict.ERROR);
    assertThat(strange.reason().orElseThrow()).contains("sn_nowhere");
  }

  @Test
  void namesWhatNoTestReachesOrChecks() {
    assertThat(only(report, "privateEmail", "emails[i].address -> undefined").verdict())
        .isEqualTo(Verdict.UNCOVERED);
    assertThat(report.warnings()).singleElement().asString().contains("neverCalled.js");
    assertThat(report.pseudoTested())
        .extracting(PseudoTested::function)
        .containsExactly("privateEmail", "guarded");
  }

  @Test
  void mutatesAScriptInsideAnExportAndLeavesTheFileAlone() throws IOException {
    Path export = SCRIPTS.resolve("export/unload.xml");
    byte[] before = Files.readAllBytes(export);

    MutationReport ofExport =
        quiet(Mutations.ofScripts(export).testedBy(ScriptChecks.Export.class), folder).run();

    assertThat(ofExport.survivors())
        .extracting(Mutant::description)
        .containsExactlyInAnyOrder("age >= 18 -> age > 18", "18 -> 19");
    assertThat(ofExport.survivors())
        .allMatch(mutant -> mutant.line() == 10 && mutant.file().equals(export));
    assertThat(export).hasBinaryContent(before);
  }

  @Test
  void testsThatLoadAnotherVersionAreRefused() {
    assertThatThrownBy(
            quiet(
                    Mutations.ofScripts(SCRIPTS.resolve("stale")).testedBy(ScriptChecks.Sync.class),
                    folder)
                ::run)
        .hasMessageContainingAll("do not run", "test-classes", "whose text differs");
  }

  @Test
  void testsThatRunNoScriptAreRefused() {
    assertThatThrownBy(
            quiet(
                    Mutations.ofScripts(SCRIPTS.resolve("sync")).testedBy(Unsound.Unrelated.class),
                    folder)
                ::run)
        .hasMessageContainingAll("none of them reaches", "UserSync.js");
  }

  @Test
  void aMissingOrEmptyFolderIsNamed() {
    assertThatThrownBy(
            quiet(
                    Mutations.ofScripts(folder.resolve("gone")).testedBy(ScriptChecks.Sync.class),
                    folder)
                ::run)
        .isInstanceOf(MutationException.class)
        .hasMessageContaining("gone");
    assertThatThrownBy(
            quiet(Mutations.ofScripts(folder).testedBy(ScriptChecks.Sync.class), folder)::run)
        .isInstanceOf(MutationException.class)
        .hasMessageContaining(folder.getFileName().toString());
  }
}
