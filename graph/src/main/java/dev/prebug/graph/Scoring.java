package dev.prebug.graph;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;

/**
 * How the costs of pieces make up a distance. Immutable. No scoring changes when the distance is 0.
 *
 * <pre>{@code
 * query.withScoring(Scoring.standard().withWeight(Piece.Kind.RELATIONSHIP, 3))
 * }</pre>
 */
public final class Scoring {
  private static final double LIGHTEST = 0.001;
  private static final double HEAVIEST = 1000;

  private final Map<Piece.Kind, Double> weights;
  private final boolean anchored;

  private Scoring(Map<Piece.Kind, Double> weights, boolean anchored) {
    this.weights = Map.copyOf(weights);
    this.anchored = anchored;
  }

  /**
   * Returns {@code A + (1 - A) * R}, where A is the mean cost of the anchor's pieces and R that of
   * the rest, all of weight 1.
   */
  public static Scoring standard() {
    return new Scoring(Map.of(), true);
  }

  /** Returns a scoring in which pieces of this kind count so many times, from 0.001 to 1000. */
  public Scoring withWeight(Piece.Kind kind, double weight) {
    if (!(weight >= LIGHTEST && weight <= HEAVIEST)) {
      throw new IllegalArgumentException(
          "A weight must lie between 0.001 and 1000, but was " + weight);
    }
    Map<Piece.Kind, Double> changed = new HashMap<>(weights);
    changed.put(requireNonNull(kind, "kind"), weight);
    return new Scoring(changed, anchored);
  }

  /** Returns a scoring that takes the mean of all pieces, with no special place for the anchor. */
  public Scoring withoutAnchor() {
    return new Scoring(weights, false);
  }

  /** Returns the weight of a kind of piece. */
  public double weightOf(Piece.Kind kind) {
    return weights.getOrDefault(kind, 1.0);
  }

  /** Returns whether the anchor's pieces are set apart from the rest. */
  public boolean isAnchored() {
    return anchored;
  }
}
