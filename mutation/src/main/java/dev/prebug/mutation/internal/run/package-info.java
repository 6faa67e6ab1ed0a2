/** One run: select the mutants, prove the tests, judge each mutant. */
@NullMarked
package dev.prebug.mutation.internal.run;

import org.jspecify.annotations.NullMarked;
