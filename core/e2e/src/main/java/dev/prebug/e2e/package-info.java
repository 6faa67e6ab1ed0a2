/** Fixtures for tests against a real environment. Start at {@link dev.prebug.e2e.E2eTest}. */
@NullMarked
package dev.prebug.e2e;

import org.jspecify.annotations.NullMarked;
