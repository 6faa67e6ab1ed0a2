package dev.prebug.core.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a report says, already masked. The JSON is this tree, and the HTML is drawn from
 * it alone, so neither can show what the mask has not seen.
 */
record Page(
    String format,
    int version,
    String title,
    String zone,
    List<Found> findings,
    List<Observed> observations,
    List<Story> scenarios,
    List<Script> scripts,
    List<String> notSimulated,
    List<String> assumptions,
    List<String> hiddenColumns) {
  static final String FORMAT = "prebug-report";
  static final int VERSION = 1;

  record Found(
      String kind,
      String title,
      int count,
      List<String> details,
      String example,
      List<Finding.Difference> differences,
      List<String> origins,
      List<String> history,
      String replay,
      Timeline log) {}

  record Observed(String kind, String subject, String origin, int count, String example) {}

  record Script(String name, String sha256) {}

  record Story(String name, String zone, List<Step> steps, List<State> tables) {}

  record Step(
      int number,
      String title,
      String place,
      String time,
      String subject,
      String status,
      List<String> errors,
      List<Compared> checks,
      Timeline timeline,
      List<Diff> tables) {}

  record Compared(
      String subject,
      String column,
      @Nullable String expected,
      @Nullable String actual,
      boolean passed,
      String note,
      String origin) {}

  record Timeline(List<Event> events, int leftOut) {}

  /** One entry of the journal, which happened {@code times} times up to {@code lastTime}. */
  record Event(
      String time,
      String kind,
      String label,
      String text,
      String origin,
      int times,
      String lastTime,
      List<Part> parts) {}

  record Part(String name, String text) {}

  /**
   * A table before the first step. Unless it is complete, it has no rows and its diffs no changes.
   */
  record State(String name, List<String> columns, boolean complete, List<List<String>> rows) {}

  /** A table after a step: its size, a few rows to look at, and every change. */
  record Diff(
      String name,
      int rows,
      int inserted,
      int updated,
      int deleted,
      List<Sample> sample,
      List<Change> changes) {}

  record Sample(
      String change,
      boolean subject,
      List<String> cells,
      Map<String, String> before,
      String origin) {}

  /** Rows are numbered from 0 in the order of first appearance. A deletion has only its number. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Change(
      int row, String change, @Nullable List<String> cells, @Nullable Map<String, String> set) {}
}
