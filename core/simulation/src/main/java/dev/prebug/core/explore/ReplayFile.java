package dev.prebug.core.explore;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.prebug.core.bus.Fault;
import dev.prebug.core.explore.internal.model.Circumstance;
import dev.prebug.core.explore.internal.model.StepSequence;
import dev.prebug.support.AtomicFiles;
import dev.prebug.support.NearestName;
import dev.prebug.support.VersionedJson;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A history as JSON: {@code {"formatVersion": 2, "steps": [...]}}. */
final class ReplayFile {
  private static final VersionedJson FORMAT =
      new VersionedJson("a replay file", "formatVersion", 2);
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          // Only the components count, not methods that happen to look like getters.
          .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
          .visibility(PropertyAccessor.GETTER, Visibility.NONE)
          .visibility(PropertyAccessor.FIELD, Visibility.ANY)
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
          .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
          .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
          .enable(SerializationFeature.INDENT_OUTPUT)
          .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private ReplayFile() {}

  static void write(History history, Path file) {
    ObjectNode root = JSON.createObjectNode().put(FORMAT.versionMember(), FORMAT.version());
    ArrayNode steps = root.putArray("steps");
    for (StepSequence.Step step : history.sequence().steps()) {
      if (!step.gap().isZero()) {
        steps.addObject().put("after", step.gap().toString());
      }
      if (step.event() instanceof Circumstance.Strike strike) {
        ObjectNode fault = steps.addObject().put("fault", strike.fault().name());
        if (!strike.isPlain()) {
          fault.put("skip", strike.skip()).put("times", strike.times());
        }
      } else if (step.event() instanceof Circumstance.Sync) {
        steps.addObject().put("sync", true);
      } else if (step.event() instanceof Circumstance.Start start) {
        root.put("start", start.time().toString());
      } else if (step.event() instanceof Record command) {
        steps.addObject().put("then", command.getClass().getName()).putPOJO("with", command);
      }
    }
    List<Class<?>> types = history.actions().stream().<Class<?>>map(Object::getClass).toList();
    String refusal =
        "This history cannot be saved, as it would not read back the same. Keep its toJava()";
    try {
      String text = JSON.writeValueAsString(root).replace("\r\n", "\n") + "\n";
      if (!parse(JSON.readTree(text), types).equals(history)) {
        throw new IllegalArgumentException(refusal);
      }
      AtomicFiles.write(file, text);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(refusal + ". " + e.getOriginalMessage(), e);
    }
  }

  static History read(Path file, List<Class<?>> commandTypes) {
    JsonNode root = FORMAT.read(file, JSON);
    try {
      return parse(root, commandTypes);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(
          "Cannot replay " + file + ": " + e.getOriginalMessage(), e);
    } catch (IllegalArgumentException | DateTimeParseException e) {
      throw new IllegalArgumentException("Cannot replay " + file + ": " + e.getMessage(), e);
    }
  }

  private static History parse(JsonNode root, List<Class<?>> commandTypes)
      throws JsonProcessingException {
    if (!root.path("steps").isArray()) {
      throw new IllegalArgumentException("a replay file has a formatVersion and steps");
    }
    Map<String, Class<? extends Record>> types = new TreeMap<>();
    commandTypes.forEach(type -> collect(type, types));
    History history =
        root.has("start")
            ? History.startingAt(Instant.parse(root.path("start").asText()))
            : History.empty();
    for (JsonNode step : root.path("steps")) {
      boolean hasCounts = step.path("skip").isInt() && step.path("times").isInt();
      if (step.has("after") && step.size() == 1) {
        history = history.after(Duration.parse(step.path("after").asText()));
      } else if (step.has("fault") && step.size() == (hasCounts ? 3 : 1)) {
        Fault fault = Fault.valueOf(step.path("fault").asText());
        history = history.fault(fault, step.path("skip").asInt(0), step.path("times").asInt(1));
      } else if (step.path("sync").booleanValue() && step.size() == 1) {
        history = history.sync();
      } else if (step.has("then") && step.path("with").isObject() && step.size() == 2) {
        String name = step.path("then").asText();
        Class<? extends Record> type = types.get(name);
        if (type == null) {
          throw new IllegalArgumentException(
              name
                  + " is not among the given command types. "
                  + NearestName.suggest(name, types.keySet()));
        }
        history = history.then(JSON.treeToValue(step.path("with"), type));
      } else {
        throw new IllegalArgumentException(step + " is not a wait, a fault or a command");
      }
    }
    return history;
  }

  private static void collect(Class<?> type, Map<String, Class<? extends Record>> types) {
    if (type.isRecord()) {
      types.put(type.getName(), type.asSubclass(Record.class));
    } else if (type.isSealed()) {
      List.of(type.getPermittedSubclasses()).forEach(each -> collect(each, types));
    }
  }
}
