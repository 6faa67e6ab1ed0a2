package dev.prebug.graph.api.internal;

import dev.prebug.graph.Distance;
import dev.prebug.graph.neo4j.RecordedQuery;
import dev.prebug.support.Wording;
import dev.prebug.support.secrets.Secrets;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Says what kept an endpoint from succeeding. */
public final class Obstacles {
  private static final int LONGEST_ANSWER = 200;

  private Obstacles() {}

  public static String in(TrialResult furthest, Map<String, String> unmeasured, Secrets secrets) {
    String answer =
        furthest.trial().request()
            + " gave "
            + furthest.response().status()
            + " "
            + Wording.cut(
                Wording.firstLine(secrets.mask(furthest.response().body())), LONGEST_ANSWER);
    List<RecordedQuery> queries = furthest.last().queries();
    if (queries.isEmpty()) {
      return answer + "\nNo query ran, so the request's values or its identity stood in the way.";
    }
    String last = queries.get(queries.size() - 1).text();
    String start = answer + "\nThe last query was: " + last.strip().replaceAll("\\s+", " ") + "\n";
    if (unmeasured.containsKey(last)) {
      return start + "It gives no guidance: " + unmeasured.get(last);
    }
    return start
        + furthest.probes().stream()
            .filter(probe -> probe.source().equals(last) && !probe.found())
            .findFirst()
            .map(probe -> probe.query().distanceTo(furthest.measured(), probe.parameters()))
            .map(Obstacles::unmetPieces)
            .orElse(
                "It found what it looks for, so the API's own code stood in the way. "
                    + (furthest.response().status() >= 500
                        ? "Its log tells whether it has a bug or needs values that you can declare."
                        : "Declare the values that it reads."));
  }

  private static String unmetPieces(Distance distance) {
    return distance.pieces().stream()
        .filter(piece -> piece.cost() > 0)
        .map(piece -> piece.text() + " (" + piece.finding() + ")")
        .collect(Collectors.joining("; ", "It did not find: ", ""));
  }
}
