/** Benchmarks of the clock, the script sandbox and the finders, each beside its peer. */
@NullMarked
package dev.prebug.benchmarks.simulation;

import org.jspecify.annotations.NullMarked;
