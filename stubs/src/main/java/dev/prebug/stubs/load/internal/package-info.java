/** The one place where loading and the inspection meet the JavaScript parser. Not API. */
@NullMarked
package dev.prebug.stubs.load.internal;

import org.jspecify.annotations.NullMarked;
