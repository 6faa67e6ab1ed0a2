package dev.prebug.graph;

import java.util.List;

/**
 * Cypher's point.
 *
 * @param srid 7203 or 9157 for Cartesian points, 4326 or 4979 for WGS 84
 * @param coordinates x, y and perhaps z; in WGS 84, longitude, latitude and perhaps height
 */
public record CypherPoint(int srid, List<Double> coordinates) {
  /** Checks that the coordinates fit the reference system. */
  public CypherPoint {
    coordinates = List.copyOf(coordinates);
    int dimensions = srid == 7203 || srid == 4326 ? 2 : srid == 9157 || srid == 4979 ? 3 : -1;
    if (coordinates.size() != dimensions) {
      throw new IllegalArgumentException(
          "No point has the SRID " + srid + " and the coordinates " + coordinates);
    }
  }
}
