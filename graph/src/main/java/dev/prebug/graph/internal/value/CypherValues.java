package dev.prebug.graph.internal.value;

import static java.util.Objects.requireNonNull;

import dev.prebug.graph.CypherDuration;
import dev.prebug.graph.CypherPoint;
import dev.prebug.graph.GraphPath;
import dev.prebug.support.secrets.SecretNames;
import dev.prebug.support.secrets.Secrets;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns Java values into Cypher's, and checks their types. */
public final class CypherValues {
  private static final int MAX_DEPTH = 100;

  private CypherValues() {}

  /** Converts the values of a map; {@code what} names one of them in an error. */
  public static Map<String, Object> fromJava(Map<String, ?> values, String what) {
    Map<String, Object> converted = new LinkedHashMap<>();
    values.forEach(
        (key, value) -> {
          try {
            converted.put(requireNonNull(key, "key"), convert(value, 0, false));
          } catch (IllegalArgumentException | ArithmeticException e) {
            throw new IllegalArgumentException(
                "The " + what + " " + key + " has no Cypher value: " + e.getMessage(), e);
          }
        });
    return converted;
  }

  /** Converts what a user's function gave, which may hold parts of the graph. */
  public static @Nullable Object fromResult(@Nullable Object value) {
    return convert(value, 0, true);
  }

  private static @Nullable Object convert(@Nullable Object value, int depth, boolean ofGraph) {
    if (value == null
        || (ofGraph && (value instanceof EntityValue || value instanceof GraphPath))
        || value instanceof String
        || value instanceof Boolean
        || value instanceof CypherDuration
        || value instanceof CypherPoint) {
      return value;
    }
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("it is nested more than " + MAX_DEPTH + " deep");
    }
    if (value instanceof Number number) {
      return number(number);
    }
    if (value instanceof CharSequence || value instanceof Character || value instanceof UUID) {
      return value.toString();
    }
    if (value instanceof Enum<?> constant) {
      return constant.name();
    }
    if (value instanceof char[] characters) {
      return new String(characters);
    }
    if (value instanceof Optional<?> optional) {
      return convert(optional.orElse(null), depth + 1, ofGraph);
    }
    if (value.getClass().getName().startsWith("org.neo4j.driver.")) {
      Object plain = DriverValues.unwrap(value);
      if (!value.equals(plain)) {
        return convert(plain, depth + 1, ofGraph);
      }
    }
    if (value instanceof Map<?, ?> map) {
      Map<String, Object> entries = new LinkedHashMap<>();
      map.forEach(
          (key, each) -> {
            if (!(key instanceof String name)) {
              throw new IllegalArgumentException("the map key " + key + " is not a String");
            }
            entries.put(name, convert(each, depth + 1, ofGraph));
          });
      return entries;
    }
    List<Object> elements = new ArrayList<>();
    if (value instanceof Iterable<?> collection) {
      collection.forEach(each -> elements.add(convert(each, depth + 1, ofGraph)));
    } else if (value.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(value); i++) {
        elements.add(convert(Array.get(value, i), depth + 1, ofGraph));
      }
    } else {
      return temporal(value);
    }
    return elements;
  }

  private static Object number(Number number) {
    if (number instanceof Long || number instanceof Double) {
      return number;
    }
    if (number instanceof BigInteger big) {
      return big.longValueExact();
    }
    if (number instanceof BigDecimal decimal && decimal.scale() <= 0) {
      return decimal.longValueExact();
    }
    if (number instanceof Float
        || number instanceof BigDecimal
        || number.doubleValue() != (double) number.longValue()) {
      return number.doubleValue();
    }
    return number.longValue();
  }

  private static Object temporal(Object value) {
    if (value instanceof LocalDate
        || value instanceof LocalTime
        || value instanceof OffsetTime
        || value instanceof LocalDateTime
        || value instanceof ZonedDateTime) {
      return value;
    }
    if (value instanceof OffsetDateTime time) {
      return time.toZonedDateTime();
    }
    if (value instanceof Instant instant) {
      return instant.atZone(ZoneOffset.UTC);
    }
    if (value instanceof Duration duration) {
      return new CypherDuration(0, 0, duration.toSeconds(), duration.toNanosPart());
    }
    if (value instanceof Period period) {
      return new CypherDuration(period.toTotalMonths(), period.get(ChronoUnit.DAYS), 0, 0);
    }
    throw new IllegalArgumentException(
        "a "
            + value.getClass().getName()
            + " must first become a number, string, boolean, list, map or java.time date, time or duration");
  }

  /** Whether Neo4j can store the value in a property. */
  public static boolean isStorable(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream()
          .allMatch(
              each ->
                  !(each instanceof List)
                      && isStorable(each)
                      && (each.getClass() == list.get(0).getClass()
                          || (each instanceof Number && list.get(0) instanceof Number)));
    }
    return value != null
        && !(value instanceof Map || value instanceof EntityValue || value instanceof GraphPath);
  }

  /** The value as Neo4j stores it: a list that holds a float holds only floats. */
  public static Object asProperty(String key, Object value) {
    if (!isStorable(value)) {
      throw new IllegalArgumentException(
          "The property "
              + key
              + " cannot hold "
              + (SecretNames.isSecretName(key) ? Secrets.MASK : CypherText.brief(value))
              + ": Neo4j stores only simple values, and lists of one simple type without null");
    }
    if (value instanceof List<?> list) {
      return list.stream().anyMatch(Double.class::isInstance)
          ? list.stream().map(each -> ((Number) each).doubleValue()).toList()
          : List.copyOf(list);
    }
    return value;
  }

  /** Casts, or fails as Neo4j does on a value of the wrong type. */
  public static <T> T as(Class<T> type, @Nullable Object value) {
    if (!type.isInstance(value)) {
      throw new IllegalArgumentException(
          "Type mismatch: expected " + nameOf(type) + " but was " + CypherText.brief(value));
    }
    return type.cast(value);
  }

  public static List<?> list(@Nullable Object value) {
    return as(List.class, value);
  }

  @SuppressWarnings("unchecked") // Every map among Cypher's values has strings for keys.
  public static Map<String, Object> map(@Nullable Object value) {
    return value instanceof EntityValue entity ? entity.properties() : as(Map.class, value);
  }

  /** The elements that UNWIND and comprehensions see: a single value counts as a list of one. */
  public static List<?> elements(@Nullable Object value) {
    return value == null ? List.of() : value instanceof List<?> list ? list : List.of(value);
  }

  /** The name of the value's type as type predicates spell it. */
  public static String typeOf(Object value) {
    if (value instanceof List) {
      return "LIST";
    }
    return value instanceof Map ? "MAP" : nameOf(value.getClass());
  }

  private static String nameOf(Class<?> type) {
    return switch (type.getSimpleName()) {
      case "Long" -> "INTEGER";
      case "Double" -> "FLOAT";
      case "LocalDate" -> "DATE";
      case "LocalTime" -> "LOCAL TIME";
      case "OffsetTime" -> "ZONED TIME";
      case "LocalDateTime" -> "LOCAL DATETIME";
      case "ZonedDateTime" -> "ZONED DATETIME";
      case "CypherDuration" -> "DURATION";
      case "CypherPoint" -> "POINT";
      case "StoredNode" -> "NODE";
      case "StoredRelationship" -> "RELATIONSHIP";
      case "StoredEntity" -> "NODE or RELATIONSHIP";
      case "GraphPath" -> "PATH";
      default -> type.getSimpleName().toUpperCase(Locale.ROOT);
    };
  }
}
