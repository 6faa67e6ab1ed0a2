package dev.prebug.core.scenario;

import dev.prebug.clock.VirtualClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;

/** A Norwegian test plan's words, mapped to a {@link Directory}. */
abstract class SheetTestBase {
  static final String HEADER = "Dato;Handling;Ansattnr;Verdi;Aktiv;Navn;Slutt\n";

  @TempDir Path folder;
  Directory users = new Directory();

  StepSheet.Builder mapping() {
    return StepSheet.builder()
        .stepColumn("Handling")
        .dateColumn("Dato")
        .subjectColumn("Ansattnr", "users", "number")
        .expectColumn("Aktiv", "active")
        .expectColumn("Navn", "name")
        .expectColumn("Slutt", "end")
        .emptyWord("(tom)")
        .noRowWord("(ingen)")
        .resultColumn("Resultat")
        .resultWords("OK", "Feil", "Feil tilstand")
        .step(
            "Ansett",
            row -> Map.entry(row.subject(), row.text("Verdi")),
            hire -> users.put(hire.getKey(), "name", hire.getValue(), "active", "true"))
        .step(
            "Si opp",
            row -> Map.entry(row.subject(), row.date("Verdi")),
            end -> users.put(end.getKey(), "end", end.getValue().toString(), "active", "false"))
        .step("Følg med", () -> {});
  }

  Path csv(String content) throws IOException {
    return Files.writeString(folder.resolve("plan.csv"), content);
  }

  ScenarioResult run(Scenario scenario) {
    users = new Directory();
    return scenario.on(clock(), users).runAll();
  }

  ScenarioResult run(Path file) {
    return run(mapping().build().read(file));
  }

  static VirtualClock clock() {
    return VirtualClock.at(ZonedDateTime.parse("2026-03-01T08:00+01:00[Europe/Oslo]"));
  }
}
