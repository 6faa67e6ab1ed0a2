/** HTTP without a socket: requests, responses and whatever answers them. */
@NullMarked
package dev.prebug.core.http;

import org.jspecify.annotations.NullMarked;
