package dev.prebug.graph.internal.generate;

import dev.prebug.graph.internal.ast.Clause;
import dev.prebug.graph.internal.ast.Clause.Filter;
import dev.prebug.graph.internal.ast.Condition;
import dev.prebug.graph.internal.ast.Expr;
import dev.prebug.graph.internal.ast.Expr.Call;
import dev.prebug.graph.internal.ast.Expr.Compare;
import dev.prebug.graph.internal.ast.Expr.Comparison;
import dev.prebug.graph.internal.ast.Expr.Comprehension;
import dev.prebug.graph.internal.ast.Expr.Connective;
import dev.prebug.graph.internal.ast.Expr.HasLabel;
import dev.prebug.graph.internal.ast.Expr.Logic;
import dev.prebug.graph.internal.ast.Expr.Not;
import dev.prebug.graph.internal.ast.Expr.Property;
import dev.prebug.graph.internal.ast.Expr.Quantified;
import dev.prebug.graph.internal.ast.Expr.Quantity;
import dev.prebug.graph.internal.ast.Expr.Subquery;
import dev.prebug.graph.internal.ast.Expr.Variable;
import dev.prebug.graph.internal.ast.Expr.Yield;
import dev.prebug.graph.internal.ast.Slots;
import dev.prebug.graph.internal.ast.Union;
import dev.prebug.graph.internal.eval.Executor;
import dev.prebug.graph.internal.store.Entity;
import dev.prebug.graph.internal.store.StoredNode;
import dev.prebug.graph.internal.store.StoredRelationship;
import dev.prebug.graph.internal.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Edits the nodes and relationships of a row until predicates have the wanted truth. */
final class Mender {
  private static final int PASSES = 3;
  private static final int MOST_ROWS_CHANGED = 200;

  private final Workbench bench;
  private final Tactic tactic;
  private final Demands demands;
  private final Object[] row;
  private List<Expr> others = List.of();

  /** A property that an edit could set. */
  private record Place(Entity entity, String key) {}

  Mender(Workbench bench, Tactic tactic, Demands demands, Object[] row) {
    this.bench = bench;
    this.tactic = tactic;
    this.demands = demands;
    this.row = row;
  }

  /** Mending one condition can undo another, so values are judged by all, in several passes. */
  void mendAll(List<Expr> conditions) {
    others = conditions;
    for (int pass = 0; pass < PASSES; pass++) {
      conditions.forEach(condition -> mend(condition, true));
    }
  }

  /** Takes the row away from the query, by the {@code choice}th of the ways there are. */
  void spoil(int choice) {
    List<Runnable> ways = new ArrayList<>();
    demands.links.forEach(
        link ->
            ways.add(
                () ->
                    remove(
                        Values.elements(row[link.via().slot()]).stream()
                            .findFirst()
                            .orElse(null))));
    demands.conditions.stream()
        .sorted(Comparator.comparing(HasLabel.class::isInstance))
        .forEach(condition -> ways.add(() -> mend(condition, false)));
    demands.nodes.forEach(node -> ways.add(() -> remove(row[node.slot()])));
    if (!ways.isEmpty()) {
      ways.get(choice % ways.size()).run();
    }
  }

  private void remove(@Nullable Object value) {
    if (value instanceof Entity entity && (tactic.overwrite() || bench.isNew(entity))) {
      bench.store.remove(entity);
    }
  }

  private double cost(Expr predicate, boolean wanted) {
    bench.refresh(demands, row);
    return bench.costs.of(predicate, wanted, row);
  }

  private void mend(Expr predicate, boolean wanted) {
    if (cost(predicate, wanted) == 0) {
      return;
    }
    if (predicate instanceof Not not) {
      mend(not.operand(), !wanted);
    } else if (predicate instanceof Logic logic) {
      logic(logic, wanted);
    } else if (predicate instanceof HasLabel has) {
      label(bench.value(has.subject(), row), has.label(), wanted);
    } else if (predicate instanceof Subquery exists) {
      changeRows(exists.query(), wanted, tactic, () -> cost(exists, wanted));
    } else if (predicate instanceof Quantified test
        && !Values.elements(bench.value(test.list(), row)).isEmpty()
        && Values.elements(bench.value(test.list(), row)).get(0) instanceof Entity) {
      elements(test, wanted);
    } else if (predicate instanceof Compare in
        && in.operator() == Comparison.IN
        && in.right() instanceof Subquery list
        && list.yields() == Yield.COLLECT) {
      changeRows(holding(list.query(), in), wanted, tactic, () -> cost(in, wanted));
    } else {
      atom(predicate, wanted);
    }
  }

