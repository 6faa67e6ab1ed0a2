package dev.prebug.graph.internal.function;

import dev.prebug.graph.CypherDuration;
import dev.prebug.graph.CypherPoint;
import dev.prebug.graph.internal.store.Entity;
import dev.prebug.graph.internal.value.Durations;
import dev.prebug.graph.internal.value.Values;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/** The dot operator. */
public final class Properties {
  private Properties() {}

  public static @Nullable Object get(@Nullable Object subject, String key) {
    if (subject == null) {
      return null;
    }
    if (subject instanceof Entity entity) {
      return entity.get(key);
    }
    if (subject instanceof Temporal time) {
      return TemporalFields.component(time, key);
    }
    if (subject instanceof CypherDuration span) {
      return Durations.component(span, key);
    }
    if (subject instanceof CypherPoint point) {
      return SpatialFunctions.component(point, key);
    }
    return Values.map(subject).get(key);
  }
}
