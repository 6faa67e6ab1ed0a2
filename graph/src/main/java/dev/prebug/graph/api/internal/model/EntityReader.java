package dev.prebug.graph.api.internal.model;

import dev.prebug.graph.CypherDuration;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads Spring Data Neo4j's annotations by their names, so that Spring is no dependency. */
public final class EntityReader {
  static final String SOME_UUID = "00000000-0000-4000-8000-000000000000";
  private static final String SCHEMA = "org.springframework.data.neo4j.core.schema.";
  private static final String COMMONS = "org.springframework.data.annotation.";
  private static final List<String> NO_PLAIN_PROPERTY =
      List.of(
          COMMONS + "Transient",
          SCHEMA + "DynamicLabels",
          SCHEMA + "CompositeProperty",
          SCHEMA + "RelationshipId",
          "org.springframework.data.neo4j.core.convert.ConvertWith");

  private final DataModel model;
  private final Set<Class<?>> seen = new HashSet<>();

  public EntityReader(DataModel model) {
    this.model = model;
  }

  /** Reads a class, and those that its relationships lead to. */
  public void read(Class<?> entity) {
    if (!has(entity, SCHEMA + "Node")) {
      throw new IllegalArgumentException(entity.getName() + " lacks Spring Data Neo4j's @Node");
    }
    follow(entity);
  }

  private String follow(Class<?> entity) {
    List<String> labels = labelsOf(entity);
    String label = labels.isEmpty() ? entity.getSimpleName() : labels.get(0);
    if (!seen.add(entity)) {
      return label;
    }
    model.declareLabels(label, new TreeSet<>(labels.isEmpty() ? List.of(label) : labels));
    for (Field field : fieldsOf(entity)) {
      Class<?> target = elementType(field);
      if (has(field, SCHEMA + "Relationship")
          || has(target, SCHEMA + "Node")
          || has(target, SCHEMA + "RelationshipProperties")) {
        relationship(label, field);
      } else {
        valuesOf(field)
            .ifPresent(
                values -> {
                  model.declare(label, keyOf(field), values);
                  if (isId(field)) {
                    model.declareId(label, keyOf(field));
                    model.declareRequired(label, keyOf(field));
                  }
                });
      }
    }
    return label;
  }

  private void relationship(String label, Field field) {
    if (Map.class.isAssignableFrom(field.getType())) {
      return;
    }
    String type =
        texts(field, SCHEMA + "Relationship", "type", "value")
            .findFirst()
            .orElse(field.getName().replaceAll("(?<=.)(\\p{Lu})", "_$1").toUpperCase(Locale.ROOT));
    Class<?> target = elementType(field);
    for (Field own :
        has(target, SCHEMA + "RelationshipProperties") ? fieldsOf(target) : List.<Field>of()) {
      if (has(own, SCHEMA + "TargetNode")) {
        target = own.getType();
      } else {
        valuesOf(own).ifPresent(values -> model.declareOnType(type, keyOf(own), values));
      }
    }
    String other = follow(target);
    boolean incoming =
        texts(field, SCHEMA + "Relationship", "direction").anyMatch("INCOMING"::equals);
    DataModel.Edge edge =
        incoming ? new DataModel.Edge(other, type, label) : new DataModel.Edge(label, type, other);
    model.declare(edge);
    if (field.getType() == elementType(field)) {
      model.declare(new DataModel.Single(edge, incoming));
    }
  }

  /** The primary label first, then the class's other labels, then the inherited ones. */
  private static List<String> labelsOf(@Nullable Class<?> type) {
    if (type == null) {
      return List.of();
    }
    List<String> labels =
        new ArrayList<>(texts(type, SCHEMA + "Node", "primaryLabel", "value", "labels").toList());
    if (labels.isEmpty() && has(type, SCHEMA + "Node")) {
      labels.add(type.getSimpleName());
    }
    labels.addAll(labelsOf(type.getSuperclass()));
    Stream.of(type.getInterfaces()).forEach(each -> labels.addAll(labelsOf(each)));
    return labels;
  }

  private static List<Field> fieldsOf(Class<?> entity) {
    return Stream.<Class<?>>iterate(entity, Objects::nonNull, Class::getSuperclass)
        .flatMap(type -> Stream.of(type.getDeclaredFields()))
        .filter(
            field ->
                !Modifier.isStatic(field.getModifiers())
                    && !Modifier.isTransient(field.getModifiers())
                    && NO_PLAIN_PROPERTY.stream().noneMatch(name -> has(field, name)))
        .toList();
  }

