package dev.prebug.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.prebug.graph.real.RandomEdits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Seeded properties of the distance. */
class DistancePropertiesTest {
  private static final List<String> LABELS = List.of("A", "B");
  private static final List<String> TYPES = List.of("R", "S");
  private static final int ABSENT = -1;

  /** Variable i needs the ith label and an x above the ith limit; each link is {from, to, type}. */
  private record Shape(
      List<Integer> labels, List<Integer> limits, List<int[]> links, boolean anchored) {
    static Shape random(Random random) {
      int size = 2 + random.nextInt(2);
      List<int[]> links = new ArrayList<>();
      for (int i = 1; i < size; i++) {
        links.add(
            random.nextBoolean()
                ? new int[] {random.nextInt(i), i, random.nextInt(2)}
                : new int[] {i, random.nextInt(i), random.nextInt(2)});
      }
      if (random.nextInt(3) == 0) {
        links.add(new int[] {size - 1, 0, random.nextInt(2)});
      }
      return new Shape(
          random.ints(size, 0, 2).boxed().toList(),
          random.ints(size, 0, 8).boxed().toList(),
          links,
          random.nextBoolean());
    }

    CypherQuery query() {
      String nodes =
          IntStream.range(0, labels.size())
              .mapToObj(i -> "(v" + i + ":" + LABELS.get(labels.get(i)) + ")")
              .collect(Collectors.joining(", "));
      String hops =
          links.stream()
              .map(link -> ", (v" + link[0] + ")-[:" + TYPES.get(link[2]) + "]->(v" + link[1] + ")")
              .collect(Collectors.joining());
      String where =
          IntStream.range(0, labels.size())
              .mapToObj(i -> "v" + i + ".x " + (i == 0 && anchored ? "= " : "> ") + limits.get(i))
              .collect(Collectors.joining(" AND "));
      return CypherQuery.parse("MATCH " + nodes + hops + " WHERE " + where + " RETURN 1");
    }

    /** The rules, applied to every assignment of nodes with no cleverness. */
    double bruteForce(Graph graph, int[] chosen, int next) {
      if (next < labels.size()) {
        return IntStream.range(ABSENT, graph.nodes().size())
            .mapToDouble(
                node -> {
                  chosen[next] = node;
                  return bruteForce(graph, chosen, next + 1);
                })
            .min()
            .orElseThrow();
      }
      double[] nodeCosts =
          IntStream.range(0, labels.size())
              .mapToDouble(i -> chosen[i] == ABSENT ? 2 : cost(graph.nodes().get(chosen[i]), i))
              .toArray();
      List<Relationship> free = new ArrayList<>(graph.relationships());
      double rest = Arrays.stream(nodeCosts).skip(anchored ? 1 : 0).sum();
      for (int[] link : links) {
        Optional<Relationship> found =
            free.stream()
                .filter(
                    each ->
                        graph.nodes().indexOf(each.from()) == chosen[link[0]]
                            && graph.nodes().indexOf(each.to()) == chosen[link[1]]
                            && each.type().equals(TYPES.get(link[2])))
                .findFirst();
        found.ifPresent(free::remove);
        if (found.isEmpty() && chosen[link[0]] == chosen[link[1]] && chosen[link[0]] != ABSENT) {
          return 1;
        }
        rest += found.isPresent() ? 0 : 1;
      }
      double anchor = anchored ? nodeCosts[0] / 2 : 0;
      return anchor
          + (1 - anchor) * rest / (links.size() + 2 * (labels.size() - (anchored ? 1 : 0)));
    }

    private double cost(Node node, int variable) {
      long x = (Long) node.properties().get("x");
      double gap =
          variable == 0 && anchored
              ? Math.abs(x - limits.get(0))
              : Math.max(0, limits.get(variable) + 1 - x);
      return (node.labels().contains(LABELS.get(labels.get(variable))) ? 0 : 1) + gap / (gap + 1);
    }
  }

  private static Graph randomGraph(Random random) {
    Graph.Builder graph = Graph.builder();
    int size = 1 + random.nextInt(5);
    for (int i = 0; i < size; i++) {
      graph.node("n" + i, Set.of(LABELS.get(random.nextInt(2))), Map.of("x", random.nextInt(10)));
    }
    for (int i = random.nextInt(10); i > 0; i--) {
      graph.relationship(
          "n" + random.nextInt(size),
          TYPES.get(random.nextInt(2)),
          "n" + random.nextInt(size),
          Map.of());
    }
    return graph.build();
  }

