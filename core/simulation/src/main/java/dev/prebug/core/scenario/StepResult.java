package dev.prebug.core.scenario;

import dev.prebug.core.journal.Entry;
import dev.prebug.core.state.Table;
import dev.prebug.core.state.Write;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one step did.
 *
 * @param number its place in the scenario, from 1
 * @param title what a reader knows it by
 * @param place its file, sheet and row, or the empty string for a step written in Java
 * @param time the virtual time of its action
 * @param subject the row that it is about, if any
 * @param status how it went
 * @param checks its expected values beside the actual ones
 * @param errors what its action, a job on the way or an assertion threw
 * @param entries what the journal recorded since the step before
 * @param tables the snapshot after it
 * @param changes how that snapshot differs from the one before, bookkeeping columns aside
 * @param rewrites writes to rows that the step had already written, whose earlier values are in no
 *     snapshot; empty if the consumer does not report its writes
 */
public record StepResult(
    int number,
    String title,
    String place,
    ZonedDateTime time,
    @Nullable Subject subject,
    Status status,
    List<Check> checks,
    List<Throwable> errors,
    List<Entry> entries,
    List<Table> tables,
    List<Write> changes,
    List<Write> rewrites) {
  private static final DateTimeFormatter MINUTE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

  /** How a step went. */
  public enum Status {
    /** Nothing was thrown, and everything that was expected held. */
    PASSED,
    /** It is the first step that threw, or whose expectations did not hold. */
    FAILED,
    /** It ran after a failed step, so its checks prove nothing either way. */
    ON_WRONG_STATE
  }

  /** Copies the lists. */
  public StepResult {
    checks = List.copyOf(checks);
    errors = List.copyOf(errors);
    entries = List.copyOf(entries);
    tables = List.copyOf(tables);
    changes = List.copyOf(changes);
    rewrites = List.copyOf(rewrites);
  }

  /** Returns each thing that went wrong, in words. */
  public List<String> problems() {
    List<String> problems = new ArrayList<>();
    errors.forEach(error -> problems.add(describe(error)));
    checks.stream()
        .filter(check -> !check.passed())
        .map(Check::toString)
        .distinct()
        .forEach(problems::add);
    return List.copyOf(problems);
  }

  private static String describe(Throwable error) {
    String message = error.getMessage();
    if (message == null) {
      return error.getClass().getSimpleName();
    }
    return error instanceof AssertionError
        ? message.strip()
        : error.getClass().getSimpleName() + ": " + message.strip();
  }

  /** Returns the changes as counts, such as {@code sys_user: 1 inserted, 2 updated}. */
  String changeSummary() {
    Map<String, Map<String, Integer>> counts = new LinkedHashMap<>();
    for (Write change : changes) {
      String verb = change.after() == null ? "deleted" : "updated";
      counts
          .computeIfAbsent(change.table(), table -> new LinkedHashMap<>())
          .merge(change.before() == null ? "inserted" : verb, 1, Integer::sum);
    }
    List<String> parts = new ArrayList<>();
    counts.forEach(
        (table, verbs) ->
            parts.add(
                verbs.entrySet().stream()
                    .map(verb -> verb.getValue() + " " + verb.getKey())
                    .collect(Collectors.joining(", ", table + ": ", ""))));
    return parts.isEmpty() ? "nothing changed" : String.join("; ", parts);
  }

  @Override
  public String toString() {
    String verdict =
        switch (status) {
          case PASSED -> "passed";
          case FAILED -> "FAILED";
          case ON_WRONG_STATE -> "stands on a wrong state";
        };
    return "Step "
        + number
        + ", "
        + MINUTE.format(time)
        + ", "
        + title
        + ": "
        + verdict
        + " ("
        + changeSummary()
        + ")"
        + problems().stream()
            .flatMap(String::lines)
            .map(line -> "\n  " + line)
            .collect(Collectors.joining());
  }
}
