/** What the JSON writer and the REST API share. Not API. */
@NullMarked
package dev.prebug.core.wire.internal;

import org.jspecify.annotations.NullMarked;
