/** Turns log lines into events and judges a test's window. Not API. */
@NullMarked
package dev.prebug.e2e.internal.logs;

import org.jspecify.annotations.NullMarked;
