package dev.prebug.graph.internal.ast;

import dev.prebug.graph.internal.ast.Expr.Variable;

/** Gives a variable the value of an expression. */
public record Binding(Variable variable, Expr expr) {
  /** Whether this only hands a variable on, which keeps its slot. */
  public boolean passesThrough() {
    return expr instanceof Variable source && source.slot() == variable.slot();
  }
}
