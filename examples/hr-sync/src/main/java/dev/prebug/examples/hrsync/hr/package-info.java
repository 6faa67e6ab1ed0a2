/** The emulator of the C# HR service. */
@NullMarked
package dev.prebug.examples.hrsync.hr;

import org.jspecify.annotations.NullMarked;
