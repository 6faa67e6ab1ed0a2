package dev.prebug.core.scenario;

import static dev.prebug.core.data.Workbooks.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.core.data.Workbooks;
import dev.prebug.core.data.Workbooks.Formula;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SheetResultsTest extends SheetTestBase {
  private Path workbook() {
    return Workbooks.write(
        folder.resolve("plan.xlsx"),
        book -> {
          Sheet sheet = book.createSheet("Plan");
          row(sheet, "Testplan");
          row(sheet, "Dato", "Handling", "Ansattnr", "Verdi", "Aktiv", "Navn", "Slutt", "Resultat");
          row(sheet, LocalDate.of(2026, 3, 2), "Ansett", "007", "=1+1", "ja");
          row(sheet, LocalDate.of(2026, 3, 3), "Si opp", "007", LocalDate.of(2026, 4, 1));
          row(sheet, "", "Følg med", "007", "", "", "", LocalDate.of(2026, 4, 1));
          sheet.addMergedRegion(CellRangeAddress.valueOf("E3:E4"));
          Font bold = book.createFont();
          bold.setBold(true);
          CellStyle title = book.createCellStyle();
          title.setFont(bold);
          sheet.getRow(1).forEach(cell -> cell.setCellStyle(title));
          sheet.setColumnWidth(1, 9_000);
          row(book.createSheet("Sum"), "Bestått", new Formula("COUNTIF(Plan!H:H,\"OK\")"));
        });
  }

  @Test
  void theCopyHasTheResultsAndKeepsFormattingFormulasAndOtherSheets() throws IOException {
    Path original = workbook();
    byte[] before = Files.readAllBytes(original);

    Path copy = run(original).writeSheet(folder.resolve("out/filled.xlsx"));

    assertThat(original).hasBinaryContent(before);
    try (XSSFWorkbook book = Workbooks.open(copy)) {
      XSSFSheet sheet = book.getSheet("Plan");
      assertThat(
              Stream.of(1, 2, 3, 4).map(row -> sheet.getRow(row).getCell(7).getStringCellValue()))
          .containsExactly("Resultat", "OK", "Feil", "Feil tilstand");
      assertThat(sheet.getRow(1).getCell(8).getStringCellValue()).isEqualTo("Actual: Aktiv");
      assertThat(sheet.getRow(1).getCell(8).getCellStyle().getFont().getBold()).isTrue();
      assertThat(sheet.getRow(3).getCell(8).getStringCellValue()).isEqualTo("false");
      assertThat(sheet.getRow(3).getCell(11).getStringCellValue()).contains("should be 'ja'");
      assertThat(sheet.getRow(2).getCell(9).getCellType()).isEqualTo(CellType.STRING);
      assertThat(sheet.getRow(2).getCell(9).getStringCellValue()).contains("=1+1");
      assertThat(sheet.getRow(2).getCell(0).getCellStyle().getDataFormatString())
          .isEqualTo("dd.mm.yyyy");
      assertThat(sheet.getColumnWidth(1)).isEqualTo(9_000);
      assertThat(sheet.getMergedRegions()).hasSize(1);
      assertThat(book.getSheet("Sum").getRow(0).getCell(1).getCellFormula())
          .isEqualTo("COUNTIF(Plan!H:H,\"OK\")");
      assertThat(book.getSheet("Sum").getRow(0).getCell(1).getNumericCellValue()).isEqualTo(1);
    }
  }

  @Test
  void aFilledCopyRunsAgainWithoutGrowing() throws IOException {
    ScenarioResult again = run(run(workbook()).writeSheet(folder.resolve("first.xlsx")));

    assertThat(again.unread()).isEmpty();
    try (XSSFWorkbook book = Workbooks.open(again.writeSheet(folder.resolve("second.xlsx")))) {
      assertThat(book.getSheet("Plan").getRow(1).getLastCellNum()).isEqualTo((short) 12);
    }
  }

  @Test
  void theResultsServeAsTheNextRunsExpectedValues() {
    ScenarioResult first = run(workbook());
    assertThat(first.passed()).isFalse();

    ScenarioResult next = run(first.writeAsExpected(folder.resolve("next.xlsx")));

    next.assertPassed();
    assertThat(next.steps()).allSatisfy(step -> assertThat(step.checks()).hasSize(3));
    assertThat(next.steps())
        .map(step -> step.checks().get(0).expected())
        .containsExactly("ja", "false", "false");
  }

  @ParameterizedTest
  @ValueSource(strings = {"plan.csv", "plan.xlsx"})
  void anyValueSurvivesTheWayThroughTheSheet(String name) throws IOException {
    List<String> values =
        List.of(
            "007",
            " padded ",
            "a\u00a0b",
            "A\u030a",
            "=1+1",
            "-5",
            "@x",
            "(tom)",
            "(INGEN)",
            "\"x\"",
            "01.02.2026",
            "2026-02-30",
            "1.2E+15",
            "a;b\nc",
            "a\r\nb",
            "\0",
            "_x0041_",
            "<script>",
            "😀",
            "",
            "12345678901234567890");
    Path file =
        name.endsWith("csv")
            ? csv(HEADER + ";Neste;007\n".repeat(values.size()))
            : Workbooks.write(
                folder.resolve(name),
                book -> {
                  Sheet sheet = book.createSheet();
                  row(sheet, "Dato", "Handling", "Ansattnr", "Aktiv", "Navn", "Slutt");
                  values.forEach(value -> row(sheet, "", "Neste", "007"));
                });
    var next = Stream.concat(values.stream(), values.stream()).iterator();
    StepSheet sheet = mapping().step("Neste", () -> users.put("007", "name", next.next())).build();

    ScenarioResult again =
        run(sheet.read(run(sheet.read(file)).writeAsExpected(folder.resolve("next-" + name))));

    again.assertPassed();
    assertThat(again.steps()).map(step -> step.checks().get(1).expected()).isEqualTo(values);
  }

  @Test
  void aCsvCopyKeepsItsSeparatorTitleAndLineEnds() throws IOException {
    StepSheet sheet =
        StepSheet.builder()
            .stepColumn("Do")
            .step(
                "Fail",
                () -> {
                  throw new AssertionError("=1+1");
                })
            .build();

    Path copy =
        run(sheet.read(csv("\ufeffPlan\r\n\r\nNo;Do\r\n01;Fail\r\n")))
            .writeSheet(folder.resolve("filled.csv"));

    assertThat(Files.readString(copy))
        .isEqualTo("\ufeffPlan\r\n\r\nNo;Do;Result;Details\r\n01;Fail;Failed;'=1+1\r\n");
  }

  @Test
  void severalSheetsShareOneCopy() throws IOException {
    Path file =
        Workbooks.write(
            folder.resolve("plan.xlsx"),
            book ->
                Stream.of("A", "B")
                    .map(book::createSheet)
                    .forEach(
                        sheet -> {
                          row(sheet, "Dato", "Handling", "Ansattnr", "Aktiv", "Navn", "Slutt");
                          row(
                              sheet,
                              "",
                              "Følg med",
                              "007",
                              sheet.getSheetName().equals("A") ? "(ingen)" : "ja");
                        }));
    StepSheet sheet = mapping().build();
    assertThat(sheet.sheetNames(file)).containsExactly("A", "B");
    assertThatThrownBy(() -> sheet.read(file)).hasMessageContaining("[A, B]");

    Path copy =
        run(sheet.read(file, "a"))
            .writeSheet(folder.resolve("filled.xlsx"), run(sheet.read(file, "B")));

    try (XSSFWorkbook book = Workbooks.open(copy)) {
      assertThat(book)
          .map(each -> each.getRow(1).getCell(6).getStringCellValue())
          .containsExactly("OK", "Feil");
    }
  }

  @Test
  void neverWritesOverTheOriginalAndLeavesNoHalfFile() throws IOException {
    Path original = csv(HEADER + ";Følg med");
    ScenarioResult result = run(original);
    Path taken = Files.createDirectories(folder.resolve("taken.csv/inside")).getParent();

    assertThatThrownBy(() -> result.writeSheet(folder.resolve("./plan.csv")))
        .hasMessageContaining("is the original");
    assertThatThrownBy(() -> result.writeSheet(folder.resolve("missing/../plan.csv")))
        .hasMessageContaining("is the original");
    assertThatThrownBy(() -> result.writeSheet(folder.resolve("plan.xlsx")))
        .hasMessageContaining("must end in .csv");
    assertThatThrownBy(() -> result.writeSheet(taken)).isInstanceOf(UncheckedIOException.class);

    assertThat(original).hasContent(HEADER + ";Følg med");
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files).containsExactlyInAnyOrder(original, taken);
    }
  }

  @Test
  void aFormulaInTheResultColumnIsNotReplaced() {
    Path file =
        Workbooks.write(
            folder.resolve("plan.xlsx"),
            book -> {
              Sheet sheet = book.createSheet("Plan");
              row(sheet, "Dato", "Handling", "Ansattnr", "Aktiv", "Navn", "Slutt", "Resultat");
              row(sheet, "", "Følg med", "", "", "", "", new Formula("1+1"));
            });
    assertThatThrownBy(() -> run(file).writeSheet(folder.resolve("filled.xlsx")))
        .hasMessageContaining("cell G2 holds a formula");
    assertThat(folder.resolve("filled.xlsx")).doesNotExist();
  }

  @Test
  void aRunThatThrewCannotBecomeExpectedValues() throws IOException {
    StepSheet sheet =
        mapping()
            .step(
                "Krasj",
                () -> {
                  throw new IllegalStateException("boom");
                })
            .build();
    ScenarioResult result = run(sheet.read(csv(HEADER + ";Krasj;007")));
    assertThatThrownBy(() -> result.writeAsExpected(folder.resolve("next.csv")))
        .hasMessageContainingAll("line 2", "boom");
  }

  @Test
  void theFilledWorkbookDoesNotDependOnWhenItIsWritten() throws IOException {
    Path original = workbook();

    Path copy = run(original).writeSheet(folder.resolve("first.xlsx"));

    assertThat(run(original).writeSheet(folder.resolve("second.xlsx")))
        .hasSameBinaryContentAs(copy);
    try (ZipFile zip = new ZipFile(copy.toFile())) {
      assertThat(zip.stream()).allMatch(part -> part.getTimeLocal().getYear() == 1980);
    }
  }
}