  /** The rows of a COLLECT that give the value which is looked for in it. */
  private static Union holding(Union query, Compare in) {
    return query.cut(
        branch -> {
          Expr equal =
              new Compare(
                  Comparison.EQ, Executor.columns(query, branch).get(0).expr(), in.left(), in.at());
          return Stream.concat(
                  branch.stream(), Stream.of(new Filter(List.of(new Condition(equal, "")))))
              .toList();
        });
  }

  private void logic(Logic logic, boolean wanted) {
    List<Expr> operands = new ArrayList<>(logic.operands());
    Collections.rotate(operands, tactic.choose(operands.size()));
    for (int i = 0; i < operands.size() && cost(logic, wanted) > 0; i++) {
      mend(operands.get(i), logic.connective() == Connective.XOR ? wanted && i == 0 : wanted);
    }
  }

  private void elements(Quantified test, boolean wanted) {
    List<?> elements = Values.elements(bench.value(test.list(), row));
    for (int i = 0; i < elements.size() && cost(test, wanted) > 0; i++) {
      mendFor(
          test.variable(),
          elements.get(i),
          test.where(),
          test.quantity() == Quantity.SINGLE
              ? wanted == (i == 0)
              : wanted != (test.quantity() == Quantity.NONE));
    }
  }

  private void label(@Nullable Object subject, @Nullable String label, boolean wanted) {
    if (subject instanceof StoredNode node && (tactic.overwrite() || bench.isNew(node))) {
      (label != null ? Set.of(label) : wanted ? Set.of("Node") : node.labels())
          .forEach(each -> bench.store.setLabel(node, each, wanted));
    } else if (subject instanceof StoredRelationship relationship
        && label != null
        && bench.isNew(relationship)) {
      bench.store.setType(relationship, wanted ? label : "NOT_" + label);
    }
  }

  /** Adds rows to a subquery, or takes them away, for as long as that helps. */
  private void changeRows(Union query, boolean more, Tactic how, DoubleSupplier cost) {
    double before = cost.getAsDouble();
    for (int i = 0; i < MOST_ROWS_CHANGED && before > 0; i++) {
      List<Clause> branch = query.branches().get(tactic.choose(query.branches().size()));
      Object[] inner = row.clone();
      branch.forEach(
          clause -> Slots.writtenBy(clause).stream().forEach(slot -> inner[slot] = null));
      if (more) {
        new RowMaker(bench, how, branch, inner, new Object[row.length]).make();
      } else {
        List<Object[]> found = new ArrayList<>();
        bench.evaluation.executor().run(branch, inner, each -> !found.add(each.clone()));
        found.forEach(
            each ->
                new Mender(bench, tactic, new Demands(branch, tactic), each)
                    .spoil(tactic.choose(12)));
      }
      double after = cost.getAsDouble();
      if (after >= before) {
        return;
      }
      before = after;
    }
  }

  private void atom(Expr predicate, boolean wanted) {
    Set<Place> places = new LinkedHashSet<>();
    List<Subquery> subqueries = new ArrayList<>();
    List<Comprehension> filters = new ArrayList<>();
    demands.walk(
        predicate,
        part -> {
          placeOf(part)
              .filter(place -> tactic.overwrite() || bench.isFree(place.entity, place.key))
              .ifPresent(places::add);
          if (part instanceof Comprehension filter) {
            filters.add(filter);
          }
          if (part instanceof Subquery subquery) {
            subqueries.add(subquery);
          }
          if (part instanceof Call call
              && predicate instanceof Compare compare
              && (call.name().equals("type") || call.name().equals("labels"))) {
            compare.children().stream()
                .flatMap(
                    side ->
                        side.equals(call)
                            ? Stream.empty()
                            : Values.elements(bench.value(side, row)).stream())
                .filter(String.class::isInstance)
                .filter(name -> !name.equals(""))
                .findFirst()
                .ifPresent(
                    name ->
                        label(
                            bench.value(call.arguments().get(0), row),
                            (String) name,
                            wanted != (compare.operator() == Comparison.NE)));
          }
        });
    filters.forEach(filter -> letThrough(filter, () -> cost(predicate, wanted)));
    for (Subquery subquery : subqueries) {
      changeRows(
          subquery.query(), true, tactic.with(Tactic.Reuse.NONE), () -> cost(predicate, wanted));
      changeRows(subquery.query(), false, tactic, () -> cost(predicate, wanted));
    }
    List<Place> shuffled = new ArrayList<>(places);
    Collections.rotate(shuffled, shuffled.isEmpty() ? 0 : tactic.choose(shuffled.size()));
    for (Place place : shuffled) {
      if (cost(predicate, wanted) > 0) {
        improve(place, predicate, wanted, places.size() > 1);
      }
    }
  }

