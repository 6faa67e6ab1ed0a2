/** Reads files into grids of text, and text into dates and numbers. Not API. */
@NullMarked
package dev.prebug.core.data.internal;

import org.jspecify.annotations.NullMarked;
