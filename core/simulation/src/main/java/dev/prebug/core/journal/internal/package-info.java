/** What the emulated servers share when they write to a journal. Not API. */
@NullMarked
package dev.prebug.core.journal.internal;

import org.jspecify.annotations.NullMarked;
