package dev.prebug.graph.api.internal;

import dev.prebug.graph.CypherException;
import dev.prebug.graph.CypherQuery;
import dev.prebug.graph.Goal;
import dev.prebug.graph.Graph;
import dev.prebug.graph.api.internal.model.DataModel;
import dev.prebug.graph.internal.ast.Clause;
import dev.prebug.graph.internal.parse.CypherParser;
import dev.prebug.graph.internal.parse.QueryForks;
import dev.prebug.graph.neo4j.RecordedQuery;
import dev.prebug.graph.neo4j.RecordingDriver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sends trials to the API and measures the queries that it runs. */
public final class TrialRunner {
  /** A query in a loop is followed for so many turns. */
  private static final int MOST_TURNS = 3;

  private final ApiClient client;
  private final RecordingDriver recorder;
  private final DataModel model;
  private final UnaryOperator<CypherQuery> settings;
  private final Map<String, List<CypherQuery>> parsed = new HashMap<>();
  private final Map<String, String> unmeasured = new TreeMap<>();
  private boolean sawAQuery;

  public TrialRunner(
      ApiClient client,
      RecordingDriver recorder,
      DataModel model,
      UnaryOperator<CypherQuery> settings) {
    this.client = client;
    this.recorder = recorder;
    this.model = model;
    this.settings = settings;
  }

  /** Why each of these queries could not guide the search. */
  public Map<String, String> unmeasured() {
    return unmeasured;
  }

  public boolean sawAQuery() {
    return sawAQuery;
  }

  /**
   * Gives nothing if the entities rule the graph out, or a request refers to a node or an answer
   * that this trial lacks.
   */
  Optional<TrialResult> run(ApiTrial trial) {
    if (!model.allows(trial.graph())) {
      return Optional.empty();
    }
    recorder.takeQueries();
    try {
      List<ApiClient.Exchange> exchanges =
          client.play(trial.graph(), trial.requests(), recorder::takeQueries);
      ApiClient.Exchange last = exchanges.get(exchanges.size() - 1);
      Graph measured = Fixtures.renamed(last.before(), last.elementIds());
      return Optional.of(new TrialResult(trial, exchanges, measured, probes(last, measured)));
    } catch (Reference.Unresolved e) {
      return Optional.empty();
    }
  }

  private List<Probe> probes(ApiClient.Exchange exchange, Graph graph) {
    List<Probe> probes = new ArrayList<>();
    Map<String, Integer> turns = new HashMap<>();
    // What a query looks for by an id that this very request made up, no fixture can hold.
    Set<Object> madeUp =
        exchange.createdNodes().stream()
            .flatMap(
                node ->
                    Stream.concat(
                        Stream.ofNullable(exchange.elementIds().get(node.id())),
                        node.properties().values().stream()))
            .filter(
                value ->
                    value instanceof String text
                        && ChangeLines.TIME_OR_ID.matcher(text).find()
                        && !RequestTemplate.contentOf(exchange.sent()).contains(text))
            .collect(Collectors.toSet());
    for (RecordedQuery recorded : new LinkedHashSet<>(exchange.queries())) {
      sawAQuery = true;
      if (ApiTrial.leaves(recorded.parameters()).anyMatch(madeUp::contains)) {
        continue;
      }
      int turn = turns.merge(recorded.text(), 1, Integer::sum) - 1;
      try {
        List<CypherQuery> parts = parsed.computeIfAbsent(recorded.text(), this::parts);
        for (int part = 0; part < parts.size() && turn < MOST_TURNS; part++) {
          probe(recorded, turn, part, parts.get(part), graph).ifPresent(probes::add);
        }
      } catch (CypherException | IllegalArgumentException e) {
        unmeasured.putIfAbsent(recorded.text(), String.valueOf(e.getMessage()));
      }
    }
    return probes;
  }

  private static Optional<Probe> probe(
      RecordedQuery recorded, int turn, int part, CypherQuery query, Graph graph) {
    try {
      boolean found = Probe.finds(query, graph, recorded.parameters());
      return Optional.of(
          new Probe(recorded.text(), turn, part, query, recorded.parameters(), found));
    } catch (CypherException e) {
      if (part == 0) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private List<CypherQuery> parts(String text) {
    CypherQuery whole = CypherQuery.parse(text);
    List<CypherQuery> parts = new ArrayList<>(List.of(whole.withGoal(Goal.ROWS_REACH_AGGREGATION)));
    // What follows an aggregation, such as a test of a count, is a fork of its own.
    if (CypherParser.query(text).query().branches().stream()
        .flatMap(branch -> branch.stream().limit(branch.size() - 1L))
        .anyMatch(clause -> clause instanceof Clause.Projection each && each.aggregating())) {
      parts.add(whole);
    }
    QueryForks.of(text, model::isBoolean).forEach(fork -> parts.add(CypherQuery.parse(fork)));
    return parts.stream().map(settings).toList();
  }
}
