/** A web shop, and a warehouse system in plain Java that follows its orders and stock. */
@NullMarked
package dev.prebug.examples.orders;

import org.jspecify.annotations.NullMarked;
