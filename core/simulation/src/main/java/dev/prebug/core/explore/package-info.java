/** Finds bugs without being told where they are: describe an integration, then run the finders. */
@NullMarked
package dev.prebug.core.explore;

import org.jspecify.annotations.NullMarked;
