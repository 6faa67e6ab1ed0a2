/** Script mutants, made on the tree of GraalJS's parser. */
@NullMarked
package dev.prebug.mutation.internal.script;

import org.jspecify.annotations.NullMarked;
