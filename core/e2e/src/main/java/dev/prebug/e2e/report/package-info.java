/** The results of a run: failure rates, their intervals, and comparisons of two runs. */
@NullMarked
package dev.prebug.e2e.report;

import org.jspecify.annotations.NullMarked;
