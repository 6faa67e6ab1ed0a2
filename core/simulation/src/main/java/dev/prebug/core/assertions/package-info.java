/** AssertJ assertions for tables, journals and findings; {@code CoreAssertions} creates them. */
@NullMarked
package dev.prebug.core.assertions;

import org.jspecify.annotations.NullMarked;
