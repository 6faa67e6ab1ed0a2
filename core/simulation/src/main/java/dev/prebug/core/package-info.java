/** The entry point of the simulation's AssertJ assertions. */
@NullMarked
package dev.prebug.core;

import org.jspecify.annotations.NullMarked;
