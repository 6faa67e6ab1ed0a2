package dev.prebug.core.explore;

import static java.util.stream.Collectors.joining;

import dev.prebug.core.explore.internal.model.Circumstance;
import dev.prebug.core.explore.internal.model.StepSequence;
import dev.prebug.core.wire.internal.RecordComponents;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Period;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints a history as a Java source file. */
final class ReplaySource {
  private static final String CLASS_NAME = "Replay";

  private final Map<String, Class<?>> imports = new HashMap<>();
  private @Nullable String home;

  private ReplaySource() {}

  static String of(History history) {
    return new ReplaySource().file(history);
  }

  private String file(History history) {
    StringBuilder chain = new StringBuilder(name(History.class) + ".empty()");
    for (StepSequence.Step step : history.sequence().steps()) {
      if (!step.gap().isZero()) {
        chain.append("\n        .after(").append(literal(step.gap())).append(')');
      }
      if (step.event() instanceof Circumstance.Start start) {
        chain =
            new StringBuilder(name(History.class) + ".startingAt(" + literal(start.time()) + ")");
      } else if (step.event() instanceof Circumstance.Strike strike) {
        chain.append("\n        .fault(").append(literal(strike.fault()));
        chain.append(strike.isPlain() ? ")" : ", " + strike.skip() + ", " + strike.times() + ")");
      } else if (step.event() instanceof Circumstance.Sync) {
        chain.append("\n        .sync()");
      } else if (step.event() != null) {
        chain.append("\n        .then(").append(literal(step.event())).append(')');
      }
    }
    return (home == null || home.isEmpty() ? "" : "package " + home + ";\n\n")
        + imports.values().stream()
            .filter(type -> !type.getPackageName().isEmpty())
            .map(type -> "import " + type.getCanonicalName() + ";\n")
            .sorted()
            .collect(joining())
        + ("\nclass " + CLASS_NAME + " {\n  static History history() {\n    return ")
        + (chain + ";\n  }\n}\n");
  }

  private String literal(@Nullable Object value) {
    if (value == null || value instanceof Boolean || value instanceof Integer) {
      return String.valueOf(value);
    } else if (value instanceof String text) {
      return quoted(text, '"');
    } else if (value instanceof Character letter) {
      return quoted(letter.toString(), '\'');
    } else if (value instanceof Number number) {
      return number(number);
    } else if (value instanceof Enum<?> constant) {
      return name(constant.getDeclaringClass()) + "." + constant.name();
    } else if (value instanceof Record record) {
      return "new " + name(record.getClass()) + "(" + literals(components(record)) + ")";
    } else if (value instanceof Duration time) {
      return duration(time);
    } else if (value instanceof Period
        || (value instanceof Temporal && value.getClass().getPackageName().equals("java.time"))) {
      return fromText(value.getClass(), "parse", value);
    } else if (value instanceof ZoneId) {
      return fromText(ZoneId.class, "of", value);
    } else if (value instanceof UUID) {
      return fromText(UUID.class, "fromString", value);
    } else if (value instanceof URI) {
      return fromText(URI.class, "create", value);
    }
    return container(value);
  }

  private String container(Object value) {
    if (value instanceof Optional<?> optional) {
      return name(Optional.class) + optional.map(v -> ".of(" + literal(v) + ")").orElse(".empty()");
    } else if (value instanceof List<?> list && !hasNull(list)) {
      return name(List.class) + ".of(" + literals(list) + ")";
    } else if (value instanceof Set<?> set && !hasNull(set)) {
      return name(Set.class) + ".of(" + sorted(set.stream().map(this::literal)) + ")";
    } else if (value instanceof Map<?, ?> map && !hasNull(map.keySet()) && !hasNull(map.values())) {
      String type = name(Map.class);
      Stream<String> entries =
          map.entrySet().stream()
              .map(e -> type + ".entry(" + literals(List.of(e.getKey(), e.getValue())) + ")");
      return type + ".ofEntries(" + sorted(entries) + ")";
    }
    throw noLiteral(value.getClass());
  }

