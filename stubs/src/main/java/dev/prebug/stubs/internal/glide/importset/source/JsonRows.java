package dev.prebug.stubs.internal.glide.importset.source;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.prebug.core.journal.ObservationKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the JSON objects at a path, in which the name of an array stands twice. */
final class JsonRows {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private JsonRows() {}

  static SourceRows read(SourceFile file, String text) throws IOException {
    String path = file.source.text("jpath_root_node").strip();
    if (!path.startsWith("/") || path.contains("[") || path.contains("@")) {
      throw file.damaged(
          "jpath_root_node",
          "Write it like /people/people for an array named people, or // for a bare array");
    }
    List<JsonNode> found = new ArrayList<>();
    String[] steps =
        path.equals("/")
            ? new String[0]
            : path.equals("//") ? new String[] {""} : path.substring(1).split("/", 0);
    collect(parse(file, text), "", Arrays.asList(steps), found);
    if (found.isEmpty()) {
      file.observe(ObservationKind.LOOKUP_FOUND_NOTHING, "the path " + path + " selects no row");
    }
    var rows = new SourceRows();
    rows.takesSampleSize = false;
    for (JsonNode node : found) {
      if (!node.isObject()) {
        return rows.stop("Path should always refer JSON Objects");
      }
      Map<String, String> values = new LinkedHashMap<>();
      if (file.source.isTrue("data_in_single_column")) {
        values.put("data", node.toString());
      } else {
        flatten(
            file.source.isTrue("discard_arrays") ? withoutArrays(node, file) : node,
            "",
            file.source.isTrue("expand_node_children"),
            values);
      }
      rows.add(values);
    }
    return rows;
  }

  private static JsonNode parse(SourceFile file, String text) throws IOException {
    try {
      return MAPPER.readTree(text);
    } catch (JsonProcessingException e) {
      if (e.getOriginalMessage().startsWith("Duplicate field")) {
        throw file.platform.notModelled(
            "A JSON object that repeats a name (" + e.getOriginalMessage() + ")", "Use an array.");
      }
      throw new IOException(
          (e.getLocation() == null ? "" : "Line " + e.getLocation().getLineNr() + ": ")
              + e.getOriginalMessage(),
          e);
    }
  }

  private static void collect(
      JsonNode node, String name, List<String> steps, List<JsonNode> found) {
    if (steps.isEmpty()) {
      found.add(node);
      return;
    }
    String step = steps.get(0);
    List<String> rest = steps.subList(1, steps.size());
    if (node.isArray() && step.equals(name)) {
      node.forEach(element -> collect(element, name, rest, found));
    } else if (node.has(step)) {
      collect(node.get(step), step, rest, found);
    }
  }

  private static JsonNode withoutArrays(JsonNode node, SourceFile file) {
    if (node instanceof ObjectNode object) {
      List<String> arrays =
          object.properties().stream()
              .filter(member -> member.getValue().isArray())
              .map(Map.Entry::getKey)
              .toList();
      arrays.forEach(
          name ->
              file.observe(
                  ObservationKind.IMPORT_DROPPED_VALUE,
                  "the array " + name + ", since the data source discards arrays"));
      object.remove(arrays).forEach(child -> withoutArrays(child, file));
    }
    return node;
  }

  private static void flatten(
      JsonNode object, String prefix, boolean expands, Map<String, String> values) {
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      JsonNode value = member.getValue();
      values.put(
          prefix + member.getKey(),
          value.isContainerNode() ? value.toString() : value.isNull() ? "" : value.asText());
      if (expands && value.isObject()) {
        flatten(value, prefix + member.getKey() + "/", true, values);
      }
    }
  }
}
