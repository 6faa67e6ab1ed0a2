/** Starts, watches and ends the child JVMs. */
@NullMarked
package dev.prebug.mutation.internal.process;

import org.jspecify.annotations.NullMarked;
