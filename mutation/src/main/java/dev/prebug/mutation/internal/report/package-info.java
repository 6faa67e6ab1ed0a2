/** The reports and the file of accepted mutants. */
@NullMarked
package dev.prebug.mutation.internal.report;

import org.jspecify.annotations.NullMarked;
