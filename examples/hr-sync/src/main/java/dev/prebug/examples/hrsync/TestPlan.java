package dev.prebug.examples.hrsync;

import static dev.prebug.examples.hrsync.hr.HrCommand.hire;

import dev.prebug.core.scenario.ScenarioRun;
import dev.prebug.core.scenario.StepRow;
import dev.prebug.core.scenario.StepSheet;
import dev.prebug.examples.hrsync.hr.HrCommand;
import dev.prebug.examples.hrsync.hr.HrCommand.AddContract;
import dev.prebug.examples.hrsync.hr.HrCommand.AddPosition;
import dev.prebug.examples.hrsync.hr.HrCommand.ChangeManager;
import dev.prebug.examples.hrsync.hr.HrCommand.Promote;
import dev.prebug.examples.hrsync.hr.HrCommand.Terminate;
import dev.prebug.examples.hrsync.hr.HrService;

/** The test lead's workbook, which is in Norwegian: what its columns and step words mean. */
public final class TestPlan {
  private TestPlan() {}

  /** Takes the integration live, and returns the workbook's steps, ready to run against it. */
  public static ScenarioRun on(HrSync sync) {
    HrService hr = sync.hr();
    StepSheet sheet =
        StepSheet.builder()
            .stepColumn("Handling")
            .dateColumn("Dato")
            .titleColumn("Beskrivelse")
            .ignoreColumns("Nr")
            .subjectColumn("Ansattnr", "sys_user", "employee_number")
            .expectColumn("Aktiv", "active")
            .expectColumn("Sperret", "locked_out")
            .expectColumn("Tittel", "title")
            .expectColumn("Sluttdato", "u_employment_end")
            .expectColumn("Leder", "manager.employee_number")
            .step("Ansett", row -> hire(row.subject()).title(row.text("Stilling")), hr::apply)
            .step("Ny kontrakt", TestPlan::contract, hr::apply)
            .step(
                "Forfrem",
                row -> new Promote(row.subject(), row.text("Stilling"), row.date("Fra")),
                hr::apply)
            .step(
                "Ny stilling",
                row -> new AddPosition(row.subject(), row.text("Stilling"), 20),
                hr::apply)
            .step(
                "Bytt leder",
                row -> new ChangeManager(row.subject(), row.text("Ny leder")),
                hr::apply)
            .step("Avslutt", row -> new Terminate(row.subject(), row.date("Til")), hr::apply)
            .step("Kontroller", () -> {})
            .afterEachStep(() -> sync.clock().advance(HrSync.POLL_INTERVAL))
            .emptyWord("(tom)")
            .resultColumn("Resultat")
            .detailColumn("Detaljer")
            .actualPrefix("Faktisk ")
            .resultWords("OK", "Feil", "Står på feil tilstand")
            .build();
    sync.goLive();
    return sheet.read(HrSync.HOME.resolve("data/testplan.xlsx")).on(sync.clock(), sync.sn());
  }

  private static HrCommand contract(StepRow row) {
    return new AddContract(
        row.subject(), row.text("Stilling"), row.date("Fra"), row.optionalDate("Til").orElse(null));
  }
}
