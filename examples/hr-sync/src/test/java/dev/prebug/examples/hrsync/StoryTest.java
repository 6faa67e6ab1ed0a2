package dev.prebug.examples.hrsync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.core.journal.Entry;
import dev.prebug.core.report.Finding;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class StoryTest {
  private final Story few = new Story(HrSync.first(8), Scripts.AS_DELIVERED);

  @Test
  void theDataIsWhatItsSeedGives() throws Exception {
    assertThat(Files.readAllLines(Path.of("data/people.csv"))).isEqualTo(SyntheticPeople.lines());
  }

  @Test
  void theFullSyncLosesEveryPrivateEmail() {
    Finding finding =
        new Story(HrSync.everyone(), Scripts.AS_DELIVERED).privateEmail().orElseThrow();
    assertThat(finding.count()).isEqualTo(7_804);
    assertThat(finding.example()).contains("ase@home.example");
    assertThat(finding.log())
        .extracting(Entry.Log::text)
        .contains("HR full sync: 7804 employees, no errors");
  }

  @Test
  void aLateConsumerGetsEmptyDates() {
    assertThat(few.lateConsumer().orElseThrow().example())
        .contains("to '2026-03-02'. A day late: '' to ''");
  }

  @Test
  void backToBackContractsDeactivateAndLockOut() {
    assertThat(few.backToBackContracts().orElseThrow().example())
        .isEqualTo(
            "At noon on day 3 active=false. After Inserted, active=true and locked_out=true");
  }

  @Test
  void aNewManagerIsMissedInSilence() {
    Finding finding = new Story(HrSync.everyone(), Scripts.AS_DELIVERED).newManager().orElseThrow();
    assertThat(finding.details().get(0)).contains("7,804 of 7,804 rows", "91 of 91 managers");
    assertThat(finding.example()).contains("3 of 3 reports", "0 warnings");
  }

  @Test
  void theCorrectedScriptsPassTheSameChecks() {
    assertThat(new Story(HrSync.first(200), Scripts.CORRECTED).findings()).isEmpty();
  }
}