  private static Graph shuffled(Graph graph, Random random) {
    List<Node> nodes = new ArrayList<>(graph.nodes());
    List<Relationship> relationships = new ArrayList<>(graph.relationships());
    Collections.shuffle(nodes, random);
    Collections.shuffle(relationships, random);
    Graph.Builder copy = Graph.builder();
    nodes.forEach(node -> copy.node(node.id(), node.labels(), node.properties()));
    relationships.forEach(
        each ->
            copy.relationship(each.from().id(), each.type(), each.to().id(), each.properties()));
    return copy.build();
  }

  @Test
  void isTheLeastOverAllCandidates() {
    Random random = new Random(1);
    for (int i = 0; i < 1000; i++) {
      Shape shape = Shape.random(random);
      Graph graph = randomGraph(random);
      Distance distance = shape.query().distanceTo(graph);

      assertThat(distance.value())
          .as("%s%n%s%n%s", shape.query(), graph.toCypher(), distance)
          .isCloseTo(shape.bruteForce(graph, new int[shape.labels().size()], 0), within(1e-12));
    }
  }

  @Test
  void staysInRangeAndIgnoresTheOrderOfNodes() {
    Random random = new Random(2);
    Graph social = Corpus.social();
    RandomEdits edits = new RandomEdits(social, random);
    int positive = 0;
    for (CypherQuery query : Corpus.socialQueries()) {
      for (int i = 0; i < 15 && !query.text().contains("id(a)"); i++) {
        Graph graph = edits.apply(social);
        try {
          Distance distance = query.distanceTo(graph, Corpus.SOCIAL_PARAMETERS);
          Distance again = query.distanceTo(shuffled(graph, random), Corpus.SOCIAL_PARAMETERS);
          positive += distance.value() > 0 ? 1 : 0;

          assertThat(distance.value()).isBetween(0.0, 1.0);
          assertThat(distance.pieces().stream().anyMatch(piece -> piece.cost() > 0))
              .as("%s%n%s", query, distance)
              .isEqualTo(distance.value() > 0);
          if (distance.isExact()) {
            assertThat(again.value())
                .as("%s%n%s%n%s", query, distance, again)
                .isCloseTo(distance.value(), within(1e-12));
          }
        } catch (CypherException e) {
          // An edit may put a string where the query does arithmetic.
          assertThat(e).isNotInstanceOf(UnsupportedCypherException.class);
        }
      }
    }
    assertThat(positive).isGreaterThan(200);
  }

  @Test
  void mendingAPieceNeverRaisesIt() {
    Random random = new Random(3);
    int mended = 0;
    for (int i = 0; i < 400; i++) {
      Shape shape = Shape.random(random);
      CypherQuery query = shape.query();
      Graph graph = randomGraph(random);
      Distance before = query.distanceTo(graph);
      for (Edit edit : mends(shape, before)) {
        mended++;
        assertThat(query.distanceTo(graph.with(List.of(edit))).value())
            .as("%s%n%s%n%s", query, before, edit)
            .isLessThanOrEqualTo(before.value() + 1e-12);
      }
    }
    assertThat(mended).isGreaterThan(1000);
  }

  /** One edit for each piece, save those that would break another piece on the same property. */
  private static List<Edit> mends(Shape shape, Distance distance) {
    Map<String, Node> nodes = distance.candidate();
    List<Edit> edits = new ArrayList<>();
    for (int i = 0; i < shape.labels().size(); i++) {
      Node node = nodes.get("v" + i);
      long fitting = shape.limits().get(i) + (i == 0 && shape.anchored() ? 0L : 1L);
      if (node == null) {
        edits.add(
            new Edit.CreateNode(
                "new", Set.of(LABELS.get(shape.labels().get(i))), Map.of("x", fitting)));
        continue;
      }
      edits.add(new Edit.SetLabel(node.id(), LABELS.get(shape.labels().get(i)), true));
      if (Collections.frequency(nodes.values(), node) == 1) {
        edits.add(new Edit.SetNodeProperty(node.id(), "x", fitting));
      }
    }
    for (int[] link : shape.links()) {
      if (nodes.containsKey("v" + link[0]) && nodes.containsKey("v" + link[1])) {
        edits.add(
            new Edit.CreateRelationship(
                nodes.get("v" + link[0]).id(),
                TYPES.get(link[2]),
                nodes.get("v" + link[1]).id(),
                Map.of()));
      }
    }
    return edits;
  }
}
