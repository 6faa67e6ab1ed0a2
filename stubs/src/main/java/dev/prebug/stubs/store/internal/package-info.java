/** The in-memory tables and their query engine. Not API, and free of any script engine. */
@NullMarked
package dev.prebug.stubs.store.internal;

import org.jspecify.annotations.NullMarked;
