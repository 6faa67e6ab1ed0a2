package dev.prebug.graph.internal.generate;

import dev.prebug.graph.CypherException;
import dev.prebug.graph.internal.ast.Clause;
import dev.prebug.graph.internal.ast.Condition;
import dev.prebug.graph.internal.ast.Expr;
import dev.prebug.graph.internal.ast.Expr.Call;
import dev.prebug.graph.internal.ast.Expr.Compare;
import dev.prebug.graph.internal.ast.Expr.Comparison;
import dev.prebug.graph.internal.ast.Expr.HasLabel;
import dev.prebug.graph.internal.ast.Expr.Property;
import dev.prebug.graph.internal.ast.Expr.Variable;
import dev.prebug.graph.internal.ast.Link;
import dev.prebug.graph.internal.ast.Link.Direction;
import dev.prebug.graph.internal.ast.Link.Hop;
import dev.prebug.graph.internal.ast.Link.Repeat;
import dev.prebug.graph.internal.ast.Slots;
import dev.prebug.graph.internal.eval.Planner;
import dev.prebug.graph.internal.store.Entity;
import dev.prebug.graph.internal.store.StoredNode;
import dev.prebug.graph.internal.store.StoredRelationship;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tries to give a query one more row: picks or makes its nodes and links, then mends the rest. */
final class RowMaker {
  private static final String ANY_TYPE = "RELATED_TO";
  private static final int LONGEST_PATH = 1000;

  private final Workbench bench;
  private final Tactic tactic;
  private final Demands demands;
  private final Object[] row;
  private final Object[] nearest;
  private final Set<Entity> taken = new HashSet<>();

  /** The row holds what an outer query has bound; {@code nearest} is a candidate to start from. */
  RowMaker(Workbench bench, Tactic tactic, List<Clause> clauses, Object[] row, Object[] nearest) {
    this.bench = bench;
    this.tactic = tactic;
    this.demands = new Demands(clauses, tactic);
    this.row = row;
    this.nearest = nearest;
    Arrays.stream(row)
        .filter(StoredNode.class::isInstance)
        .forEach(node -> taken.add((Entity) node));
  }

  void make() {
    for (Variable variable : demands.nodes) {
      bench.refresh(demands, row);
      StoredNode node = existing(variable).orElseGet(bench.store::addNode);
      taken.add(node);
      row[variable.slot()] = node;
    }
    for (Link link : demands.links) {
      bench.refresh(demands, row);
      if (row[link.from().slot()] instanceof StoredNode from
          && row[link.to().slot()] instanceof StoredNode to) {
        if (link instanceof Hop hop) {
          hop(hop, from, to);
        } else {
          path((Repeat) link, from, to);
        }
      }
    }
    new Mender(bench, tactic, demands, row).mendAll(demands.conditions);
    if (tactic.reuse() != Tactic.Reuse.NEAREST) {
      demands.distinguishing.forEach(this::setApart);
    }
  }

  /** Gives a missing property a value that no other row has. */
  private void setApart(Expr expr) {
    if (expr instanceof Property property
        && bench.value(property.subject(), row) instanceof Entity entity
        && bench.isNew(entity)
        && entity.get(property.key()) == null) {
      bench.store.set(entity, property.key(), entity.index() + 1L);
    }
  }

  private Optional<StoredNode> existing(Variable variable) {
    if (demands.sameAs(variable).map(other -> row[other.slot()]).orElse(null)
        instanceof StoredNode same) {
      return Optional.of(same);
    }
    List<Expr> local = demands.on(variable);
    List<Expr> pins =
        demands.conditions.stream()
            .filter(
                each ->
                    Planner.pins(
                        each,
                        variable,
                        reads ->
                            reads.stream()
                                .anyMatch(slot -> slot == variable.slot() || row[slot] == null)))
            .toList();
    List<Expr> labels = local.stream().filter(HasLabel.class::isInstance).toList();
    List<Expr> identity = new ArrayList<>(labels);
    identity.addAll(pins.stream().filter(pin -> isUnique(pin, labels)).toList());
    List<Expr> ids =
        Stream.concat(local.stream(), pins.stream()).filter(RowMaker::namesAnId).toList();
    if (!ids.isEmpty()) {
      // The database picks the id of a new node, so only one that is there will do.
      return Optional.of(
          fitting(variable, ids)
              .filter(node -> !bench.isNew(node))
              .findFirst()
              .orElseThrow(() -> new CypherException("No node has the id")));
    }
    Optional<StoredNode> only =
        identity.size() > labels.size()
            ? fitting(variable, identity).findFirst()
            : Optional.empty();
    boolean reuse =
        switch (tactic.reuse()) {
          case NEAREST -> true;
          case GROUP -> !pins.isEmpty() || demands.groupedBy.get(variable.slot());
          case NONE -> false;
          case RANDOM -> tactic.random().nextBoolean();
        };
    if (only.isPresent() || !reuse) {
      return only;
    }
    List<Expr> wanted = Stream.concat(local.stream(), pins.stream()).toList();
    if (nearest[variable.slot()] instanceof StoredNode near
        && tactic.choose(2) == 0
        && fits(variable, near, labels)
        && wanted.stream()
            .allMatch(
                each ->
                    bench.holds(each, row)
                        || tactic.overwrite()
                        || (pins.stream().allMatch(pin -> bench.holds(pin, row))
                            && onlyAdds(each, near)))) {
      return Optional.of(near);
    }
    List<StoredNode> fitting =
        fitting(variable, wanted).filter(node -> !taken.contains(node)).limit(20).toList();
    return fitting.isEmpty()
        ? Optional.empty()
        : Optional.of(fitting.get(tactic.choose(fitting.size())));
  }

