/** How far a graph is from satisfying a Cypher query, why, and the data that closes the gap. */
@NullMarked
package dev.prebug.graph;

import org.jspecify.annotations.NullMarked;
