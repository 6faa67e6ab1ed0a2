package dev.prebug.graph.api.internal;

import dev.prebug.graph.CypherDuration;
import dev.prebug.graph.Graph;
import dev.prebug.graph.Node;
import dev.prebug.graph.Relationship;
import dev.prebug.graph.internal.value.CypherText;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Writes a fixture for a test, with its times counted from the moment at which the test runs. */
final class FixtureScript {
  private static final long DAY_IN_SECONDS = 86_400;
  private static final long LEAST_EPOCH_MILLI = 1_000_000_000_000L;

  private final ZonedDateTime now;
  private final String given;

  /** Cypher, which {@link CypherText} writes as it is. */
  private record Verbatim(String cypher) {
    @Override
    public String toString() {
      return cypher;
    }
  }

  /**
   * A time stays fixed if it is close to one in {@code given}: the requests, queries and declared
   * values.
   */
  FixtureScript(ZonedDateTime now, String given) {
    this.now = now;
    this.given = given;
  }

  /** Empty for an empty graph. The nodes must be n1, n2 and so on, in this order. */
  String of(Graph graph) {
    StringJoiner patterns = new StringJoiner(",\n       ", "CREATE ", "").setEmptyValue("");
    for (Node node : graph.nodes()) {
      patterns.add(
          "(" + CypherText.filler(node.id(), node.labels(), relative(node.properties())) + ")");
    }
    for (Relationship each : graph.relationships()) {
      patterns.add(
          CypherText.link(
              each.from().id(), each.type(), relative(each.properties()), each.to().id()));
    }
    return patterns.toString();
  }

  private Map<String, Object> relative(Map<String, Object> properties) {
    Map<String, Object> written = new TreeMap<>(properties);
    written.replaceAll((key, value) -> relative(value));
    return written;
  }

  private Object relative(Object value) {
    if (value instanceof Long millis
        && millis > LEAST_EPOCH_MILLI
        && millis < 10 * LEAST_EPOCH_MILLI
        && !isGiven(millis)) {
      return new Verbatim(
          "timestamp() + " + 1000 * rounded((millis - now.toInstant().toEpochMilli()) / 1000));
    }
    if (value instanceof LocalDate date) {
      return counted(value, "date()", date.atTime(now.toLocalTime()));
    }
    if (value instanceof LocalDateTime time) {
      return counted(value, "localdatetime()", time);
    }
    return value instanceof ZonedDateTime time
        ? counted(value, "datetime()", time.withZoneSameInstant(now.getZone()).toLocalDateTime())
        : value;
  }

  private boolean isGiven(long millis) {
    return Pattern.compile("\\d{13}")
        .matcher(given)
        .results()
        .anyMatch(
            found -> Math.abs(Long.parseLong(found.group()) - millis) <= 2000 * DAY_IN_SECONDS);
  }

  private Object counted(Object value, String clock, LocalDateTime time) {
    LocalDate day = time.toLocalDate();
    if (day.getYear() == LocalDate.EPOCH.getYear()
        || Pattern.compile("(?<![\\w-])" + day.getYear() + "(?![\\w-])").matcher(given).find()
        || day.minusDays(2)
            .datesUntil(day.plusDays(3))
            .anyMatch(near -> given.contains(near.toString()))) {
      return value;
    }
    long years = ChronoUnit.YEARS.between(now.toLocalDateTime(), time);
    long seconds =
        rounded(ChronoUnit.SECONDS.between(now.toLocalDateTime().plusYears(years), time));
    CypherDuration offset =
        new CypherDuration(
            12 * Math.abs(years),
            Math.abs(seconds) / DAY_IN_SECONDS,
            Math.abs(seconds) % DAY_IN_SECONDS,
            0);
    return new Verbatim(
        years == 0 && seconds == 0
            ? clock
            : clock
                + (time.isBefore(now.toLocalDateTime()) ? " - " : " + ")
                + CypherText.literal(offset));
  }

  /**
   * A limit that the API took from its own clock is a little off the search's, and differs between
   * runs.
   */
  private static long rounded(long seconds) {
    long days = Math.round(seconds / (double) DAY_IN_SECONDS);
    return days != 0 && Math.abs(seconds - days * DAY_IN_SECONDS) < DAY_IN_SECONDS / 24
        ? days * DAY_IN_SECONDS
        : seconds;
  }
}
