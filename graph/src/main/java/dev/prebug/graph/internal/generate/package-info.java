/** The search for edits that make queries match or not match. Not API. */
@NullMarked
package dev.prebug.graph.internal.generate;

import org.jspecify.annotations.NullMarked;
