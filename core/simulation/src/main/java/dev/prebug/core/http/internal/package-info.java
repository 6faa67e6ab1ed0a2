/** What the emulated servers share. Not API. */
@NullMarked
package dev.prebug.core.http.internal;

import org.jspecify.annotations.NullMarked;