  private static Class<?> elementType(Field field) {
    if (field.getType().isArray()) {
      return field.getType().getComponentType();
    }
    return Collection.class.isAssignableFrom(field.getType())
            && field.getGenericType() instanceof ParameterizedType generic
            && generic.getActualTypeArguments()[0] instanceof Class<?> element
        ? element
        : field.getType();
  }

  private static String keyOf(Field field) {
    return texts(field, SCHEMA + "Property", "name", "value").findFirst().orElse(field.getName());
  }

  private static boolean isId(Field field) {
    return has(field, SCHEMA + "Id") || has(field, COMMONS + "Id");
  }

  private Optional<PropertyValues> valuesOf(Field field) {
    Class<?> type = elementType(field);
    if (has(field, SCHEMA + "GeneratedValue")) {
      boolean ofTheDatabase =
          type != UUID.class
              && texts(field, SCHEMA + "GeneratedValue", "value", "generatorClass", "generatorRef")
                  .allMatch(name -> name.endsWith("InternalIdGenerator"));
      if (ofTheDatabase || type == String.class) {
        return ofTheDatabase ? Optional.empty() : Optional.of(PropertyValues.distinct(SOME_UUID));
      }
    }
    Optional<PropertyValues> values =
        Optional.ofNullable(type == byte.class ? null : valuesOf(keyOf(field), type));
    return type == field.getType()
        ? values
        : values.map(each -> new PropertyValues(List.of(List.of(each.usual(1))), false));
  }

  /** As Spring Data stores the type by default; null for one that needs a converter. */
  private @Nullable PropertyValues valuesOf(String key, Class<?> type) {
    if (type.isEnum() && type.getEnumConstants().length > 0) {
      return new PropertyValues(
          Stream.of(type.getEnumConstants()).<Object>map(each -> ((Enum<?>) each).name()).toList(),
          false);
    }
    String lower = key.toLowerCase(Locale.ROOT);
    boolean usuallyTrue =
        lower.matches("(is_?)?(active|enabled|verified|public|published|visible|available)");
    return switch (type.getSimpleName()) {
      case "String" -> PropertyValues.distinct(lower.contains("mail") ? "user@example.com" : key);
      case "boolean", "Boolean" -> new PropertyValues(List.of(usuallyTrue, !usuallyTrue), false);
      case "int", "Integer", "long", "Long", "short", "Short" ->
          PropertyValues.distinct(2L + Math.floorMod(key.hashCode(), 7), 0L, 1000L);
      case "double", "Double" -> new PropertyValues(List.of(2.5, 0.0, 1000.0), false);
      case "float", "Float", "BigDecimal" -> new PropertyValues(List.of("2.5", "0", "1000"), false);
      case "BigInteger" -> PropertyValues.distinct("1");
      case "UUID" -> PropertyValues.distinct(SOME_UUID);
      case "URI", "URL" -> PropertyValues.distinct("https://example.com/" + key);
      case "LocalDate" -> PropertyValues.times(key, model.now.toLocalDate(), model.now);
      case "LocalDateTime" -> PropertyValues.times(key, model.now.toLocalDateTime(), model.now);
      case "Instant", "ZonedDateTime", "OffsetDateTime" ->
          PropertyValues.times(key, model.now, model.now);
      case "Date" -> new PropertyValues(List.of("2001-02-03T04:05:06Z"), false);
      case "LocalTime" -> new PropertyValues(List.of(LocalTime.NOON), false);
      case "Duration" -> new PropertyValues(List.of(new CypherDuration(0, 0, 3600, 0)), false);
      case "Period" -> new PropertyValues(List.of(new CypherDuration(0, 1, 0, 0)), false);
      default -> null;
    };
  }

  private static Stream<Annotation> annotations(AnnotatedElement element, String name) {
    return Stream.of(element.getDeclaredAnnotations())
        .filter(each -> each.annotationType().getName().equals(name));
  }

  private static boolean has(AnnotatedElement element, String name) {
    return annotations(element, name).findAny().isPresent();
  }

  /** The values of these attributes of an annotation, as far as they are not empty. */
  private static Stream<String> texts(AnnotatedElement element, String name, String... attributes) {
    return annotations(element, name)
        .flatMap(each -> Stream.of(attributes).flatMap(attribute -> textsOf(each, attribute)))
        .filter(text -> !text.isEmpty());
  }

  private static Stream<String> textsOf(Annotation annotation, String attribute) {
    try {
      Object value = annotation.annotationType().getMethod(attribute).invoke(annotation);
      return value instanceof String[] several ? Stream.of(several) : Stream.of(value.toString());
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("Cannot read " + attribute + " of " + annotation, e);
    }
  }
}
