/** What runs inside a child JVM, and the messages that it exchanges with its parent. */
@NullMarked
package dev.prebug.mutation.internal.worker;

import org.jspecify.annotations.NullMarked;
