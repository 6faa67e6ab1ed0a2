/** Hands the context of a closed sandbox to the next, once it is proven to be as good as new. */
@NullMarked
package dev.prebug.stubs.internal.js.reuse;

import org.jspecify.annotations.NullMarked;
