package dev.prebug.graph.internal.value;

import dev.prebug.graph.CypherDuration;
import dev.prebug.graph.CypherPoint;
import dev.prebug.graph.GraphPath;
import dev.prebug.graph.Node;
import dev.prebug.graph.Relationship;
import dev.prebug.support.Wording;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes names and values as Cypher, so that whatever they hold stays text. */
public final class CypherText {
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
  private static final int BRIEF_LENGTH = 120;

  private CypherText() {}

  /** A label, type or key. Keywords need no quotes in those places. */
  public static String name(String name) {
    // Neo4j replaces Unicode escapes before it reads quotes, so a backslash could smuggle in a
    // backtick.
    return PLAIN_NAME.matcher(name).matches()
        ? name
        : "`" + name.replace("`", "``").replace("\\", "\\u005C") + "`";
  }

  public static String labels(Collection<String> labels) {
    return labels.stream().map(label -> ":" + name(label)).collect(Collectors.joining());
  }

  /** The inside of a node or relationship pattern. */
  public static String filler(
      String variable, Collection<String> labels, Map<String, ?> properties) {
    String head = variable + labels(labels);
    return properties.isEmpty() ? head : (head + " " + literal(properties)).stripLeading();
  }

  public static String describe(Node node) {
    return "(" + filler("", node.labels(), node.properties()) + ")";
  }

  /** A relationship between the variables or ids of its ends. */
  public static String link(String from, String type, Map<String, ?> properties, String to) {
    return "(" + from + ")-[" + filler("", List.of(type), properties) + "]->(" + to + ")";
  }

  /** A property's new value, as in {@code set n1.age = 3}. */
  public static String assignment(String id, String key, @Nullable Object value) {
    return "set " + id + "." + name(key) + " = " + literal(value);
  }

  public static String describe(Relationship relationship) {
    return "[" + filler("", List.of(relationship.type()), relationship.properties()) + "]";
  }

  /** The literal, masked and then cut to a length that suits a message. */
  public static String brief(@Nullable Object value) {
    return cut(ValueSecrets.mask(literal(value), "", value));
  }

  public static String cut(String literal) {
    return Wording.cut(literal, BRIEF_LENGTH);
  }

  public static String literal(@Nullable Object value) {
    if (value == null) {
      return "null";
    }
    if (value instanceof String text) {
      return quote(text);
    }
    if (value instanceof List<?> list) {
      return list.stream().map(CypherText::literal).collect(Collectors.joining(", ", "[", "]"));
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> name((String) entry.getKey()) + ": " + literal(entry.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value instanceof CypherPoint point) {
      List<Double> at = point.coordinates();
      return "point({x: "
          + at.get(0)
          + ", y: "
          + at.get(1)
          + (at.size() > 2 ? ", z: " + at.get(2) : "")
          + ", srid: "
          + point.srid()
          + "})";
    }
    if (value instanceof Temporal || value instanceof CypherDuration) {
      return CypherValues.typeOf(value)
              .replace("ZONED", "")
              .replace(" ", "")
              .toLowerCase(Locale.ROOT)
          + "("
          + quote(asString(value))
          + ")";
    }
    if (value instanceof GraphPath path) {
      return "a path through " + literal(path.nodes());
    }
    if (value instanceof Node node) {
      return describe(node);
    }
    return value instanceof Relationship relationship ? describe(relationship) : value.toString();
  }

  /** What Cypher's toString() gives. */
  public static String asString(Object value) {
    if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }
    if (value instanceof OffsetTime time) {
      return DateTimeFormatter.ISO_OFFSET_TIME.format(time);
    }
    if (value instanceof LocalDateTime time) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
    }
    if (value instanceof ZonedDateTime time) {
      return DateTimeFormatter.ISO_ZONED_DATE_TIME.format(time);
    }
    if (value instanceof CypherPoint) {
      throw new NotModelled("a point as a string");
    }
    if (value instanceof List || !CypherValues.isStorable(value)) {
      throw new IllegalArgumentException("Type mismatch: " + brief(value) + " has no string form");
    }
    return value.toString();
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\\', '\'' -> quoted.append('\\').append(c);
        case '\n' -> quoted.append("\\n");
        case '\r' -> quoted.append("\\r");
        case '\t' -> quoted.append("\\t");
        default ->
            quoted.append(
                Character.isISOControl(c)
                    ? String.format(Locale.ROOT, "\\u%04X", (int) c)
                    : String.valueOf(c));
      }
    }
    return quoted.append('\'').toString();
  }
}
