/** The report of a run: findings, observations, scenarios and what was not simulated. */
@NullMarked
package dev.prebug.core.report;

import org.jspecify.annotations.NullMarked;
