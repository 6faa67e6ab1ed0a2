package dev.prebug.graph.api.internal;

import dev.prebug.graph.CypherException;
import dev.prebug.graph.DataGenerator;
import dev.prebug.graph.Edit;
import dev.prebug.graph.Graph;
import dev.prebug.graph.Node;
import dev.prebug.graph.api.Endpoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Makes the trials on which a query finds what it did not, or the reverse, while earlier ones find
 * the same.
 */
final class ForkAimer {
  private static final int MOST_TRIES = 3;
  private static final int GENERATOR_BUDGET = 200;

  private record Fork(Endpoint endpoint, Probe.Side side) {}

  private final FixtureFitter fitter;
  private final QueryVocabulary vocabulary;
  private final Random random;
  private final Set<Fork> taken = new HashSet<>();
  private final Map<Fork, Integer> tries = new HashMap<>();

  /**
   * What to aim at, and from where. The data is made later, when more may be known of the
   * application.
   */
  record Aim(TrialResult from, Probe wanted) {}

  ForkAimer(FixtureFitter fitter, QueryVocabulary vocabulary, Random random) {
    this.fitter = fitter;
    this.vocabulary = vocabulary;
    this.random = random;
  }

  /** Notes the sides that a trial took, and returns those beside them that none has. */
  List<Aim> aimsFrom(TrialResult seen) {
    seen.probes().forEach(probe -> taken.add(new Fork(seen.endpoint(), probe.side())));
    return seen.probes().stream()
        .map(probe -> new Aim(seen, probe.flipped()))
        .filter(this::isOpen)
        .toList();
  }

  private boolean isOpen(Aim aim) {
    Fork fork = new Fork(aim.from.endpoint(), aim.wanted.side());
    return !taken.contains(fork) && tries.getOrDefault(fork, 0) < MOST_TRIES;
  }

  Optional<ApiTrial> trialFor(Aim aim) {
    if (!isOpen(aim)) {
      return Optional.empty();
    }
    tries.merge(new Fork(aim.from.endpoint(), aim.wanted.side()), 1, Integer::sum);
    try {
      return byDatabaseId(aim).or(() -> generate(aim).map(aim.from.trial()::on));
    } catch (CypherException | IllegalArgumentException failsOnThisData) {
      return Optional.empty();
    }
  }

  /** The database picks ids, so the request must come to the node, not the node to the request. */
  private Optional<ApiTrial> byDatabaseId(Aim aim) {
    ApiTrial trial = aim.from.trial();
    for (QueryVocabulary.IdLookup lookup :
        aim.wanted.found()
            ? vocabulary.idLookupsIn(aim.wanted.source())
            : List.<QueryVocabulary.IdLookup>of()) {
      String sought = String.valueOf(aim.wanted.parameters().get(lookup.parameter()));
      String id = "n" + Fixtures.nextNumber(trial.graph());
      ApiTrial referring = trial;
      for (Map.Entry<List<String>, Object> input : trial.inputs().entrySet()) {
        if (input.getValue().toString().equals(sought)) {
          Reference reference = new Reference(lookup.function() + "(" + id + ")");
          referring =
              referring.with(
                  input.getKey(),
                  input.getValue() instanceof List ? List.of(reference) : reference);
        }
      }
      if (!referring.equals(trial)) {
        Edit node =
            new Edit.CreateNode(
                id, lookup.label().isEmpty() ? Set.of() : Set.of(lookup.label()), Map.of());
        return Optional.of(
            referring.on(fitter.fit(trial.graph().with(List.of(node)), any -> true)));
      }
    }
    return Optional.empty();
  }

  private Optional<Graph> generate(Aim aim) {
    Probe wanted = aim.wanted;
    List<Probe> needs =
        new ArrayList<>(
            aim.from.probes().stream().takeWhile(probe -> !probe.isOfSameRun(wanted)).toList());
    aim.from.probes().stream()
        .filter(
            probe ->
                probe.isOfSameRun(wanted)
                    && probe.part() == 0
                    && wanted.part() > 0
                    && probe.found())
        .forEach(needs::add);
    needs.add(wanted);
    if (!wanted.found()
        && wanted.query().distanceTo(aim.from.measured(), wanted.parameters()).pieces().isEmpty()) {
      return Optional.empty();
    }
    // Queries may hold the database's ids, so the data is made and judged under those.
    Map<String, String> elementIds = aim.from.last().elementIds();
    UnaryOperator<Graph> asInDatabase = graph -> Fixtures.renamed(graph, elementIds);
    Graph start = asInDatabase.apply(fitter.bare(aim.from.trial().graph()));
    DataGenerator generator =
        DataGenerator.on(start).withSeed(random.nextLong()).withBudget(GENERATOR_BUDGET);
    for (Probe need : needs) {
      generator =
          need.found()
              ? generator.matching(need.query(), need.parameters())
              : generator.notMatching(need.query(), need.parameters());
    }
    Predicate<Graph> meetsNeeds = graph -> needs.stream().allMatch(need -> need.holdsOn(graph));
    // A match that is not certain is worth a request, since the API's own answer is what counts.
    Graph generated = start.with(generator.generate().nearestEdits());
    if (!meetsNeeds.test(generated)) {
      return Optional.empty();
    }
    Map<String, String> names = new HashMap<>();
    aim.from
        .trial()
        .graph()
        .nodes()
        .forEach(node -> names.put(elementIds.getOrDefault(node.id(), node.id()), node.id()));
    int next = Fixtures.nextNumber(aim.from.trial().graph());
    for (Node node : generated.nodes()) {
      next += names.putIfAbsent(node.id(), "n" + next) == null ? 1 : 0;
    }
    return Optional.of(
        fitter.fit(
            Fixtures.renamed(generated, names),
            graph -> meetsNeeds.test(asInDatabase.apply(graph))));
  }
}
