package dev.prebug.core.scenario;

import static dev.prebug.core.data.Workbooks.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.core.data.DataException;
import dev.prebug.core.data.DataFormat;
import dev.prebug.core.data.Workbooks;
import dev.prebug.core.journal.Observation;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.poi.ss.usermodel.Sheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StepSheetTest extends SheetTestBase {
  @ParameterizedTest
  @ValueSource(
      strings = {
        HEADER
            + "2026-03-02;Ansett;007;Åse;true;Åse;(tom)\n2026-03-20;Si opp;007;2026-04-30;false;;2026-04-30\n",
        "Testplan\n\nSLUTT,navn,Aktiv ,Verdi,ansattnr,Handling,Dato\n(TOM),Åse,Ja,Åse,007,ANSETT,02.03.2026\n,,,\n"
            + ",,,,,,Del 2\n30.04.2026,,nei,30. april 2026,007,si  opp,20.03.2026"
      })
  void readsTheSameStepsHoweverTheyWereTyped(String content) throws IOException {
    ScenarioResult result = run(csv(content));

    result.assertPassed();
    assertThat(result.steps())
        .map(step -> step.time().toLocalDateTime().toString())
        .containsExactly("2026-03-02T12:00", "2026-03-20T12:00");
    assertThat(result.steps()).map(step -> step.checks().size()).containsExactly(3, 2);
    assertThat(users.table("users").rows().get(0).get("end")).isEqualTo("2026-04-30");
  }

  @Test
  void listsEveryBadCellBeforeAnyStepRuns() {
    Path file =
        Workbooks.write(
            folder.resolve("plan.xlsx"),
            book -> {
              row(book.createSheet("Les meg"), "Handling", "Forklaring");
              Sheet sheet = book.createSheet("Plan");
              row(sheet, "Testplan");
              row(sheet, "Dato", "Handling", "Ansattnr", "Verdi", "Aktiv", "Navn", "Slutt");
              row(sheet, LocalDate.of(2026, 3, 2), "Ansett", "007", "Åse");
              row(sheet, LocalDate.of(2026, 3, 3), "Si op", "007");
              row(sheet, LocalDate.of(2026, 3, 4), "Si opp", "007", "01/04/2026");
              row(sheet, LocalDate.of(2026, 3, 1), "Ansett", "008");
              row(sheet, "", "Følg med", "", "", "ja");
            });

    assertThatThrownBy(() -> mapping().build().read(file))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll(
            "plan.xlsx, sheet 'Plan', cell B4 (Handling): 'Si op' is not a step word. The nearest is 'Si opp'",
            "cell D5 (Verdi): '01/04/2026' may be 2026-04-01 or 2026-01-04",
            "cell A6 (Dato): '2026-03-01' comes before 2026-03-04",
            "cell D6 (Verdi): the cell is empty",
            "cell C7 (Ansattnr): the cell is empty");
    assertThat(users.tableNames()).isEmpty();
  }

  @Test
  void aMissingColumnNamesTheCellOfTheNearestTitle() {
    Path file =
        Workbooks.write(
            folder.resolve("plan.xlsx"),
            book ->
                row(
                    book.createSheet("Plan"),
                    "Dato",
                    "Handling",
                    "Ansatt nr.",
                    "Verdi",
                    "Aktiv",
                    "Navn",
                    "Slutt"));

    assertThatThrownBy(() -> mapping().build().read(file))
        .hasMessage(
            "plan.xlsx, sheet 'Plan', row 1: there is no column 'Ansattnr'. The nearest is 'Ansatt nr.' in cell C1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "2026-03-02;;007;;ja|line 2, column 'Handling': the row has no step word",
        "2026-03-02|line 2, column 'Handling': the row has no step word",
        ";Følg med;007;;;;01.04.2026|column 'Slutt': '01.04.2026' may be",
        ";Ansett;007;Berg;Åse;ja;Åse;x|more fields than the header",
        "``|no steps"
      })
  void refusesARowThatCouldBeMisread(String line, String message) {
    assertThatThrownBy(() -> run(csv(HEADER + line)))
        .isInstanceOf(DataException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aFormatSettlesAnAmbiguousDate() throws IOException {
    StepSheet sheet = mapping().format(DataFormat.builder().dayFirst().build()).build();
    assertThat(
            run(sheet.read(csv(HEADER + "01.04.2026;Følg med")))
                .steps()
                .get(0)
                .time()
                .toLocalDate())
        .isEqualTo("2026-04-01");
  }

  @Test
  void readsTimesAndChoices() throws IOException {
    List<Integer> chosen = new ArrayList<>();
    StepSheet sheet =
        StepSheet.builder()
            .stepColumn("Do")
            .dateColumn("Day")
            .timeColumn("At")
            .step("Pick", row -> row.choice("Size", Map.of("Small", 1, "Large", 2)), chosen::add)
            .build();

    ScenarioResult result =
        run(
            sheet.read(
                csv(
                    "Day,At,Do,Size\n2026-03-02,6:30,Pick,small\n,15.45,Pick,LARGE\n2026-03-02,,Pick,Small\n")));

    assertThat(chosen).containsExactly(1, 2, 1);
    assertThat(result.steps())
        .map(step -> step.time().toLocalTime().toString())
        .containsExactly("06:30", "15:45", "15:45");
    assertThatThrownBy(() -> sheet.read(csv("Day,At,Do,Size\n,,Pick,Larg\n")))
        .hasMessageContaining("The nearest is 'Large'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"7|007", "007|7", "åse|Åse", "1.1|1.10", "false|ja", "(tom)|(tom)"})
  void aValueThatOnlyLooksAlikeFails(String actual, String expected) throws IOException {

    assertThat(run(csv(HEADER + ";Ansett;007;" + actual + ";;" + expected)).passed()).isFalse();
  }

  @Test
  void aNumberCellEqualsTheSameAmountButNotAnIdWithoutItsZeros() {
    Path file =
        Workbooks.write(
            folder.resolve("plan.xlsx"),
            book -> {
              Sheet sheet = book.createSheet();
              row(sheet, "Dato", "Handling", "Ansattnr", "Verdi", "Aktiv", "Navn", "Slutt");
              row(sheet, "", "Ansett", "007", "12.50", "", 12.5);
              row(sheet, "", "Ansett", "007", "7", "", new Workbooks.Formatted(7, "000"));
            });
    assertThat(run(file).steps())
        .map(StepResult::status)
        .containsExactly(StepResult.Status.PASSED, StepResult.Status.FAILED);
  }

  @Test
  void reportsWhatNoStepRead() throws IOException {
    Path file = csv(HEADER.strip() + ";Avdeling;Kommentar\nDel 1\n;Følg med;007;Åse;;;;IT;husk\n");

    ScenarioResult result = run(mapping().ignoreColumns("Kommentar").build().read(file));

    assertThat(result.unread())
        .extracting(Observation::example)
        .containsExactly(
            "plan.csv, line 3, column 'Verdi'",
            "plan.csv, line 3, column 'Avdeling'",
            "plan.csv, line 2");
    assertThat(result.toString()).contains("Not read: plan.csv, line 3, column 'Avdeling'");
  }

  @Test
  void aColumnThatTheConsumerLacksIsRefusedThoughNoCellExpectsIt() throws IOException {
    Scenario scenario =
        mapping().expectColumn("Verdi", "activ").build().read(csv(HEADER + ";Følg med;007"));
    assertThatThrownBy(() -> run(scenario)).hasMessageContaining("The nearest is 'active'");
  }

  @Test
  void theMappingRefusesDoubleMeanings() {
    assertThatThrownBy(() -> mapping().step("ansett", () -> {}))
        .hasMessageContaining("mapped twice");
    assertThatThrownBy(() -> mapping().resultColumn("aktiv").build())
        .hasMessageContaining("two jobs");
  }

  @Test
  void refusesMoreStepsOrBytesThanTheLimits() throws IOException {
    String step = ";Følg med;;;;;\n";
    StepSheet sheet = mapping().build();

    assertThat(sheet.read(csv(HEADER + step.repeat(2_000))).steps()).hasSize(2_000);
    assertThatThrownBy(() -> sheet.read(csv(HEADER + step.repeat(2_001))))
        .hasMessageContaining("limit of 2000 steps");
    assertThatThrownBy(() -> sheet.read(csv(" ".repeat(20_000_001))))
        .hasMessageContaining("limit of 20 MB");
  }

  @Test
  void takesItsTimeOfDayAndTheTablesToWatchFromTheMapping() throws IOException {
    Path plan = csv(HEADER + "2026-03-02;Følg med;;;;;\n");

    StepResult step =
        run(mapping().timeOfDay(LocalTime.of(6, 30)).watch("users").build().read(plan))
            .steps()
            .get(0);

    assertThat(step.time().toLocalDateTime()).isEqualTo("2026-03-02T06:30");
    assertThat(step.tables()).as("empty, so only there because it is watched").hasSize(1);
    assertThatThrownBy(() -> run(mapping().watch("user").build().read(plan)))
        .hasMessageContaining("no table user");
  }
}
