/** Translates the parse tree of Neo4j's grammar into our syntax tree. Not API. */
@NullMarked
package dev.prebug.graph.internal.parse;

import org.jspecify.annotations.NullMarked;
