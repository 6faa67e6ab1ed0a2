package dev.prebug.graph.api.internal.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prebug.graph.api.Endpoint;
import dev.prebug.graph.api.Input;
import dev.prebug.support.JsonText;
import dev.prebug.support.OpenApiDocument;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns the operations of an OpenAPI 3 document into endpoints. */
public final class OpenApiReader {
  private static final int MOST_LEVELS = 4;
  private static final int MOST_SCHEMAS = 100_000;

  private final OpenApiDocument document;
  private int schemas;

  public OpenApiReader(Path file) {
    document = new OpenApiDocument(file);
    if (!document.isVersion3()) {
      throw new IllegalArgumentException(file + " is not an OpenAPI 3 document, but Swagger 2");
    }
  }

  public List<Endpoint> endpoints() {
    List<Endpoint> endpoints = new ArrayList<>();
    for (OpenApiDocument.Operation operation : document.operations()) {
      try {
        endpoints.add(endpoint(operation));
      } catch (IllegalArgumentException e) {
        throw document.problemIn(operation.toString(), e);
      }
    }
    return endpoints;
  }

  private Endpoint endpoint(OpenApiDocument.Operation operation) {
    Endpoint endpoint = Endpoint.of(operation.method(), operation.path());
    for (JsonNode parameter : operation.parameters()) {
      endpoint = parameter(endpoint, parameter);
    }
    JsonNode body = document.resolve(operation.node().path("requestBody"));
    for (Map.Entry<String, JsonNode> media : body.path("content").properties()) {
      if (media.getKey().contains("json") || media.getKey().equals("*/*")) {
        return endpoint.withBody(
            examples(input(media.getValue().path("schema"), 0), media.getValue()));
      }
    }
    if (body.path("required").asBoolean()) {
      throw new IllegalArgumentException("only JSON bodies are supported");
    }
    return endpoint;
  }

  private Endpoint parameter(Endpoint endpoint, JsonNode parameter) {
    String name = parameter.path("name").asText();
    String place = parameter.path("in").asText();
    boolean required = parameter.path("required").asBoolean() || place.equals("path");
    JsonNode schema = document.resolve(parameter.path("schema"));
    boolean listInOne =
        place.equals("query") && schema.has("items") && !parameter.path("explode").asBoolean(true);
    if (place.equals("cookie")
        || parameter.has("content")
        || schema.has("properties")
        || listInOne
        || !parameter.path("style").asText("form").matches("form|simple")) {
      if (required) {
        throw new IllegalArgumentException(
            "the form of the "
                + place
                + " parameter "
                + name
                + " is not supported; declare this endpoint in Java");
      }
      return endpoint;
    }
    Input values = examples(input(schema, 0), parameter);
    Input input = required ? values : values.optional();
    return switch (place) {
      case "path" -> endpoint.withPath(name, input);
      case "query" -> endpoint.withQuery(name, input);
      case "header" ->
          name.matches("(?i)accept|content-type|authorization")
              ? endpoint
              : endpoint.withHeader(name, input);
      default ->
          throw new IllegalArgumentException(
              "the parameter "
                  + name
                  + " is in \""
                  + place
                  + "\", not in path, query, header or cookie");
    };
  }

  private Input input(JsonNode reference, int level) {
    if (++schemas > MOST_SCHEMAS || level > 8 * MOST_LEVELS) {
      throw new IllegalArgumentException("a schema contains itself, or is too large");
    }
    JsonNode schema = document.schema(reference);
    if (schema.has("const") || schema.has("enum")) {
      return Input.oneOf(
          values(schema.has("const") ? List.of(schema.get("const")) : schema.get("enum")));
    }
    for (String choice : List.of("oneOf", "anyOf")) {
      for (JsonNode option : schema.path(choice)) {
        if (!option.path("type").asText().equals("null")) {
          return examples(input(option, level + 1), schema);
        }
      }
    }
    return examples(
        switch (typeOf(schema)) {
          case "integer" ->
              Input.integer(
                  (long) Math.ceil(least(schema, Integer.MIN_VALUE, 1)),
                  (long) Math.floor(most(schema, Integer.MAX_VALUE, 1)));
          case "number" -> Input.number(least(schema, -1e9, 1e-6), most(schema, 1e9, 1e-6));
          case "boolean" -> Input.oneOf(true, false);
          case "array" ->
              level > MOST_LEVELS && schema.path("minItems").asInt(0) == 0
                  ? Input.listOf(Input.text(0, 0), 0, 0)
                  : Input.listOf(
                      input(schema.path("items"), level + 1),
                      schema.path("minItems").asInt(0),
                      schema.path("maxItems").asInt(Integer.MAX_VALUE));
          case "object" -> object(schema, level);
          default -> text(schema);
        },
        schema);
  }

