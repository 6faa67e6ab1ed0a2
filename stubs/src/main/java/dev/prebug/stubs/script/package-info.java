/**
 * The ways into the sandbox: stubs that scripts can call, and the seam that all script text passes.
 */
@NullMarked
package dev.prebug.stubs.script;

import org.jspecify.annotations.NullMarked;
