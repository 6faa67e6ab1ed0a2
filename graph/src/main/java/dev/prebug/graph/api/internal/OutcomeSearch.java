package dev.prebug.graph.api.internal;

import dev.prebug.graph.Graph;
import dev.prebug.graph.Node;
import dev.prebug.graph.Relationship;
import dev.prebug.graph.api.Endpoint;
import dev.prebug.graph.api.internal.model.DataModel;
import dev.prebug.support.NearestName;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * One search. First come the forks that queries show, then what only the API's code may look at,
 * then sequences, and chance last. Endpoints that have not succeeded get the larger share.
 */
public final class OutcomeSearch {
  private final List<RequestTemplate> templates;
  private final TrialRunner runner;
  private final DataModel model;
  private final QueryVocabulary vocabulary;
  private final Graph empty;
  private final Random random;
  private final TrialMutator mutator;
  private final ForkAimer aimer;
  private final TrialVariations variations;
  private final KeptOutcomes outcomes = new KeptOutcomes();
  private final Deque<ForkAimer.Aim> aims = new ArrayDeque<>();
  private final Deque<ApiTrial> likely = new ArrayDeque<>();
  private final Map<Endpoint, Deque<ApiTrial>> otherData = new HashMap<>();
  private int requestsLeft;

  public OutcomeSearch(
      List<RequestTemplate> templates,
      TrialRunner runner,
      DataModel model,
      List<String> identities,
      Graph empty,
      long seed) {
    this.templates = templates;
    this.runner = runner;
    this.model = model;
    this.vocabulary = new QueryVocabulary(model);
    this.empty = empty;
    this.random = new Random(seed);
    this.mutator = new TrialMutator(vocabulary, model, empty, random);
    FixtureFitter fitter = new FixtureFitter(model);
    this.aimer = new ForkAimer(fitter, vocabulary, random);
    this.variations = new TrialVariations(vocabulary, model, fitter, identities);
  }

  public KeptOutcomes run(int budget, boolean guided) {
    requestsLeft = budget;
    templates.forEach(
        template -> explore(new ApiTrial(template, template.input().first(random), empty)));
    if (!guided) {
      while (requestsLeft > 0) {
        send(mutator.fresh(mutator.any(templates))).ifPresent(outcomes::offer);
      }
    }
    exploreUntil(budget / 4);
    trySequences();
    exploreUntil(0);
    return outcomes;
  }

  private void exploreUntil(int left) {
    while (requestsLeft > left) {
      next().ifPresent(this::explore);
    }
  }

  private Optional<ApiTrial> next() {
    if (!aims.isEmpty()) {
      return aimer.trialFor(aims.remove());
    }
    if (!likely.isEmpty()) {
      return Optional.of(likely.remove());
    }
    List<RequestTemplate> blocked =
        templates.stream().filter(each -> !outcomes.hasSuccess(each.endpoint())).toList();
    RequestTemplate template =
        mutator.any(!blocked.isEmpty() && random.nextInt(4) == 0 ? blocked : templates);
    Deque<ApiTrial> waiting = otherData.getOrDefault(template.endpoint(), new ArrayDeque<>());
    int dice = random.nextInt(10);
    if (dice < 8 && !waiting.isEmpty()) {
      return Optional.of(waiting.remove());
    }
    ApiTrial known = mutator.any(outcomes.of(template.endpoint())).trial();
    ApiTrial single = new ApiTrial(template, known.values(), known.graph());
    return Optional.of(
        dice == 9 || !known.earlier().isEmpty()
            ? single.with(template.input().sample(random))
            : mutator.change(single));
  }

  private void explore(ApiTrial trial) {
    send(trial)
        .ifPresent(
            seen -> {
              aims.addAll(aimer.aimsFrom(seen));
              if (outcomes.offer(seen)) {
                likely.addAll(variations.likeliest(seen));
                otherData
                    .computeIfAbsent(seen.endpoint(), absent -> new ArrayDeque<>())
                    .addAll(variations.ofData(seen));
              }
            });
  }

  private Optional<TrialResult> send(ApiTrial trial) {
    requestsLeft -= trial.requests().size();
    Optional<TrialResult> result = runner.run(trial);
    result.ifPresent(
        seen -> {
          seen.probes().forEach(probe -> vocabulary.learn(probe.source()));
          if (seen.succeeded() && !seen.response().changes().isEmpty()) {
            Set<String> types =
                seen.last().before().relationships().stream()
                    .map(Relationship::type)
                    .collect(Collectors.toSet());
            model.learnWritten(
                seen.last().createdNodes(),
                seen.response().graph().relationships().stream()
                    .filter(each -> !types.contains(each.type()))
                    .toList(),
                trial.leaves());
          }
        });
    return result;
  }

  /**
   * After each endpoint that creates: every endpoint that has not succeeded, and one that reads it
   * back.
   */
  private void trySequences() {
    for (RequestTemplate first : templates) {
      outcomes.of(first.endpoint()).stream()
          .filter(
              each ->
                  each.succeeded()
                      && each.trial().earlier().isEmpty()
                      && !each.last().createdNodes().isEmpty())
          .findFirst()
          .map(this::leaner)
          .ifPresent(
              creator -> {
                templates.stream()
                    .filter(next -> !outcomes.hasSuccess(next.endpoint()))
                    .forEach(next -> follow(creator, next, TrialResult::succeeded));
                for (RequestTemplate next : readersOf(creator)) {
                  if (follow(
                      creator, next, seen -> seen.succeeded() && FollowUps.readsBack(seen))) {
                    break;
                  }
                }
              });
    }
  }

  private TrialResult leaner(TrialResult creator) {
    ApiTrial lean = creator.lean();
    return lean.equals(creator.trial()) || requestsLeft <= 0
        ? creator
        : send(lean)
            .filter(seen -> seen.succeeded() && seen.writes().equals(creator.writes()))
            .orElse(creator);
  }

  /**
   * The GET endpoints that needed a node of a created label to succeed, those with fewest nodes and
   * a placeholder first.
   */
  private List<RequestTemplate> readersOf(TrialResult creator) {
    Set<Set<String>> created =
        creator.last().createdNodes().stream().map(Node::labels).collect(Collectors.toSet());
    return outcomes.all().stream()
        .filter(
            each ->
                each.succeeded()
                    && each.endpoint().method().equals("GET")
                    && each.trial().graph().nodes().stream()
                        .anyMatch(node -> created.contains(node.labels())))
        .sorted(
            Comparator.comparingInt((TrialResult each) -> each.trial().graph().nodes().size())
                .thenComparing(each -> !each.endpoint().path().contains("{"))
                .thenComparingInt(
                    each ->
                        NearestName.distance(each.endpoint().path(), creator.endpoint().path())))
        .map(each -> each.trial().template())
        .distinct()
        .toList();
  }

  private boolean follow(
      TrialResult creator, RequestTemplate next, Predicate<TrialResult> worthATest) {
    for (ApiTrial trial : FollowUps.of(creator, next, random)) {
      if (requestsLeft >= trial.requests().size()
          && send(trial).filter(worthATest).filter(outcomes::offer).isPresent()) {
        return true;
      }
    }
    return false;
  }
}
