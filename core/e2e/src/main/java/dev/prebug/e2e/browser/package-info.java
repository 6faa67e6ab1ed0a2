/** Settings for the browser. This package needs Playwright on the class path. */
@NullMarked
package dev.prebug.e2e.browser;

import org.jspecify.annotations.NullMarked;
