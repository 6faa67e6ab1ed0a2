package dev.prebug.graph.internal.value;

import dev.prebug.graph.CypherException;
import dev.prebug.graph.Node;
import dev.prebug.graph.Relationship;
import dev.prebug.graph.UnsupportedCypherException;
import dev.prebug.support.secrets.SecretNames;
import dev.prebug.support.secrets.Secrets;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The secrets among Cypher values, which the names of their properties give away. */
public final class ValueSecrets {
  private static final Pattern PARAMETER = Pattern.compile("\\$(\\w+)");

  private final Secrets secrets = new Secrets();

  /** Masks a text that shows a value. The name is that of its property, or empty. */
  public static String mask(String text, String name, @Nullable Object value) {
    return new ValueSecrets().learn(name, value).mask(text);
  }

  public static boolean isSecret(String name, Object value) {
    return (value instanceof String || value instanceof Number)
        && SecretNames.isSecret(name, value.toString());
  }

  public ValueSecrets learn(String name, @Nullable Object value) {
    if (value instanceof Node node) {
      learn("", node.properties());
    } else if (value instanceof Relationship relationship) {
      learn("", relationship.properties());
    } else if (value instanceof Map<?, ?> map) {
      map.forEach((key, each) -> learn(String.valueOf(key), each));
    } else if (value instanceof List<?> list) {
      list.forEach(each -> learn(name, each));
    } else if (value != null && isSecret(name, value)) {
      secrets.add(value.toString());
      // Cypher's escapes are not JSON's.
      secrets.add(CypherText.literal(value).replaceAll("^'|'$", ""));
    }
    return this;
  }

  public String mask(String text) {
    return secrets.mask(text);
  }

  /** Masks text that may hold Cypher, in which {@code password: $given} gives nothing away. */
  public String maskCypher(String text, Set<String> parameters) {
    BitSet marks = secrets.find(text);
    PARAMETER
        .matcher(text)
        .results()
        .filter(found -> parameters.contains(found.group(1)))
        .forEach(found -> marks.clear(found.start(), found.end()));
    return Secrets.replace(text, marks, Secrets.MASK);
  }

  /** Returns the failure or, if it shows a secret, a masked copy. */
  public CypherException masked(CypherException failure) {
    String message = String.valueOf(failure.getMessage());
    if (mask(message).equals(message)) {
      return failure;
    }
    CypherException copy =
        failure instanceof UnsupportedCypherException unsupported
            ? new UnsupportedCypherException(
                mask(unsupported.construct()), unsupported.line(), unsupported.column())
            : new CypherException(mask(message));
    copy.setStackTrace(failure.getStackTrace());
    return copy;
  }
}
