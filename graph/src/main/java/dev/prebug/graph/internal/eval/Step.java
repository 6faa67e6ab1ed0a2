package dev.prebug.graph.internal.eval;

import dev.prebug.graph.internal.ast.Binding;
import dev.prebug.graph.internal.ast.Clause;
import dev.prebug.graph.internal.ast.Expr.Variable;
import dev.prebug.graph.internal.ast.Link;
import dev.prebug.graph.internal.ast.Link.Direction;
import dev.prebug.graph.internal.ast.Link.Hop;
import dev.prebug.graph.internal.ast.MatchPattern;
import dev.prebug.graph.internal.ast.Slots;
import java.util.BitSet;

/** One step in binding the variables of patterns. */
public sealed interface Step {
  /** Tries every node. */
  record Scan(Variable node) implements Step {}

  /**
   * Follows a link from an end that is bound.
   *
   * @param closing whether the far end is bound too
   * @param pattern the clause within which no relationship may be used twice
   */
  record Expand(Link link, boolean forward, boolean closing, MatchPattern pattern) implements Step {
    public Variable near() {
      return forward ? link.from() : link.to();
    }

    public Variable far() {
      return forward ? link.to() : link.from();
    }

    public Direction direction(Hop hop) {
      return forward ? hop.direction() : hop.direction().reversed();
    }
  }

  record Bind(Binding binding) implements Step {}

  /** Runs a clause as it is. */
  record Run(Clause clause) implements Step {}

  default BitSet writes() {
    if (this instanceof Scan scan) {
      return Slots.of(scan.node());
    }
    if (this instanceof Bind bind) {
      return Slots.of(bind.binding().variable());
    }
    if (this instanceof Run run) {
      return Slots.writtenBy(run.clause());
    }
    Expand expand = (Expand) this;
    BitSet slots = Slots.writtenBy(expand.link());
    if (!expand.closing()) {
      slots.set(expand.far().slot());
    }
    return slots;
  }
}
