/** The relaxed pass, which finds and scores the nearest candidate. Not API. */
@NullMarked
package dev.prebug.graph.internal.relax;

import org.jspecify.annotations.NullMarked;
