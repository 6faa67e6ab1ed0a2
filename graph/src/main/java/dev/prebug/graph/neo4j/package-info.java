/** Reads, edits and watches a live database through the Neo4j Java Driver. */
@NullMarked
package dev.prebug.graph.neo4j;

import org.jspecify.annotations.NullMarked;
