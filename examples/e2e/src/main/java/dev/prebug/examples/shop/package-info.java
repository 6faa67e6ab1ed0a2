/** A small web shop that stands in for a team's application. It knows nothing of Prebug. */
@NullMarked
package dev.prebug.examples.shop;

import org.jspecify.annotations.NullMarked;
