package dev.prebug.graph.internal.value;

import dev.prebug.graph.CypherDuration;
import dev.prebug.graph.CypherPoint;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;
import org.neo4j.driver.types.IsoDuration;
import org.neo4j.driver.types.Point;

/** Converts to and from the driver's own types. Loaded only where the driver is in use. */
public final class DriverValues {
  private DriverValues() {}

  /** The plain form of one of the driver's values, or the same object if it has none. */
  static @Nullable Object unwrap(Object value) {
    if (value instanceof Value wrapped) {
      return wrapped.asObject();
    }
    if (value instanceof IsoDuration iso) {
      return new CypherDuration(iso.months(), iso.days(), iso.seconds(), iso.nanoseconds());
    }
    if (value instanceof Point point) {
      return new CypherPoint(
          point.srid(),
          Double.isNaN(point.z())
              ? List.of(point.x(), point.y())
              : List.of(point.x(), point.y(), point.z()));
    }
    return value;
  }

  /** A Cypher value in a form that the driver takes as a parameter. */
  public static @Nullable Object toDriver(@Nullable Object value) {
    if (value instanceof CypherDuration span) {
      return org.neo4j.driver.Values.isoDuration(
          span.months(), span.days(), span.seconds(), (int) span.nanos());
    }
    if (value instanceof CypherPoint point) {
      List<Double> at = point.coordinates();
      return at.size() == 2
          ? org.neo4j.driver.Values.point(point.srid(), at.get(0), at.get(1))
          : org.neo4j.driver.Values.point(point.srid(), at.get(0), at.get(1), at.get(2));
    }
    if (value instanceof List<?> list) {
      return list.stream().map(DriverValues::toDriver).toList();
    }
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> converted = new LinkedHashMap<>();
      map.forEach((key, each) -> converted.put(key, toDriver(each)));
      return converted;
    }
    return value;
  }
}
