package dev.prebug.core.wire;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;

/**
 * Declares and compiles the Java records and enums that a user would write for the C# types of the
 * vectors, and builds their values. The type {@code object(Name:string,Age:int?)} becomes {@code
 * record T1(String name, Integer age)}.
 */
final class VectorTypes implements AutoCloseable {
  private record Scalar(Class<?> type, Function<String, Object> parse) {}

  private static final Map<String, String> PRIMITIVES =
      Map.of(
          "int", "int", "long", "long", "bool", "boolean", "char", "char", "double", "double",
          "float", "float");
  private static final Map<String, Scalar> SCALARS =
      Map.ofEntries(
          Map.entry("string", new Scalar(String.class, text -> text)),
          Map.entry("utf16", new Scalar(String.class, VectorTypes::codeUnits)),
          Map.entry("char", new Scalar(Character.class, text -> text.charAt(0))),
          Map.entry("bool", new Scalar(Boolean.class, Boolean::valueOf)),
          Map.entry("int", new Scalar(Integer.class, Integer::valueOf)),
          Map.entry("long", new Scalar(Long.class, Long::valueOf)),
          Map.entry("ulong", new Scalar(BigInteger.class, BigInteger::new)),
          Map.entry("decimal", new Scalar(BigDecimal.class, BigDecimal::new)),
          Map.entry("double", new Scalar(Double.class, Double::valueOf)),
          Map.entry("float", new Scalar(Float.class, Float::valueOf)),
          Map.entry("guid", new Scalar(UUID.class, UUID::fromString)),
          Map.entry("bytes", new Scalar(byte[].class, HexFormat.of()::parseHex)),
          Map.entry("datetime", new Scalar(LocalDateTime.class, LocalDateTime::parse)),
          Map.entry("datetime-utc", new Scalar(Instant.class, Instant::parse)),
          Map.entry(
              "datetime-local",
              new Scalar(
                  OffsetDateTime.class,
                  text ->
                      DotNetJson.localKind(LocalDateTime.parse(text), ZoneId.of("Europe/Oslo")))),
          Map.entry("datetimeoffset", new Scalar(OffsetDateTime.class, OffsetDateTime::parse)),
          Map.entry("dateonly", new Scalar(LocalDate.class, LocalDate::parse)),
          Map.entry("timeonly", new Scalar(LocalTime.class, LocalTime::parse)),
          Map.entry(
              "timespan", new Scalar(Duration.class, text -> Duration.parse("PT" + text + "S"))));

  private final Map<String, String> names = new HashMap<>();
  private final StringBuilder source = new StringBuilder("import dev.prebug.core.wire.*;\n");
  private final URLClassLoader loader;

