package dev.prebug.core.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.clock.VirtualClock;
import dev.prebug.clock.VirtualTime;
import dev.prebug.core.report.Finding;
import dev.prebug.core.report.Report;
import dev.prebug.core.scenario.Directory;
import dev.prebug.core.scenario.Scenario;
import dev.prebug.core.scenario.ScenarioResult;
import dev.prebug.core.scenario.StepRow;
import dev.prebug.core.scenario.StepSheet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

@VirtualTime(start = "2026-03-01T08:00", zone = "Europe/Oslo")
class ScenariosDocTest {
  private final Directory consumer = new Directory();
  private final Hr hr = new Hr();

  private record Hire(String id, String name) {}

  private final class Hr {
    void hire(Hire hire) {
      consumer.put(hire.id(), "name", hire.name(), "active", "true");
    }

    void leave(String id) {
      consumer.put(id, "active", "false");
    }
  }

  @TestFactory
  Stream<DynamicTest> hireAndLeave(VirtualClock clock) {
    return Scenario.builder("Hire and leave")
        .about("users", "number", "0018575400")
        .at(LocalDate.of(2026, 3, 2))
        .step("Hire", () -> hr.hire(new Hire("0018575400", "Åse Berg")))
        .expect("active", true)
        .after(Duration.ofDays(30))
        .step("Leave", () -> hr.leave("0018575400"))
        .expect("active", false)
        .build()
        .on(clock, consumer)
        .dynamicTests();
  }

  @Test
  void sheetAndReport(VirtualClock clock, @TempDir Path out) throws IOException {
    Path plan =
        Files.writeString(
            out.resolve("plan.csv"),
            """
            Dato;Handling;Ansattnr;Navn;Aktiv;Leder
            02.03.2026;Ansett;0018575400;Åse Berg;ja;(tom)
            31.03.2026;Slutt;0018575400;;nei;
            01.04.2026;Vent;0018575400;;nei;
            """);

    StepSheet sheet =
        StepSheet.builder()
            .dateColumn("Dato")
            .stepColumn("Handling")
            .subjectColumn("Ansattnr", "users", "number")
            .expectColumn("Aktiv", "active")
            .expectColumn("Leder", "manager.name")
            .emptyWord("(tom)")
            .step("Ansett", row -> new Hire(row.subject(), row.text("Navn")), hr::hire)
            .step("Slutt", StepRow::subject, hr::leave)
            .step("Vent", () -> {})
            .build();

    ScenarioResult result = sheet.read(plan).on(clock, consumer).runAll();
    result.writeSheet(out.resolve("filled-" + plan.getFileName()));
    result.assertPassed();

    List<Finding> findings = List.of();
    Path page =
        Report.builder("HR to ServiceNow")
            .findings(findings)
            .scenario(result)
            .notSimulated("The MID server and the firewall", "Access control rules")
            .hideColumns("u_private_email")
            .build()
            .writeTo(out);

    assertThat(page).content(UTF_8).contains("3 of 3 steps passed");
  }
}
