/** Writes the pages and summaries of a run. Not API. */
@NullMarked
package dev.prebug.e2e.internal.evidence;

import org.jspecify.annotations.NullMarked;
