package dev.prebug.core.explore;

import dev.prebug.core.journal.Entry;
import dev.prebug.core.journal.Origin;
import dev.prebug.core.state.Row;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Something that is wrong within one run, with no other to compare it with.
 *
 * @param identity the same for all incidents that have one cause
 * @param subject the row that broke an invariant, or the empty string
 * @param account what happened, as a clause
 * @param messages the messages that the consumer may have been handling
 * @param rows the row as it was written, and as it was before
 */
record Incident(
    Kind kind,
    String identity,
    String title,
    Moment moment,
    Instant time,
    String subject,
    String account,
    List<Entry.Message> messages,
    @Nullable Origin origin,
    List<Row> rows) {

  private static final Pattern FILE_AND_LINE = Pattern.compile("\\.\\p{Alpha}{2,4}:\\d+");
  private static final int FRAMES_THAT_IDENTIFY = 2;

  enum Moment {
    ON_THE_WAY,
    AT_THE_END,
    ON_REPEATING
  }

  /** Returns what the write changed, if it was an update. */
  Set<String> changedColumns() {
    return rows.size() < 2
        ? Set.of()
        : rows.get(0).values().keySet().stream()
            .filter(column -> !rows.get(0).get(column).equals(rows.get(1).get(column)))
            .collect(Collectors.toSet());
  }

  /** Messages hold ids and names, so an exception is known by where it was thrown. */
  static Incident of(
      Throwable failure,
      String activity,
      Moment moment,
      Instant time,
      List<Entry.Message> messages) {
    List<StackTraceElement> frames =
        Arrays.stream(failure.getStackTrace())
            .filter(frame -> !frame.getClassName().matches("(java|jdk|sun|org\\.assertj)\\..*"))
            .toList();
    String place =
        FILE_AND_LINE
            .matcher(String.valueOf(failure.getMessage()))
            .results()
            .map(MatchResult::group)
            .findFirst()
            .orElseGet(
                () ->
                    frames.stream()
                        // A stack overflows at any point of its cycle.
                        .limit(failure instanceof StackOverflowError ? 0 : FRAMES_THAT_IDENTIFY)
                        .map(Object::toString)
                        .collect(Collectors.joining()));
    Origin origin =
        frames.stream()
            .filter(frame -> frame.getFileName() != null && frame.getLineNumber() > 0)
            .findFirst()
            .map(frame -> new Origin(frame.getFileName(), frame.getLineNumber()))
            .orElse(null);
    String cause = failure.getCause() == null ? "" : "\nCaused by " + failure.getCause();
    return new Incident(
        Kind.EXCEPTION,
        failure.getClass().getName() + place,
        failure.getClass().getSimpleName() + " in " + activity,
        moment,
        time,
        "",
        activity + " threw " + failure + cause,
        messages,
        origin,
        List.of());
  }
}
