package dev.prebug.stubs.internal.glide.importset.source;

import dev.prebug.stubs.internal.db.schema.StoredDates;
import dev.prebug.stubs.internal.db.schema.StoredValues;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.support.PoiLogging;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.poi.ss.util.NumberToTextConverter;
import org.jspecify.annotations.Nullable;

/** Reads one sheet of a workbook, from its header row down. */
final class ExcelRows {
  /** These include the non-breaking one, which strip() keeps. */
  private static final Pattern LEADING_SPACES = Pattern.compile("^\\h+");

  private ExcelRows() {}

  static SourceRows read(SourceFile file, byte[] bytes) throws IOException {
    file.platform.assume(PlatformAssumptions.EXCEL_CELLS);
    try (Workbook book = open(bytes)) {
      // The sheet is in either field, by the age of the record. Both count from 1, or are 0.
      int number = Math.max(position(file, "sheet_number"), position(file, "sheet_name"));
      if (number > book.getNumberOfSheets()) {
        throw new IOException("The workbook has no sheet " + number);
      }
      String name = file.source.text("sheet_name");
      Sheet named = name.matches("\\d*") ? null : book.getSheet(name);
      boolean keepsSpaces =
          "true".equals(file.properties.get("glide.import_set.preserve.leading.spaces"));
      return read(
          named != null ? named : book.getSheetAt(number - 1),
          position(file, "header_row") - 1,
          keepsSpaces
              ? String::stripTrailing
              : text -> LEADING_SPACES.matcher(text).replaceFirst("").strip(),
          file.platform.db().host::show);
    }
  }

  private static SourceRows read(
      Sheet sheet, int header, UnaryOperator<String> trim, UnaryOperator<String> dateFormat) {
    var rows = new SourceRows();
    Map<Integer, Integer> firstText = new HashMap<>();
    rows.firstText = firstText;
    rows.takesSampleSize = sheet.getWorkbook() instanceof HSSFWorkbook;
    for (Row row : sheet) {
      List<String> values = new ArrayList<>();
      for (int i = 0; i < row.getLastCellNum() && row.getRowNum() >= header; i++) {
        Cell cell = row.getCell(i);
        values.add(trim.apply(text(cell, dateFormat)));
        if (row.getRowNum() > header
            && !values.get(i).isEmpty()
            && (cell.getCellType() != CellType.NUMERIC || DateUtil.isCellDateFormatted(cell))) {
          firstText.putIfAbsent(i, rows.size());
        }
      }
      if (row.getRowNum() == header) {
        rows.labels.addAll(values);
      } else if (values.stream().anyMatch(value -> !value.isEmpty())) {
        rows.rows.add(values);
      }
    }
    return rows.labels.isEmpty()
        ? new SourceRows().stop("The header row " + (header + 1) + " is empty")
        : rows;
  }

  /** Returns the rows of each sheet by its name, under a header row or, for -1, the first. */
  static Map<String, SourceRows> sheets(byte[] bytes, int header) throws IOException {
    try (Workbook book = open(bytes)) {
      Map<String, SourceRows> sheets = new LinkedHashMap<>();
      book.forEach(
          sheet ->
              sheets.put(
                  sheet.getSheetName(),
                  read(
                      sheet,
                      header < 0 ? Math.max(0, sheet.getFirstRowNum()) : header,
                      UnaryOperator.identity(),
                      UnaryOperator.identity())));
      return sheets;
    }
  }

  private static Workbook open(byte[] bytes) throws IOException {
    PoiLogging.startQuietly();
    try {
      return WorkbookFactory.create(new ByteArrayInputStream(bytes));
    } catch (IOException | RuntimeException e) {
      throw new IOException("The file is no readable Excel workbook: " + e.getMessage(), e);
    }
  }

  private static int position(SourceFile file, String field) {
    String text = file.source.text(field);
    return text.matches("\\d{1,9}") ? Math.max(1, Integer.parseInt(text)) : 1;
  }

  private static String text(@Nullable Cell cell, UnaryOperator<String> dateFormat) {
    if (cell == null) {
      return "";
    }
    return switch (cell.getCellType() == CellType.FORMULA
        ? cell.getCachedFormulaResultType()
        : cell.getCellType()) {
      case STRING -> cell.getStringCellValue();
      case BOOLEAN -> cell.getBooleanCellValue() ? "TRUE" : "FALSE";
      case NUMERIC ->
          DateUtil.isCellDateFormatted(cell)
              ? dateFormat.apply(date(cell))
              : StoredValues.plain(
                  new BigDecimal(NumberToTextConverter.toText(cell.getNumericCellValue())));
      default -> "";
    };
  }

  /** The platform reads every .xls file in the 1900 date system, as its docs warn. */
  private static String date(Cell cell) {
    return StoredDates.format(
        cell.getSheet().getWorkbook() instanceof HSSFWorkbook
            ? DateUtil.getLocalDateTime(cell.getNumericCellValue(), false)
            : cell.getLocalDateTimeCellValue());
  }
}
