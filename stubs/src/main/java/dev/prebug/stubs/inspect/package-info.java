/** Tells a team, without running anything, what its scripts use that is not modelled. */
@NullMarked
package dev.prebug.stubs.inspect;

import org.jspecify.annotations.NullMarked;
