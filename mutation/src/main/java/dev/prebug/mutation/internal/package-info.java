/** The model that both languages share: sources, mutants, settings and results. */
@NullMarked
package dev.prebug.mutation.internal;

import org.jspecify.annotations.NullMarked;
