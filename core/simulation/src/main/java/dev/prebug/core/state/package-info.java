/** A consumer's state, read as tables. */
@NullMarked
package dev.prebug.core.state;

import org.jspecify.annotations.NullMarked;
