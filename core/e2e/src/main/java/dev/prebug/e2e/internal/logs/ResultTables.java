package dev.prebug.e2e.internal.logs;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Recognises the tables in which psql, mysql and the like print a query's result. */
final class ResultTables {
  private static final Pattern UNDERLINE = Pattern.compile("-++(?:\\+-++)*+");
  // A box of one column may be a banner around an error.
  private static final Pattern BORDER = Pattern.compile("[+┌├](?:[-─]++[+┬┼┐┤]){2,}+");

  private ResultTables() {}

  /** If the line is the rule above a table's rows, returns the test for those rows. */
  static Optional<Predicate<String>> rowsAfter(String previous, String line) {
    if (BORDER.matcher(line).matches()) {
      return Optional.of(row -> row.startsWith("| ") || row.startsWith("│ "));
    }
    if (!previous.startsWith(" ") || !UNDERLINE.matcher(line).matches()) {
      return Optional.empty();
    }
    int bar = line.indexOf('+');
    Predicate<String> fits =
        row ->
            row.startsWith(" ")
                && row.length() <= line.length()
                && (bar < 0 || row.startsWith("|", bar));
    // psql pads a title to the width of its column, which tells it from text above a separator.
    boolean isTitle = bar < 0 ? previous.length() == line.length() : fits.test(previous);
    return isTitle ? Optional.of(fits) : Optional.empty();
  }
}
