package dev.prebug.graph.internal.relax;

import dev.prebug.graph.Piece;
import dev.prebug.graph.internal.ast.Clause;
import dev.prebug.graph.internal.ast.Clause.CallSubquery;
import dev.prebug.graph.internal.ast.Clause.Filter;
import dev.prebug.graph.internal.ast.Clause.Match;
import dev.prebug.graph.internal.ast.Clause.Projection;
import dev.prebug.graph.internal.ast.Clause.Unwind;
import dev.prebug.graph.internal.ast.Condition;
import dev.prebug.graph.internal.ast.Expr;
import dev.prebug.graph.internal.ast.Expr.HasLabel;
import dev.prebug.graph.internal.ast.Expr.Logic;
import dev.prebug.graph.internal.ast.Expr.Not;
import dev.prebug.graph.internal.ast.Expr.Variable;
import dev.prebug.graph.internal.ast.Link;
import dev.prebug.graph.internal.ast.MatchPattern;
import dev.prebug.graph.internal.ast.Slots;
import dev.prebug.graph.internal.ast.Union;
import dev.prebug.graph.internal.eval.Planner;
import dev.prebug.graph.internal.eval.Step;
import dev.prebug.graph.internal.eval.Step.Bind;
import dev.prebug.graph.internal.eval.Step.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The clauses between two barriers (aggregations, SKIP or LIMIT). Within a stage one row does not
 * depend on another, so all its patterns can be searched as one.
 */
final class Stage {
  final List<Part> parts = new ArrayList<>();
  final List<Variable> nodes = new ArrayList<>();
  final List<Link> links = new ArrayList<>();

  /** How many clauses of the branch come before this stage. */
  final int start;

  /** The place in the branch of the barrier that ends this stage, if one does. */
  int barrier = -1;

  /** The part for a SKIP or LIMIT that can leave nothing. */
  @Nullable Part paging;

  private final Planner planner = new Planner();
  private @Nullable List<Step> steps;

  Stage(int start) {
    this.start = start;
  }

  void add(Clause clause) {
    if (clause instanceof Match match && !match.optional()) {
      add(match.pattern());
    } else if (clause instanceof Filter filter) {
      filter.conditions().forEach(this::add);
    } else if (clause instanceof Projection projection) {
      projection.items().stream()
          .filter(item -> !item.passesThrough())
          .forEach(item -> planner.add(new Bind(item)));
    } else if (clause instanceof CallSubquery call && isInlined(call)) {
      call.query().branches().get(0).forEach(this::add);
    } else {
      planner.add(new Run(clause));
      if (clause instanceof Unwind unwind) {
        parts.add(new Part(Piece.Kind.ROWS, unwind.text(), clause, Slots.readBy(clause)));
      } else if (clause instanceof CallSubquery call
          && !call.optional()
          && !call.query().columns().isEmpty()) {
        parts.add(
            new Part(
                Piece.Kind.ROWS, "the subquery at " + call.at(), clause, Slots.readBy(clause)));
      }
    }
  }

  private static boolean isInlined(CallSubquery call) {
    Union query = call.query();
    return !call.optional()
        && !query.columns().isEmpty()
        && query.branches().size() == 1
        && query.branches().get(0).stream()
            .noneMatch(each -> each instanceof Projection projection && projection.isBarrier());
  }

  private void add(MatchPattern pattern) {
    planner.add(pattern);
    nodes.addAll(pattern.fresh());
    links.addAll(pattern.links());
    pattern
        .links()
        .forEach(
            link ->
                parts.add(
                    new Part(
                        Piece.Kind.RELATIONSHIP,
                        link.text(),
                        link,
                        Slots.of(link.from(), link.to()))));
    pattern.conditions().forEach(this::add);
  }

  private void add(Condition condition) {
    parts.add(
        new Part(
            isLabelTest(condition.expr()) ? Piece.Kind.LABEL : Piece.Kind.CONDITION,
            condition.text(),
            condition.expr(),
            Slots.readBy(condition.expr())));
  }

  private static boolean isLabelTest(Expr expr) {
    return expr instanceof HasLabel
        || ((expr instanceof Not || expr instanceof Logic)
            && expr.children().stream().allMatch(Stage::isLabelTest));
  }

  /** Gives a part to each node of which nothing else is asked than to be there. */
  void complete() {
    for (Variable node : nodes) {
      if (parts.stream().noneMatch(part -> part.reads.get(node.slot()))) {
        parts.add(new Part(Piece.Kind.NODE, "(" + node.name() + ")", node, Slots.of(node)));
      }
    }
  }

  List<Step> plan(@Nullable Variable anchor) {
    if (steps == null) {
      steps = planner.order(Comparator.comparing(node -> !node.equals(anchor)));
    }
    return steps;
  }
}
