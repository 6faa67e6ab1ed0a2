/** Reads the files in which teams hold their ServiceNow applications, without running anything. */
@NullMarked
package dev.prebug.stubs.load;

import org.jspecify.annotations.NullMarked;
