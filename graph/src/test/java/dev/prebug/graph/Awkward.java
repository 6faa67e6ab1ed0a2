package dev.prebug.graph;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A graph whose names and values would break out of careless quoting. */
public final class Awkward {
  public static final List<String> TEXTS =
      List.of(
          "a`) DETACH DELETE n //",
          "it's \"so\"\\",
          "\\u0060) DELETE n //",
          "\\\\u0027",
          "line\nbreak\t\"\"\"",
          "MATCH",
          "null",
          "æ😀 $x {y}");

  private Awkward() {}

  public static Graph graph() {
    Map<String, Object> values =
        new HashMap<>(
            Map.of(
                "float",
                1e-7,
                "long",
                Long.MIN_VALUE,
                "date",
                LocalDate.of(2024, 2, 29),
                "time",
                OffsetTime.parse("10:00+05:45"),
                "zoned",
                ZonedDateTime.parse("2024-10-27T02:30:00.5+01:00[Europe/Oslo]"),
                "span",
                new CypherDuration(14, -3, -90, 5),
                "place",
                new CypherPoint(4326, List.of(10.7, 59.9)),
                "list",
                TEXTS,
                "infinite",
                Double.NEGATIVE_INFINITY,
                "local",
                LocalDateTime.of(2024, 1, 1, 0, 0)));
    TEXTS.forEach(text -> values.put(text, text));
    Graph.Builder graph =
        Graph.builder().node("a", Set.copyOf(TEXTS), values).node("b", Set.of(), Map.of());
    TEXTS.forEach(text -> graph.relationship("a", text, "b", Map.of(text, text)));
    return graph.build();
  }

  /** All but the ids. */
  public static Set<Object> contents(Graph graph) {
    return Stream.concat(
            graph.nodes().stream().map(node -> List.of(node.labels(), node.properties())),
            graph.relationships().stream()
                .map(each -> List.of(each.from().labels(), each.type(), each.properties())))
        .collect(Collectors.toSet());
  }
}
