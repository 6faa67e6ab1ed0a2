package dev.prebug.graph.neo4j;

import dev.prebug.graph.internal.value.ValueSecrets;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A query as an application handed it to the driver.
 *
 * @param text the Cypher
 * @param parameters the parameters as plain Java values, ready for {@code distanceTo}
 */
public record RecordedQuery(String text, Map<String, Object> parameters) {
  private static final Pattern NAMED_PARAMETER =
      Pattern.compile("\\b(\\w++)`?\\s*+[:=]\\s*+\\$(\\w++)");

  @Override
  public String toString() {
    ValueSecrets secrets = new ValueSecrets().learn("", parameters);
    // In {password: $p0}, the name of the property tells what the parameter is.
    NAMED_PARAMETER
        .matcher(text)
        .results()
        .forEach(use -> secrets.learn(use.group(1), parameters.get(use.group(2))));
    return "RecordedQuery[text="
        + secrets.maskCypher(text, parameters.keySet())
        + ", parameters="
        + secrets.mask(parameters.toString())
        + "]";
  }
}
