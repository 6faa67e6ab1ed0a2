/** Transform maps declared in Java, for teams that have no export of theirs. */
@NullMarked
package dev.prebug.stubs.importset;

import org.jspecify.annotations.NullMarked;
