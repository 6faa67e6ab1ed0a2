/** Resets that give each test a clean start. */
@NullMarked
package dev.prebug.e2e.reset;

import org.jspecify.annotations.NullMarked;
