package dev.prebug.graph.internal.store;

import dev.prebug.graph.CypherException;
import dev.prebug.graph.internal.ast.Statement;
import dev.prebug.graph.internal.eval.Evaluation;
import dev.prebug.graph.internal.eval.OutOfBudget;
import dev.prebug.graph.internal.parse.CypherParser;
import dev.prebug.graph.internal.value.CypherText;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Builds a store from a Cypher script, and writes one as such a script. */
public final class Fixtures {
  /** The first line of a saved fixture, with the version of the format. */
  public static final String HEADER = "// Prebug fixture, format 1";

  private static final Pattern VERSION = Pattern.compile("\uFEFF?// Prebug fixture, format (\\d+)");
  private static final long BUDGET = 500_000_000;

  private Fixtures() {}

  public static Store run(String text) {
    Matcher version = VERSION.matcher(text);
    if (version.lookingAt() && !version.group(1).equals("1")) {
      throw new CypherException(
          "The fixture has format "
              + version.group(1)
              + ", but this version of Prebug reads only format 1");
    }
    CypherParser.Script script = CypherParser.script(text);
    Store store = new Store();
    store.constraints().addAll(script.constraints());
    ZonedDateTime now = ZonedDateTime.now(ZoneOffset.UTC);
    for (Statement statement : script.statements()) {
      if (!statement.parameters().isEmpty()) {
        throw new CypherException(
            "A script cannot have parameters, but this one reads " + statement.parameters());
      }
      try {
        new Evaluation(store, Map.of(), now, BUDGET, Set.of())
            .executor()
            .run(statement.query(), new Object[statement.slots()], row -> true);
      } catch (OutOfBudget e) {
        throw new CypherException(
            "A statement of the script needs more than "
                + BUDGET
                + " steps; use the builder for a graph of this size");
      }
    }
    store
        .violation()
        .ifPresent(
            problem -> {
              throw new CypherException(problem);
            });
    return store;
  }

  public static String write(Store store) {
    if (store.nodes().isEmpty()) {
      return "RETURN 'an empty graph' AS fixture";
    }
    StringJoiner patterns = new StringJoiner(",\n       ", "CREATE ", "");
    for (StoredNode node : store.nodes()) {
      patterns.add("(" + CypherText.filler(variable(node), node.labels(), node.properties()) + ")");
    }
    for (StoredRelationship each : store.relationships()) {
      patterns.add(
          "("
              + variable(each.from())
              + ")-"
              + CypherText.describe(each)
              + "->("
              + variable(each.to())
              + ")");
    }
    return patterns.toString();
  }

  private static String variable(StoredNode node) {
    return "n" + (node.index() + 1);
  }
}
