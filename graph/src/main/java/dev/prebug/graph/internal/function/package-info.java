/** Cypher's built-in functions. Not API. */
@NullMarked
package dev.prebug.graph.internal.function;

import org.jspecify.annotations.NullMarked;
