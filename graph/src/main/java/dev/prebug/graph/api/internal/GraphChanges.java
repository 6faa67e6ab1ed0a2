package dev.prebug.graph.api.internal;

import dev.prebug.graph.Edit;
import dev.prebug.graph.Graph;
import dev.prebug.graph.Node;
import dev.prebug.graph.Relationship;
import dev.prebug.graph.internal.value.CypherText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Compares the graph after a request with that before it, in words that are the same in every run.
 */
final class GraphChanges {
  private GraphChanges() {}

  /**
   * Gives the nodes of a graph from the database the names that they have in {@code elementIds}, to
   * which it adds the new ones. These are numbered by their contents, since ids differ between
   * runs.
   */
  static Graph named(Graph real, Map<String, String> elementIds) {
    Map<String, String> names = new HashMap<>();
    elementIds.forEach((name, id) -> names.put(id, name));
    Map<Node, Set<String>> links = new HashMap<>();
    for (Relationship each : real.relationships()) {
      links
          .computeIfAbsent(each.from(), node -> new TreeSet<>())
          .add(each.type() + ">" + names.get(each.to().id()));
      links
          .computeIfAbsent(each.to(), node -> new TreeSet<>())
          .add(each.type() + "<" + names.get(each.from().id()));
    }
    Map<String, List<Node>> created =
        real.nodes().stream()
            .filter(node -> !names.containsKey(node.id()))
            .collect(
                Collectors.groupingBy(
                    node ->
                        ChangeLines.withoutTimesOrIds(CypherText.describe(node)) + links.get(node),
                    TreeMap::new,
                    Collectors.toList()));
    int number = 1;
    for (Node node : created.values().stream().flatMap(List::stream).toList()) {
      while (elementIds.putIfAbsent("new" + number, node.id()) != null) {
        number++;
      }
      names.put(node.id(), "new" + number);
    }
    return Fixtures.renamed(real, names);
  }

  /**
   * Relationships are told apart by their contents, so one that is deleted and made again is no
   * change.
   */
  static List<String> between(Graph before, Graph after) {
    List<String> lines = new ArrayList<>();
    for (Node old : before.nodes()) {
      after
          .node(old.id())
          .ifPresentOrElse(
              now -> compare(old, now, lines),
              () -> lines.add("delete (" + old.id() + CypherText.labels(old.labels()) + ")"));
    }
    after.nodes().stream()
        .filter(node -> before.node(node.id()).isEmpty())
        .forEach(
            node ->
                lines.add(
                    "create ("
                        + CypherText.filler(node.id(), node.labels(), node.properties())
                        + ")"));
    Map<String, Integer> gained = new TreeMap<>();
    after.relationships().forEach(each -> gained.merge(text(each), 1, Integer::sum));
    before.relationships().stream()
        .filter(
            each ->
                after.node(each.from().id()).isPresent() && after.node(each.to().id()).isPresent())
        .forEach(each -> gained.merge(text(each), -1, Integer::sum));
    gained.forEach(
        (text, count) ->
            lines.addAll(
                Collections.nCopies(Math.abs(count), (count > 0 ? "create " : "delete ") + text)));
    Collections.sort(lines);
    return lines;
  }

  private static void compare(Node old, Node now, List<String> lines) {
    old.labels().stream()
        .filter(label -> !now.labels().contains(label))
        .forEach(label -> lines.add(new Edit.SetLabel(old.id(), label, false).toString()));
    now.labels().stream()
        .filter(label -> !old.labels().contains(label))
        .forEach(label -> lines.add(new Edit.SetLabel(old.id(), label, true).toString()));
    Map<String, Object> was = old.properties();
    Map<String, Object> is = now.properties();
    Stream.concat(was.keySet().stream(), is.keySet().stream())
        .distinct()
        .filter(key -> !CypherText.literal(was.get(key)).equals(CypherText.literal(is.get(key))))
        .forEach(key -> lines.add(CypherText.assignment(old.id(), key, is.get(key))));
  }

  private static String text(Relationship each) {
    return CypherText.link(each.from().id(), each.type(), each.properties(), each.to().id());
  }
}
