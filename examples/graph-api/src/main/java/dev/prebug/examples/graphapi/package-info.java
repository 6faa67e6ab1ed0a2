/** A small REST API on Neo4j, which knows nothing of Prebug. */
@NullMarked
package dev.prebug.examples.graphapi;

import org.jspecify.annotations.NullMarked;
