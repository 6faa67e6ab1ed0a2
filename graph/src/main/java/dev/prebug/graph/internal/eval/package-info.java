/** The exact evaluator, which decides whether a query has a row. Not API. */
@NullMarked
package dev.prebug.graph.internal.eval;

import org.jspecify.annotations.NullMarked;
