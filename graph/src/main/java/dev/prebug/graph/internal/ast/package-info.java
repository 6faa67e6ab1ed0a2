/** The syntax tree of a query, with each variable resolved to a slot of the row. Not API. */
@NullMarked
package dev.prebug.graph.internal.ast;

import org.jspecify.annotations.NullMarked;
