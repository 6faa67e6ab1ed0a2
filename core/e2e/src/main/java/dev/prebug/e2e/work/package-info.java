/** The background jobs of the system under test. */
@NullMarked
package dev.prebug.e2e.work;

import org.jspecify.annotations.NullMarked;
