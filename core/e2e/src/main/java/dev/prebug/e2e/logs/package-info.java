/** Where the services' logs come from, and what counts as an error in them. */
@NullMarked
package dev.prebug.e2e.logs;

import org.jspecify.annotations.NullMarked;
