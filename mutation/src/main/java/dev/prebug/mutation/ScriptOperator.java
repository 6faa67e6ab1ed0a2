package dev.prebug.mutation;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * A kind of fault to plant in scripts. The built-in operators are of this type too.
 *
 * @param name what reports call the operator
 * @param replacements given each node of each script, returns the texts to put in its place, one
 *     mutant for each. A text whose operator binds less tightly than the node's needs parentheses.
 */
public record ScriptOperator(String name, Function<ScriptNode, List<String>> replacements) {
  /** Checks the arguments. */
  public ScriptOperator {
    Objects.requireNonNull(replacements, "replacements");
    if (name.isBlank()) {
      throw new IllegalArgumentException("An operator needs a name.");
    }
  }
}
