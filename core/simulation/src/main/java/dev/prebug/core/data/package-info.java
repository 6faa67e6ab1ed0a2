/** Tables of test data, read from files as people save them. */
@NullMarked
package dev.prebug.core.data;

import org.jspecify.annotations.NullMarked;
