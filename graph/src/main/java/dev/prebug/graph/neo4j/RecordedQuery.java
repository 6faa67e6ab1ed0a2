package dev.prebug.graph.neo4j;

import java.util.Map;

/**
 * A query as an application handed it to the driver.
 *
 * @param text the Cypher
 * @param parameters the parameters as plain Java values, ready for {@code distanceTo}
 */
public record RecordedQuery(String text, Map<String, Object> parameters) {}
