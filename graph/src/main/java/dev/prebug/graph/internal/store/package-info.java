/** The graph in memory. Not API. */
@NullMarked
package dev.prebug.graph.internal.store;

import org.jspecify.annotations.NullMarked;