  private String number(Number number) {
    if (number instanceof Long) {
      return number + "L";
    } else if (number instanceof Short || number instanceof Byte) {
      return (number instanceof Short ? "(short) " : "(byte) ") + number;
    } else if (number instanceof Double || number instanceof Float) {
      if (!Double.isFinite(number.doubleValue())) {
        return fromText(number.getClass(), "valueOf", number);
      }
      return number + (number instanceof Float ? "f" : "");
    } else if (number instanceof BigDecimal || number instanceof BigInteger) {
      return "new " + name(number.getClass()) + "(\"" + number + "\")";
    }
    throw noLiteral(number.getClass());
  }

  private String duration(Duration time) {
    long seconds = time.getSeconds();
    if (time.getNano() != 0 || seconds % 60 != 0 || time.abs().toDays() > 100_000) {
      return fromText(Duration.class, "parse", time);
    }
    String hours = seconds % 86_400 == 0 ? "Days(" + time.toDays() : "Hours(" + time.toHours();
    String call = seconds % 3600 == 0 ? hours : "Minutes(" + time.toMinutes();
    return name(Duration.class) + ".of" + call + ")";
  }

  private String fromText(Class<?> type, String factory, Object value) {
    return name(type) + "." + factory + "(" + quoted(value.toString(), '"') + ")";
  }

  private String literals(Collection<?> values) {
    return values.stream().map(this::literal).collect(joining(", "));
  }

  /** Imports a type unless its name is taken. One that is not public decides the package. */
  private String name(Class<?> type) {
    for (Class<?> level = type; level != null; level = level.getEnclosingClass()) {
      if (Modifier.isPrivate(level.getModifiers()) || type.getCanonicalName() == null) {
        throw new IllegalArgumentException(type.getName() + " cannot be named from another file");
      }
      if (!Modifier.isPublic(level.getModifiers())) {
        home = type.getPackageName();
      }
    }
    String simple = type.getSimpleName();
    boolean imported =
        !type.getPackageName().isEmpty()
            && !simple.equals(CLASS_NAME)
            && imports.computeIfAbsent(simple, unused -> type).equals(type);
    return imported ? simple : type.getCanonicalName();
  }

  private static List<@Nullable Object> components(Record record) {
    if (record.getClass().getTypeParameters().length > 0) {
      throw noLiteral(record.getClass());
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      Object value = RecordComponents.valueOf(component, record);
      // List.of(...) is no ArrayList, so a component of such a type has no literal.
      boolean isContainer = value instanceof Collection || value instanceof Map;
      if (isContainer
          && Stream.of(List.class, Set.class, Map.class)
              .noneMatch(component.getType()::isAssignableFrom)) {
        throw noLiteral(component.getType());
      }
      values.add(value);
    }
    return values;
  }

  /** Only ASCII, so that it compiles in any encoding. A line break cannot be a Unicode escape. */
  private static String quoted(String text, char quote) {
    StringBuilder out = new StringBuilder().append(quote);
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (letter == quote || letter == '\\') {
        out.append('\\').append(letter);
      } else if (letter < ' ') {
        out.append(String.format(Locale.ROOT, "\\%03o", (int) letter));
      } else if (letter > '~') {
        out.append(String.format(Locale.ROOT, "\\u%04x", (int) letter));
      } else {
        out.append(letter);
      }
    }
    return out.append(quote).toString();
  }

  private static String sorted(Stream<String> literals) {
    return literals.sorted().collect(joining(", "));
  }

  private static boolean hasNull(Collection<?> values) {
    return Arrays.stream(values.toArray()).anyMatch(Objects::isNull);
  }

  private static IllegalArgumentException noLiteral(Class<?> type) {
    return new IllegalArgumentException(
        "A command holds a " + type.getName() + " that has no Java literal");
  }
}
