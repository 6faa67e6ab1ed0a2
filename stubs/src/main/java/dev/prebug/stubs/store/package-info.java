/** Declarations of the tables and fields that a team's instance has beyond the stock ones. */
@NullMarked
package dev.prebug.stubs.store;

import org.jspecify.annotations.NullMarked;
