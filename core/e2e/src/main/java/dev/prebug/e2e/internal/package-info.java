/** Helpers that the other packages share. Not API. */
@NullMarked
package dev.prebug.e2e.internal;

import org.jspecify.annotations.NullMarked;
