package dev.prebug.graph.api.internal;

import dev.prebug.graph.Edit;
import dev.prebug.graph.Graph;
import dev.prebug.graph.Node;
import dev.prebug.graph.Relationship;
import dev.prebug.graph.api.internal.model.DataModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Takes away from a trial all that its outcome does not need, then adds nodes that the request must
 * leave alone.
 */
public final class TrialShrinker {
  private static final int MOST_BYSTANDERS = 3;

  private final TrialRunner runner;
  private final DataModel model;

  public TrialShrinker(TrialRunner runner, DataModel model) {
    this.runner = runner;
    this.model = model;
  }

  public TrialResult shrink(TrialResult found) {
    Predicate<TrialResult> same =
        seen ->
            found.isLike(seen)
                && (found.trial().earlier().isEmpty()
                    || FollowUps.readsBack(seen) == FollowUps.readsBack(found));
    ApiTrial lean = found.lean();
    TrialResult best =
        lean.equals(found.trial()) ? found : runner.run(lean).filter(same).orElse(found);
    // The place in the list of smaller trials is kept, so the pass is linear.
    List<ApiTrial> options = smaller(best.trial());
    for (int i = 0; i < options.size(); ) {
      Optional<TrialResult> seen = runner.run(options.get(i)).filter(same);
      if (seen.isPresent()) {
        best = seen.get();
        options = smaller(best.trial());
      } else {
        i++;
      }
    }
    return withBystanders(best);
  }

  /** On a graph that holds only its target, a query that forgets its WHERE would look right. */
  private TrialResult withBystanders(TrialResult shrunk) {
    List<String> changes = shrunk.response().changes();
    Set<Object> sought = shrunk.parameterValues();
    Predicate<Node> isTarget =
        node ->
            changes.isEmpty()
                ? shrunk.succeeded()
                    && node.properties().values().stream()
                        .anyMatch(shrunk.trial().leaves()::contains)
                : changes.stream()
                    .anyMatch(Pattern.compile("\\b" + node.id() + "\\b").asPredicate());
    TrialResult best = shrunk;
    for (Node node :
        shrunk.trial().graph().nodes().stream().filter(isTarget).limit(MOST_BYSTANDERS).toList()) {
      ApiTrial trial = best.trial();
      Node target = trial.graph().node(node.id()).orElseThrow();
      ApiTrial more = TrialMutator.multiply(trial, target, 1, model, sought);
      best = runner.run(more).filter(shrunk::isLike).orElse(best);
    }
    return best;
  }

  /** The properties of the model stay, since they say what valid data looks like. */
  private List<ApiTrial> smaller(ApiTrial trial) {
    Graph graph = trial.graph();
    List<Edit> edits = new ArrayList<>();
    graph.nodes().forEach(node -> edits.add(new Edit.DeleteNode(node.id())));
    graph.relationships().forEach(each -> edits.add(new Edit.DeleteRelationship(each.id())));
    for (Node node : graph.nodes()) {
      node.properties().keySet().stream()
          .filter(key -> !model.propertiesOf(node.labels()).containsKey(key))
          .forEach(key -> edits.add(new Edit.SetNodeProperty(node.id(), key, null)));
    }
    for (Relationship each : graph.relationships()) {
      each.properties().keySet().stream()
          .filter(key -> !model.propertiesOfType(each.type()).containsKey(key))
          .forEach(key -> edits.add(new Edit.SetRelationshipProperty(each.id(), key, null)));
    }
    return Stream.concat(
            edits.stream().map(edit -> trial.on(graph.with(List.of(edit)))),
            trial.template().input().smaller(trial.values()).stream().map(trial::with))
        .toList();
  }
}
