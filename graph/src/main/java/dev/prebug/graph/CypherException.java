package dev.prebug.graph;

/**
 * A query that is not valid Cypher, or that fails as it would in Neo4j, as on a division by zero.
 */
public class CypherException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /**
   * Creates the exception.
   *
   * @param message what is wrong, and where
   */
  public CypherException(String message) {
    super(message);
  }
}
