package dev.prebug.core.data;

import static dev.prebug.core.data.Workbooks.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prebug.core.data.Workbooks.Formatted;
import dev.prebug.core.data.Workbooks.Formula;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkbookDatasetTest {
  @TempDir Path folder;

  private DataTable read(Consumer<XSSFSheet> content) {
    Path file =
        Workbooks.write(
            folder.resolve("people.xlsx"), book -> content.accept(book.createSheet("Ark1")));
    return Dataset.read(file).table("people");
  }

  private List<String> column(Object... cells) {
    return read(sheet -> {
          row(sheet, "n", "v");
          for (Object cell : cells) {
            row(sheet, 1, cell);
          }
        })
        .values("v");
  }

  @Test
  void numbersKeepTheirDigitsAndTheZerosThatTheSheetShows() {
    assertThat(
            column(
                new Formatted(18575400, "0000000000"),
                123456789012345L,
                new Formatted(1018512345, "000000\\-00000")))
        .containsExactly("0018575400", "123456789012345", "010185-12345");
    assertThat(column(0.1 + 0.2, new Formatted(1234.567, "#,##0.0"), true))
        .containsExactly("0.3", "1234.567", "true");
  }

  @Test
  void datesAndTimesReadTheSameInEveryDisplayFormat() {
    // Day 46054 is 1 February 2026: 126 years and 31 leap days after 1900-01-01, which is day 1,
    // plus January and the 29 February 1900 that spreadsheets believe in.
    assertThat(
            column(
                new Formatted(46054, "m/d/yy"),
                new Formatted(46054.75, "d.m.yyyy h:mm"),
                new Formatted(0.34375, "h:mm")))
        .containsExactly("2026-02-01", "2026-02-01 18:00:00", "08:15");
  }

  @Test
  void followsTheDateSystemOfTheWorkbook() {
    DataTable table =
        read(
            sheet -> {
              sheet.getWorkbook().getCTWorkbook().getWorkbookPr().setDate1904(true);
              row(sheet, "start");
              row(sheet, new Formatted(366, "yyyy-mm-dd"));
            });
    assertThat(table.values("start")).containsExactly("1905-01-01");
  }

  @Test
  void refusesIdsThatTheSpreadsheetHasDamaged() {
    assertThatThrownBy(() -> column(1234567890123450000L))
        .hasMessageContainingAll("people.xlsx, sheet 'Ark1', cell B2 (v)", "only 15 digits");
    assertThatThrownBy(() -> column("0018575400", 18575401))
        .hasMessageContainingAll("cell B3", "lost leading zeros");
  }

  @Test
  void aFormulaCountsByItsSavedValueAndIsRefusedWithoutOne() {
    Consumer<XSSFSheet> content =
        sheet -> {
          row(sheet, "id", "twice");
          row(sheet, 21, new Formula("A2*2"));
        };
    assertThatThrownBy(() -> read(content))
        .hasMessageContainingAll("cell B2", "never been calculated");
    assertThat(
            read(content.andThen(
                    sheet ->
                        sheet
                            .getWorkbook()
                            .getCreationHelper()
                            .createFormulaEvaluator()
                            .evaluateAll()))
                .values("twice"))
        .containsExactly("42");
  }

  @Test
  void findsATableBelowATitleAndFillsMergedCellsDown() {
    DataTable table =
        read(
            sheet -> {
              row(sheet, "Staff", new Formula("TODAY()"));
              row(sheet);
              row(sheet, "", "unit", "id", "start");
              row(sheet, "", "IT", "007", LocalDate.of(2026, 2, 1));
              row(sheet, "", "", "010", "13.02.2026");
              sheet.addMergedRegion(CellRangeAddress.valueOf("B4:B5"));
            });

    assertThat(table.values("unit")).containsExactly("IT", "IT");
    assertThat(table.rows())
        .map(row -> row.date("start").toString())
        .containsExactly("2026-02-01", "2026-02-13");
  }

  @Test
  void eachSheetWithCellsIsATableAndTheFileIsLeftAsItWas() throws IOException {
    Path file =
        Workbooks.write(
            folder.resolve("hr.xlsx"),
            book -> {
              for (String name : List.of("People", "Units")) {
                Sheet sheet = book.createSheet(name);
                row(sheet, "id");
                row(sheet, "01");
              }
              book.createSheet("Empty");
            });
    byte[] before = Files.readAllBytes(file);

    assertThat(Dataset.read(file).tables())
        .extracting(DataTable::name)
        .containsExactly("People", "Units");
    assertThat(file).hasBinaryContent(before);
  }

  @Test
  void saysWhenAFileIsNoWorkbook() throws IOException {
    Path file = Files.writeString(folder.resolve("people.xlsx"), "id,name\n1,A\n");
    assertThatThrownBy(() -> Dataset.read(file))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("people.xlsx cannot be read as an .xlsx workbook");
  }

  @Test
  void aRemarkWithoutATitleGetsTheLetterOfItsColumn() {
    DataTable table =
        read(
            sheet -> {
              row(sheet, "id", "name", "unit");
              row(sheet, "007", "Åse", "IT");
              row(sheet, "010", "Ola", "HR", "", "ask Kari");
            });

    assertThat(table.values("(column E)")).containsExactly("", "ask Kari");
  }

  @Test
  void aSheetOfNotesDoesNotKeepTheOthersFromBeingRead() {
    Dataset data =
        Dataset.read(
            Workbooks.write(
                folder.resolve("people.xlsx"),
                book -> {
                  Sheet notes = book.createSheet("Read me");
                  row(notes, "About this export");
                  row(notes, "");
                  row(notes, "Names are masked, and ids are not.");
                  Sheet people = book.createSheet("Ark1");
                  row(people, "id", "name");
                  row(people, "007", "Åse");
                }));

    assertThat(data.tables()).extracting(DataTable::name).containsExactly("Ark1");
    assertThat(data.table("people").values("id")).containsExactly("007");
    assertThatThrownBy(() -> data.table("read me")).hasMessageContaining("headerRow(\"Read me\"");
  }
}
