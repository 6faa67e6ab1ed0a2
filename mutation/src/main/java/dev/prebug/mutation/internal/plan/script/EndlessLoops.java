package dev.prebug.mutation.internal.plan.script;

import dev.prebug.mutation.ScriptNode.Kind;
import dev.prebug.mutation.internal.model.MutationPlan.PlannedMutant;
import dev.prebug.stubs.internal.js.syntax.SourceNode.Role;
import java.util.List;
import java.util.regex.Pattern;

/** Recognises the changes after which a script's loop ends soon or never. */
final class EndlessLoops {
  private static final long FEW_TURNS = 10_000;
  private static final Pattern OTHER_EXIT = Pattern.compile("\\b(break|return|throw)\\b");

  private EndlessLoops() {}

  /** Returns the extra turns after which the changed loop is endless, or 0 if no count shows it. */
  static long turnsThatShow(SyntaxNode node, String operator) {
    SyntaxNode part = node.upwards().filter(each -> each.isIn(Kind.LOOP)).findFirst().orElse(node);
    SyntaxNode loop = part.parent().orElse(part);
    if (!steers(node, operator, part, loop.children)) {
      return 0;
    }
    // What a called function throws leaves the loop too, and the script may go on after it.
    boolean hasOtherExit =
        OTHER_EXIT.matcher(loop.text()).find()
            || (node.source.contains("throw")
                && node.source.contains("catch")
                && loop.downwards().stream().anyMatch(each -> each.is(Kind.CALL)));
    return hasOtherExit ? PlannedMutant.MANY_TURNS : FEW_TURNS;
  }

  /** Other arithmetic changes a start, a bound or a step: the end is far off, but it comes. */
  private static boolean turnsTheCounter(SyntaxNode node) {
    return node.is(Kind.UNARY, "++", "--")
        || node.is(Kind.BINARY, "+=", "-=", "*=", "/=")
        || (node.is(Kind.BINARY, "+", "-")
            && node.isIn(Kind.BINARY, "=")
            && node.parent().orElseThrow().child(0).text().equals(node.child(0).text()));
  }

  /** A condition of several parts is left out: without one of them, another may end the loop. */
  private static boolean steers(
      SyntaxNode node, String operator, SyntaxNode part, List<SyntaxNode> parts) {
    SyntaxNode test =
        parts.stream().filter(each -> each.role == Role.LOOP_CONDITION).findFirst().orElse(null);
    if (test == null || !test.hasNoEffects()) {
      return false;
    }
    return part.role == Role.BODY
        ? part.equals(node) && parts.size() == 2
        : !test.is(Kind.BINARY, "&&", "||")
            && (operator.equals("arithmetic")
                ? turnsTheCounter(node) || node.text().equals("-1")
                : List.of("boundary", "equality", "literal").contains(operator));
  }
}
