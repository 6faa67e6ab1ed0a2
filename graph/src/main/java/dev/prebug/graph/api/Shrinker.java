package dev.prebug.graph.api;

import dev.prebug.graph.Edit;
import dev.prebug.graph.Graph;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Takes away from a trial all that its outcome does not need. */
final class Shrinker {
  private final Observer observer;
  private final Vocabulary vocabulary;

  Shrinker(Observer observer, Vocabulary vocabulary) {
    this.observer = observer;
    this.vocabulary = vocabulary;
  }

  Observation shrink(Observation found) {
    Observation best = found;
    // The place in the list of smaller trials is kept, so a pass is linear; it ends on a clean
    // pass.
    for (boolean shrunk = true; shrunk; ) {
      shrunk = false;
      List<Trial> options = smaller(best.trial());
      for (int i = 0; i < options.size(); ) {
        Observation seen = observer.observe(options.get(i));
        if (seen.key().equals(found.key())) {
          best = seen;
          shrunk = true;
          options = smaller(best.trial());
        } else {
          i++;
        }
      }
    }
    return best;
  }

  /** Declared properties stay, since they say what valid data looks like. */
  private List<Trial> smaller(Trial trial) {
    Graph graph = trial.graph();
    List<Edit> edits = new ArrayList<>();
    graph.nodes().forEach(node -> edits.add(new Edit.DeleteNode(node.id())));
    graph.relationships().forEach(each -> edits.add(new Edit.DeleteRelationship(each.id())));
    graph
        .nodes()
        .forEach(
            node ->
                node.properties().keySet().stream()
                    .filter(key -> !vocabulary.declaredFor(node.labels()).containsKey(key))
                    .forEach(key -> edits.add(new Edit.SetNodeProperty(node.id(), key, null))));
    graph
        .relationships()
        .forEach(
            each ->
                each.properties()
                    .keySet()
                    .forEach(
                        key -> edits.add(new Edit.SetRelationshipProperty(each.id(), key, null))));
    return Stream.concat(
            edits.stream().map(edit -> trial.on(graph.with(List.of(edit)))),
            trial.endpoint().input().smaller(trial.values()).stream().map(trial::with))
        .toList();
  }
}