  VectorTypes(Collection<JsonNode> vectors, Path folder) throws IOException {
    vectors.forEach(vector -> javaType(rootType(vector), false));
    Path file = Files.writeString(folder.resolve("Types.java"), source);
    String classPath = System.getProperty("java.class.path");
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                null,
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                classPath,
                file.toString());
    assertThat(status).as("the generated types compile").isZero();
    loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
  }

  /** Returns the record with one component that a vector describes. */
  Object valueOf(JsonNode vector) throws ReflectiveOperationException {
    return value(
        rootType(vector),
        new ObjectMapper()
            .createObjectNode()
            .set(vector.get("property").asText(), vector.get("input")));
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }

  /** Java needs another type than the usual one for a UTC time, and for a number with no name. */
  private static String rootType(JsonNode vector) {
    String type = vector.get("type").asText();
    String input = vector.get("input").isTextual() ? vector.get("input").asText() : "0";
    if (type.equals("datetime") && input.endsWith("Z")) {
      type = "datetime-utc";
    } else if (type.startsWith("enum(")
        && !type.endsWith("?")
        && !type.matches(".*=" + input + "[,)].*")) {
      type = "open" + type;
    } else if (type.startsWith("map(enum(")) {
      type = type.replace("enum(", "openenum(");
    }
    return "object(" + vector.get("property").asText() + ":" + type + ")";
  }

  private String javaType(String type, boolean boxed) {
    if (type.endsWith("?")) {
      return javaType(type.substring(0, type.length() - 1), true);
    } else if (SCALARS.containsKey(type)) {
      return !boxed && PRIMITIVES.containsKey(type)
          ? PRIMITIVES.get(type)
          : SCALARS.get(type).type().getCanonicalName();
    }
    List<String> parts = arguments(type);
    return switch (kind(type)) {
      case "list" -> "java.util.List<" + javaType(parts.get(0), true) + ">";
      case "map" ->
          "java.util.Map<"
              + javaType(parts.get(0), true)
              + ", "
              + javaType(parts.get(1), true)
              + ">";
      case "flags", "openenum" -> "EnumValue<" + declare(type) + ">";
      default -> declare(type);
    };
  }

  private String declare(String type) {
    if (names.containsKey(type)) {
      return names.get(type);
    }
    String name = "T" + names.size();
    names.put(type, name);
    boolean isRecord = kind(type).equals("object");
    String members =
        arguments(type).stream()
            .map(part -> isRecord ? component(part) : constant(part))
            .collect(Collectors.joining(", "));
    source.append(kind(type).equals("flags") ? "@Flags " : "");
    source.append((isRecord ? "record %s(%s) {}\n" : "enum %s { %s }\n").formatted(name, members));
    return name;
  }

  private String component(String member) {
    String[] parts = member.split(":", 2);
    String first = parts[0].substring(0, 1);
    String javaName = first.toLowerCase(Locale.ROOT) + parts[0].substring(1);
    String type = javaType(parts[1], false);
    return (Character.isLowerCase(first.charAt(0)) ? "@DotNetName(\"" + parts[0] + "\") " : "")
        + (parts[1].endsWith("?") ? "java.util.Optional<" + type + ">" : type)
        + " "
        + javaName;
  }

  private static String constant(String member) {
    String[] parts = member.split("=", 2);
    return "@DotNetValue(" + parts[1] + ") " + parts[0];
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // The enums exist only at run time.
  private Object value(String type, JsonNode input) throws ReflectiveOperationException {
    if (type.endsWith("?")) {
      return Optional.ofNullable(value(type.substring(0, type.length() - 1), input));
    } else if (input.isNull()) {
      return null;
    } else if (SCALARS.containsKey(type)) {
      return SCALARS.get(type).parse().apply(input.asText());
    }
    List<String> parts = arguments(type);
    if (kind(type).equals("list")) {
      List<Object> list = new ArrayList<>();
      for (JsonNode item : input) {
        list.add(value(parts.get(0), item));
      }
      return list;
    } else if (kind(type).equals("map")) {
      Map<Object, Object> map = new LinkedHashMap<>();
      for (JsonNode pair : input) {
        map.put(value(parts.get(0), pair.get(0)), value(parts.get(1), pair.get(1)));
      }
      return map;
    }
    Class<?> declared = loader.loadClass(names.get(type));
    if (declared.isEnum()) {
      EnumValue<?> number = new EnumValue(declared, input.asLong());
      return kind(type).equals("enum") ? number.constant().orElseThrow() : number;
    }
    List<Object> values = new ArrayList<>();
    for (String member : parts) {
      String[] nameAndType = member.split(":", 2);
      values.add(value(nameAndType[1], input.get(nameAndType[0])));
    }
    Constructor<?> constructor = declared.getDeclaredConstructors()[0];
    constructor.setAccessible(true);
    return constructor.newInstance(values.toArray());
  }

  private static String kind(String type) {
    return type.substring(0, type.indexOf('('));
  }

  private static List<String> arguments(String type) {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    int from = type.indexOf('(') + 1;
    for (int i = from; i < type.length(); i++) {
      char c = type.charAt(i);
      if (depth == 0 && (c == ',' || c == ')') && i > from) {
        parts.add(type.substring(from, i));
        from = i + 1;
      }
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    }
    return parts;
  }

  private static String codeUnits(String hex) {
    return Arrays.stream(hex.split(" ", -1))
        .map(unit -> String.valueOf((char) HexFormat.fromHexDigits(unit)))
        .collect(Collectors.joining());
  }
}
