/** Works out from values and titles which columns of a dataset are ids, and what they refer to. */
@NullMarked
package dev.prebug.core.data.internal.ids;

import org.jspecify.annotations.NullMarked;
