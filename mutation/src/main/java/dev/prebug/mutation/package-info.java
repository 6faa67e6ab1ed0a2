/**
 * Mutation testing of scripts and Java classes, starting at {@link dev.prebug.mutation.Mutations}.
 */
@NullMarked
package dev.prebug.mutation;

import org.jspecify.annotations.NullMarked;
