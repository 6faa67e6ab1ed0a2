package dev.prebug.graph.internal.eval;

/** Ends an evaluation that has used up its steps. */
public final class OutOfBudget extends RuntimeException {
  private static final long serialVersionUID = 1L;

  OutOfBudget() {
    super("The budget of steps is used up", null, false, false);
  }
}
