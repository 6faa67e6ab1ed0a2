package dev.prebug.graph;

/**
 * One thing that a query asks for, and what it costs on the nearest candidate.
 *
 * @param kind what sort of thing it is
 * @param text the thing as Cypher, such as {@code b.age > 30}
 * @param cost 0 if it holds, otherwise more, up to 1
 * @param finding what was found, such as {@code b.age is 26, 5 short}
 * @param isOfAnchor whether it concerns only the anchor, the first node pinned by an equality
 */
public record Piece(Kind kind, String text, double cost, String finding, boolean isOfAnchor) {
  /** The sorts of piece, which a {@link Scoring} can weigh differently. */
  public enum Kind {
    /** A node of which nothing else is asked must exist. */
    NODE,
    /** A relationship, or a path of variable length, must exist. */
    RELATIONSHIP,
    /** A node must have a label, or fit a label expression. */
    LABEL,
    /** An entry of a property map, or an operand of the AND in a WHERE, must hold. */
    CONDITION,
    /** An UNWIND, a CALL subquery, a SKIP or a LIMIT must leave a row. */
    ROWS
  }

  @Override
  public String toString() {
    return Distance.format(cost) + "  " + text + "  " + finding;
  }
}
