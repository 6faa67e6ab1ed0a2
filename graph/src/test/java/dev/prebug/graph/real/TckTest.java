package dev.prebug.graph.real;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.graph.CypherException;
import dev.prebug.graph.CypherQuery;
import dev.prebug.graph.DataGenerator;
import dev.prebug.graph.Distance;
import dev.prebug.graph.GeneratedData;
import dev.prebug.graph.Graph;
import dev.prebug.graph.UnsupportedCypherException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/**
 * The openCypher TCK. Every scenario is checked against the TCK's own expectation. Neo4j takes long
 * to plan a query, so it judges a seeded slice, or all with {@code -Dprebug.graph.sweep}.
 */
@Tag("neo4j")
@ResourceLock(RealNeo4j.LOCK)
class TckTest {
  private static final boolean SWEEP = Boolean.getBoolean("prebug.graph.sweep");
  private static final long SEED = Long.getLong("prebug.graph.seed", 1);
  private static final List<Tck.Scenario> ALL = Tck.scenarios();

  private static List<Tck.Scenario> slice() {
    List<Tck.Scenario> shuffled = new ArrayList<>(ALL);
    Collections.shuffle(shuffled, new Random(SEED));
    return SWEEP ? ALL : shuffled.subList(0, 60);
  }

  @Test
  void isZeroExactlyWhereTheTckExpectsARow() {
    List<String> wrong = new ArrayList<>();
    List<String> unsupported = new ArrayList<>();
    int inexact = 0;
    for (Tck.Scenario scenario : ALL) {
      try {
        Graph graph = Graph.fromCypher(scenario.script());
        CypherQuery query = CypherQuery.parse(scenario.query());
        Distance distance = query.distanceTo(graph, scenario.parameters());
        inexact += distance.isExact() ? 0 : 1;
        if ((distance.value() == 0) != (scenario.rows() > 0)
            || query.rows(graph, scenario.parameters()).size() != scenario.rows()) {
          wrong.add(scenario + "\n" + distance);
        }
      } catch (UnsupportedCypherException e) {
        unsupported.add(scenario.name() + ": " + e.getMessage());
      } catch (CypherException e) {
        wrong.add(scenario + "\n" + e.getMessage());
      }
    }
    System.out.println(
        "TCK: "
            + ALL.size()
            + " scenarios, "
            + ALL.stream().filter(each -> each.rows() == 0).count()
            + " empty, "
            + wrong.size()
            + " wrong, "
            + inexact
            + " not exact, unsupported: "
            + unsupported);

    assertThat(wrong).isEmpty();
    assertThat(ALL).hasSize(698);
    assertThat(unsupported.size() + inexact).isLessThanOrEqualTo(ALL.size() / 50);
  }

  @Test
  void agreesWithNeo4jOnRandomEdits() {
    RealNeo4j.emptied();
    Agreement agreement = new Agreement();
    Random random = new Random(SEED);
    for (Tck.Scenario scenario : slice()) {
      Graph graph = Graph.fromCypher(scenario.script());
      CypherQuery query = CypherQuery.parse(scenario.query());
      RandomEdits edits = new RandomEdits(graph, random);
      agreement.check(graph, query, scenario.parameters());
      for (int i = 0; i < (SWEEP ? 20 : 8); i++) {
        agreement.check(edits.apply(graph), query, scenario.parameters());
      }
    }
    System.out.println("TCK graphs and random edits of them, seed " + SEED + ": " + agreement);

    assertThat(agreement.disagreements).isEmpty();
    assertThat(agreement.of("empty in Neo4j")).isGreaterThan(agreement.of("checked") / 10);
    assertThat(
            agreement.of("unsupported")
                + agreement.of("not exact, and differing")
                + agreement.of("not exact, and agreeing"))
        .isLessThanOrEqualTo(agreement.of("checked") / 50);
  }

  @Test
  void generatedDataMakesNeo4jReturnARow() {
    RealNeo4j.emptied();
    Graph empty = Graph.builder().build();
    int asked = 0;
    List<String> unsolved = new ArrayList<>();
    List<String> wrong = new ArrayList<>();
    for (Tck.Scenario scenario : slice()) {
      if (Oracle.countRows(empty, scenario.query(), scenario.parameters())
          .equals(Optional.of(0L))) {
        asked++;
        GeneratedData data =
            DataGenerator.on(empty)
                .matching(CypherQuery.parse(scenario.query()), scenario.parameters())
                .generate();
        if (!data.isComplete()) {
          unsolved.add(scenario.query().replace('\n', ' '));
        } else if (Oracle.countRows(data.graph(), scenario.query(), scenario.parameters())
                .orElse(0L)
            == 0) {
          wrong.add(scenario + "\n" + data);
        }
      }
    }
    System.out.println(
        "Generated data gives a row in Neo4j for "
            + (asked - unsolved.size() - wrong.size())
            + " of "
            + asked
            + " queries. Left:\n"
            + String.join("\n", unsolved));

    assertThat(wrong).isEmpty();
    assertThat(unsolved.size()).isLessThanOrEqualTo(asked / 10);
  }
}
