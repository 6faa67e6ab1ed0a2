package dev.prebug.stubs.internal.glide.importset.source;

import static java.util.Objects.requireNonNull;

import dev.prebug.core.journal.ObservationKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Reads CSV, in which a row with more or fewer values than the header ends the load (KB0727707).
 */
final class CsvRows {
  /** On an instance, a column with these in its name makes the table unreadable (KB0783720). */
  private static final Pattern CONTROL = Pattern.compile("[\\x00-\\x08]");

  private CsvRows() {}

  static SourceRows read(SourceFile file, String text, String delimiter) throws IOException {
    CSVFormat format;
    try {
      format = CSVFormat.DEFAULT.builder().setDelimiter(delimiter).get();
    } catch (IllegalArgumentException e) {
      throw file.damaged("csv_delimiter", String.valueOf(e.getMessage()));
    }
    boolean skips =
        "true".equals(file.properties.get("com.glide.csv.loader.ignore_non_parseable_lines"));
    long skipsLeft =
        skips ? file.properties.number("com.glide.csv.loader.max_errors_allowed", 100) : 0;
    var rows = new SourceRows();
    boolean hasLooseQuote = false;
    try (CSVParser parser = CSVParser.parse(text, format)) {
      for (CSVRecord line : parser) {
        if (rows.labels.isEmpty()) {
          if (line.stream().anyMatch(CONTROL.asPredicate())) {
            return rows.stop(
                "The header has control characters. Is the file a workbook, or UTF-16?");
          }
          rows.labels.addAll(line.toList());
          if (line.size() == 1 && line.get(0).matches(".*[;,\\t|].*")) {
            file.observe(
                ObservationKind.IMPORT_DROPPED_VALUE,
                "the header '%s' is one column, since csv_delimiter is '%s'"
                    .formatted(line.get(0), delimiter));
          }
        } else if (line.size() == rows.labels.size()) {
          rows.rows.add(Arrays.asList(line.values()));
          if (!hasLooseQuote && line.stream().anyMatch(value -> isLoose(value, text, line))) {
            hasLooseQuote = true;
            file.observe(
                ObservationKind.WARNED_AGAINST,
                "line "
                    + parser.getCurrentLineNumber()
                    + " has a quote in a value that is not quoted, against RFC 4180");
          }
        } else {
          String fault =
              "Line %s: data contains %s columns, expected %s"
                  .formatted(parser.getCurrentLineNumber(), line.size(), rows.labels.size());
          if (skipsLeft-- == 0) {
            return rows.stop(fault);
          }
          file.observe(ObservationKind.IMPORT_ROW_SKIPPED, fault);
        }
      }
    } catch (UncheckedIOException e) {
      return rows.stop(String.valueOf(requireNonNull(e.getCause()).getMessage()));
    }
    return rows;
  }

  private static boolean isLoose(String value, String text, CSVRecord line) {
    return value.contains("\"")
        && text.indexOf('"' + value.replace("\"", "\"\"") + '"', (int) line.getCharacterPosition())
            < 0;
  }
}
