/** Java mutants, made by PIT's engine. */
@NullMarked
package dev.prebug.mutation.internal.bytecode;

import org.jspecify.annotations.NullMarked;
