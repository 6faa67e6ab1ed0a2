package dev.prebug.graph;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;

/** The query files among the test resources. */
public final class Corpus {
  public static final Map<String, Object> SOCIAL_PARAMETERS =
      Map.of("name", "Ana", "age", 30, "ids", List.of(2, 3), "day", LocalDate.of(1995, 1, 1));

  public static final Map<String, Object> SPRING_PARAMETERS =
      Map.ofEntries(
          Map.entry("__id__", "Heat"),
          Map.entry("__ids__", List.of("Heat", "Alien")),
          Map.entry("id", "Heat"),
          Map.entry("a", 1990),
          Map.entry("b", 1999),
          Map.entry("r", 1995),
          Map.entry("l", List.of(1995, 2001)),
          Map.entry("s", "ea"),
          Map.entry("d", LocalDate.of(1995, 1, 1)),
          Map.entry("rootNodeIds", List.of("n1")),
          Map.entry("relationshipIds", List.of()),
          Map.entry("relatedNodeIds", List.of()));

  private Corpus() {}

  public static String text(String name) {
    try (InputStream in = Corpus.class.getResourceAsStream("/cypher/" + name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static List<String> lines(String name) {
    return text(name).lines().filter(line -> !line.startsWith("//") && !line.isBlank()).toList();
  }

  public static Graph social() {
    return Graph.fromCypher(text("social.cypher"));
  }

  public static List<CypherQuery> socialQueries() {
    return lines("social-queries.cypher").stream().map(CypherQuery::parse).toList();
  }
}
