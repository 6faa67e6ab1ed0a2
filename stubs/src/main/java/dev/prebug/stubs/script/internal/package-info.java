/** The GraalJS sandbox and the registry of stubs. Not API. */
@NullMarked
package dev.prebug.stubs.script.internal;

import org.jspecify.annotations.NullMarked;
