/** Generates JUnit tests, with their fixtures, for an HTTP API on Neo4j. */
@NullMarked
package dev.prebug.graph.api;

import org.jspecify.annotations.NullMarked;
