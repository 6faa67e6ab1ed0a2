/** Steps in order on one cumulative state, written in Java or kept in a sheet. */
@NullMarked
package dev.prebug.core.scenario;

import org.jspecify.annotations.NullMarked;
