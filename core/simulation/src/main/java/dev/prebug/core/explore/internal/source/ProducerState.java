package dev.prebug.core.explore.internal.source;

import dev.prebug.core.explore.internal.model.RecordValues;
import dev.prebug.core.explore.internal.run.SourceTrace;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The entities that the producer holds at the end of a run. Payloads can be partial or outdated, so
 * what they suggest is checked here before it is called a bug.
 */
final class ProducerState {
  static final Pattern LEFT =
      Pattern.compile("(?i)terminated|inactive|ended|left|retired|deleted|disabled|deactivated");

  private final SourceTrace trace;
  private final ZoneId zone;
  private @Nullable Map<String, List<Object>> byValue;

  ProducerState(SourceTrace trace, ZoneId zone) {
    this.trace = trace;
    this.zone = zone;
  }

  boolean exists(List<String> key) {
    return !entities(key).isEmpty();
  }

  /** Whether the entity was there, and has been removed. */
  boolean isGone(List<String> key) {
    return key.size() == 1 && trace.wasRemoved(key.get(0)) && !exists(key);
  }

  /** Whether the last word on a row is that it is no longer in use, with no date still ahead. */
  boolean isSaidToHaveLeft(List<Statement> about) {
    Map<String, String> last = about.isEmpty() ? Map.of() : about.get(about.size() - 1).values();
    return last.entrySet().stream().anyMatch(each -> meansLeft(each.getKey(), each.getValue()))
        && last.values().stream()
            .flatMap(value -> TimeLikeness.instantOf(value).stream())
            .noneMatch(trace.entries().get(trace.entries().size() - 1).time()::isBefore);
  }

  private static boolean meansLeft(String property, String value) {
    return value.equals("false")
        ? property.matches("(?i)(data\\.)?(is)?active")
        : LEFT.matcher(value).matches() && property.matches("(?i)(data\\.)?(status|state)");
  }

  /** Whether the entity holds a value anywhere, in this or another spelling. */
  boolean holds(List<String> key, String stored) {
    return RecordValues.texts(entities(key)).stream()
        .anyMatch(value -> Likeness.of(value, stored, zone) == Likeness.SAME);
  }

  private List<Object> entities(List<String> key) {
    String first = key.get(0);
    if (key.size() == 1) {
      List<Object> keyed =
          trace.entities().stream().map(set -> set.get(first)).filter(Objects::nonNull).toList();
      if (!keyed.isEmpty() || trace.wasRemoved(first)) {
        return keyed;
      }
    }
    // The consumer knows the entity by other values than the producer's key.
    return byValue().getOrDefault(first, List.of()).stream()
        .filter(entity -> RecordValues.texts(entity).containsAll(key))
        .toList();
  }

  private Map<String, List<Object>> byValue() {
    if (byValue == null) {
      Map<String, List<Object>> index = new HashMap<>();
      for (Object entity :
          trace.entities().stream().flatMap(set -> set.values().stream()).toList()) {
        RecordValues.texts(entity)
            .forEach(
                value -> index.computeIfAbsent(value, unused -> new ArrayList<>()).add(entity));
      }
      byValue = index;
    }
    return byValue;
  }
}
