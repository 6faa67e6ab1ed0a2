/** What happened in one simulation, in virtual time. */
@NullMarked
package dev.prebug.core.journal;

import org.jspecify.annotations.NullMarked;
