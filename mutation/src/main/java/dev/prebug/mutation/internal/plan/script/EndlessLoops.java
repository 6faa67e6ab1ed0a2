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
    // A bound that is multiplied instead of divided is far off, but the loop gets there.
    if (!steers(node, operator, part, loop.children) || node.is(Kind.BINARY, "/", "%")) {
      return 0;
    }
    return OTHER_EXIT.matcher(loop.text()).find() || node.is(Kind.BINARY, "-")
        ? PlannedMutant.MANY_TURNS
        : FEW_TURNS;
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
            && List.of("arithmetic", "boundary", "equality", "literal").contains(operator);
  }
}