  /** Makes more nodes or relationships pass a list's WHERE, for as long as that does no harm. */
  private void letThrough(Comprehension filter, DoubleSupplier cost) {
    double start = cost.getAsDouble();
    for (Object element : Values.elements(bench.value(filter.list(), row))) {
      double now = cost.getAsDouble();
      if (element instanceof Entity && now > 0 && now <= start) {
        mendFor(filter.variable(), element, filter.where(), true);
      }
    }
  }

  /**
   * Mends a predicate for one element of a list, on a row where nothing else rebinds its variable.
   */
  private void mendFor(Variable variable, Object element, Expr predicate, boolean wanted) {
    Object[] inner = row.clone();
    inner[variable.slot()] = element;
    new Mender(bench, tactic, new Demands(List.of(), tactic), inner).mend(predicate, wanted);
  }

  private Optional<Place> placeOf(Expr part) {
    Object key =
        part instanceof Property property
            ? property.key()
            : part instanceof Call call && call.name().equals("[]")
                ? bench.value(call.arguments().get(1), row)
                : part instanceof Call call && call.name().equals("keys") ? "name" : null;
    return key instanceof String name
            && !name.isEmpty()
            && bench.value(part.children().get(0), row) instanceof Entity entity
        ? Optional.of(new Place(entity, name))
        : Optional.empty();
  }

  /** Tries values that the query suggests for one property, and keeps the best. */
  private void improve(Place place, Expr predicate, boolean wanted, boolean mustHaveValue) {
    Object current = place.entity.get(place.key);
    Suggestions suggestions = new Suggestions(current, tactic.random());
    Stream.concat(Stream.of(predicate), others.stream().filter(other -> mentions(other, place)))
        .forEach(
            each ->
                demands.walk(
                    each,
                    part -> {
                      if (part instanceof Compare compare
                          && compare.operator() == Comparison.MATCHES) {
                        suggestions.matching(bench.value(compare.right(), row));
                      }
                      suggestions.near(bench.value(part, row));
                    }));
    if (predicate instanceof Compare compare) {
      suggestions.solving(
          value -> {
            set(place, value);
            return bench.value(compare.left(), row) instanceof Number left
                    && bench.value(compare.right(), row) instanceof Number right
                ? left.doubleValue() - right.doubleValue()
                : Double.NaN;
          });
    }
    Object best = current;
    // Of two missing properties, neither can help alone, so the first takes a value on trust.
    double least =
        current == null && mustHaveValue
            ? Double.POSITIVE_INFINITY
            : total(place, current, predicate, wanted);
    List<Object> values = suggestions.all(predicate);
    if (tactic.reuse() == Tactic.Reuse.RANDOM) {
      // The most natural value may be the very one that another query must not match.
      Collections.shuffle(values.subList(0, Math.min(values.size(), 12)), tactic.random());
    }
    for (Object value : values) {
      double total = total(place, value, predicate, wanted);
      if (total < least && !(place.entity instanceof StoredNode node && bench.hasTwin(node))) {
        best = value;
        least = total;
      }
    }
    set(place, best);
  }

  private boolean mentions(Expr condition, Place place) {
    List<Place> places = new ArrayList<>();
    demands.walk(condition, part -> placeOf(part).ifPresent(places::add));
    return places.contains(place);
  }

  private void set(Place place, @Nullable Object value) {
    bench.store.set(place.entity, place.key, value);
    bench.refresh(demands, row);
  }

  /** Holding counts for more than coming near. */
  private double total(Place place, @Nullable Object value, Expr predicate, boolean wanted) {
    set(place, value);
    double own = bench.costs.of(predicate, wanted, row);
    return own
        + Math.signum(own)
        + others.stream()
            .mapToDouble(other -> bench.costs.of(other, true, row))
            .map(cost -> cost + Math.signum(cost))
            .sum();
  }
}