  private static String typeOf(JsonNode schema) {
    for (JsonNode type : schema.path("type")) {
      if (!type.asText().equals("null")) {
        return type.asText();
      }
    }
    return schema
        .path("type")
        .asText(schema.has("properties") ? "object" : schema.has("items") ? "array" : "string");
  }

  private static double least(JsonNode schema, double usual, double step) {
    return limit(schema, "minimum", "exclusiveMinimum", usual, step);
  }

  private static double most(JsonNode schema, double usual, double step) {
    double otherwise = Math.max(usual, schema.path("minimum").asDouble() * 2);
    return limit(schema, "maximum", "exclusiveMaximum", otherwise, -step);
  }

  /** The exclusive limit is a flag in OpenAPI 3.0 and a number in 3.1. */
  private static double limit(
      JsonNode schema, String inclusive, String exclusive, double otherwise, double step) {
    JsonNode open = schema.path(exclusive);
    return open.isNumber()
        ? open.asDouble() + step
        : schema.path(inclusive).asDouble(otherwise) + (open.asBoolean() ? step : 0);
  }

  private Input object(JsonNode schema, int level) {
    Set<String> required = new HashSet<>();
    schema.path("required").forEach(name -> required.add(name.asText()));
    Map<String, Input> fields = new HashMap<>();
    for (Map.Entry<String, JsonNode> field : schema.path("properties").properties()) {
      boolean needed = required.contains(field.getKey());
      // Leaving out optional fields further down ends a schema that refers to itself.
      if (!document.resolve(field.getValue()).path("readOnly").asBoolean()
          && (needed || level < MOST_LEVELS)) {
        Input input = input(field.getValue(), level + 1);
        fields.put(field.getKey(), needed ? input : input.optional());
      }
    }
    return Input.object(fields);
  }

  private static Input text(JsonNode schema) {
    if (schema.has("pattern")) {
      Object[] given = examplesIn(schema);
      try {
        return Input.matching(schema.get("pattern").asText());
      } catch (IllegalArgumentException noSample) {
        if (given.length == 0) {
          throw noSample;
        }
        return Input.oneOf(given);
      }
    }
    return switch (schema.path("format").asText()) {
      case "date" -> Input.matching("20[0-3][0-9]-0[1-9]-[12][0-8]");
      case "date-time" -> Input.matching("20[0-3][0-9]-0[1-9]-[12][0-8]T1[0-9]:00:00Z");
      case "uuid" ->
          Input.matching("[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-8[0-9a-f]{3}-[0-9a-f]{12}");
      case "email" -> Input.matching("[a-z]{5}@example\\.com");
      default ->
          Input.text(
              schema.path("minLength").asInt(schema.path("maxLength").asInt(1) == 0 ? 0 : 1),
              schema.path("maxLength").asInt(Integer.MAX_VALUE));
    };
  }

  private static Input examples(Input input, JsonNode owner) {
    Object[] examples = examplesIn(owner);
    return examples.length == 0 ? input : input.withExamples(examples);
  }

  private static Object[] examplesIn(JsonNode owner) {
    List<JsonNode> examples = new ArrayList<>(List.of(owner.path("example")));
    owner
        .path("examples")
        .forEach(
            each -> examples.add(owner.path("examples").isArray() ? each : each.path("value")));
    examples.add(owner.path("default"));
    return values(examples);
  }

  private static Object[] values(Iterable<JsonNode> trees) {
    List<Object> values = new ArrayList<>();
    for (JsonNode tree : trees) {
      if (!tree.isMissingNode() && !tree.isNull()) {
        values.add(JsonText.mapper().convertValue(tree, Object.class));
      }
    }
    return values.toArray();
  }
}