  private static boolean namesAnId(Expr condition) {
    return condition instanceof Compare compare
        && (compare.operator() == Comparison.EQ || compare.operator() == Comparison.IN)
        && compare.children().stream()
                .filter(
                    side ->
                        side instanceof Call call
                            && (call.name().equals("id") || call.name().equals("elementid")))
                .count()
            == 1;
  }

  /** Whether no second node can satisfy the equality. */
  private boolean isUnique(Expr pin, List<Expr> labels) {
    return pin.children().stream()
        .anyMatch(
            side ->
                (side instanceof Property property
                    && bench.store.constraints().stream()
                        .anyMatch(
                            constraint ->
                                constraint.keys().equals(List.of(property.key()))
                                    && labels.stream()
                                        .anyMatch(
                                            label ->
                                                constraint
                                                    .label()
                                                    .equals(((HasLabel) label).label())))));
  }

  private boolean onlyAdds(Expr condition, StoredNode node) {
    List<Expr> parts = new ArrayList<>();
    Slots.walk(condition, parts::add);
    return parts.stream()
        .noneMatch(
            part ->
                part instanceof HasLabel
                    || (part instanceof Property property && !bench.isFree(node, property.key())));
  }

  private Stream<StoredNode> fitting(Variable variable, List<Expr> conditions) {
    return bench.store.nodes().stream().filter(node -> fits(variable, node, conditions));
  }

  private boolean fits(Variable variable, Entity entity, List<Expr> conditions) {
    bench.evaluation.spend(1);
    row[variable.slot()] = entity;
    return conditions.stream().allMatch(each -> bench.holds(each, row));
  }

  private void hop(Hop hop, StoredNode from, StoredNode to) {
    if (demands.sameAs(hop.via()).map(other -> row[other.slot()]).orElse(null)
        instanceof StoredRelationship same) {
      row[hop.via().slot()] = same;
      row[hop.from().slot()] = hop.direction() == Direction.LEFT ? same.to() : same.from();
      row[hop.to().slot()] = hop.direction() == Direction.LEFT ? same.from() : same.to();
      return;
    }
    List<Expr> local = demands.on(hop.via());
    Optional<StoredRelationship> existing =
        from.relationships(hop.direction()).stream()
            .filter(each -> tactic.reuse() != Tactic.Reuse.GROUP || demands.links.size() > 1)
            .filter(
                each ->
                    each.other(from) == to
                        && hop.allows(each.type())
                        && !taken.contains(each)
                        && (tactic.overwrite() || fits(hop.via(), each, local)))
            .findFirst();
    StoredRelationship relationship = existing.orElseGet(() -> create(hop, from, to));
    taken.add(relationship);
    row[hop.via().slot()] = relationship;
  }

  private StoredRelationship create(Hop hop, StoredNode from, StoredNode to) {
    String type =
        hop.types().isEmpty() ? ANY_TYPE : hop.types().get(tactic.choose(hop.types().size()));
    return hop.direction() == Direction.LEFT
        ? bench.store.addRelationship(to, type, from)
        : bench.store.addRelationship(from, type, to);
  }

  private void path(Repeat repeat, StoredNode from, StoredNode to) {
    if (tactic.reuse() == Tactic.Reuse.NEAREST
        && nearest[repeat.via().slot()] != null
        && from.equals(nearest[repeat.from().slot()])
        && to.equals(nearest[repeat.to().slot()])) {
      Slots.writtenBy(repeat).stream().forEach(slot -> row[slot] = nearest[slot]);
      return;
    }
    int rounds =
        Math.min(
            Math.min(repeat.max(), LONGEST_PATH),
            Math.max(repeat.min(), 1) + tactic.choose(2) * tactic.choose(6));
    List<Object> relationships = new ArrayList<>();
    List<List<Object>> groups =
        repeat.groups().stream().<List<Object>>map(group -> new ArrayList<>()).toList();
    StoredNode at = from;
    for (int round = 1; round <= rounds; round++) {
      for (Hop hop : repeat.body()) {
        boolean last = relationships.size() + 1 == rounds * repeat.body().size();
        StoredNode next = last ? to : bench.store.addNode();
        row[hop.from().slot()] = at;
        row[hop.to().slot()] = next;
        row[hop.via().slot()] = create(hop, at, next);
        relationships.add(row[hop.via().slot()]);
        at = next;
      }
      new Mender(bench, tactic, demands, row)
          .mendAll(repeat.conditions().stream().map(Condition::expr).toList());
      for (int i = 0; i < groups.size(); i++) {
        groups.get(i).add(bench.value(repeat.groups().get(i).expr(), row));
      }
    }
    row[repeat.to().slot()] = at;
    row[repeat.via().slot()] = relationships;
    for (int i = 0; i < groups.size(); i++) {
      row[repeat.groups().get(i).variable().slot()] = groups.get(i);
    }
  }
}
