/** Emulates a producer: its state, its commands and jobs, and its REST API as ASP.NET serves it. */
@NullMarked
package dev.prebug.core.producer;

import org.jspecify.annotations.NullMarked;
