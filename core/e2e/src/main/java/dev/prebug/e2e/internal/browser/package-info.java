/** Drives Playwright, and is loaded only when a test asks for a page. Not API. */
@NullMarked
package dev.prebug.e2e.internal.browser;

import org.jspecify.annotations.NullMarked;
