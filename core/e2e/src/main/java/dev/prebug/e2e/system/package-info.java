/** Ways to reach the system under test: commands, HTTP calls, databases and readiness probes. */
@NullMarked
package dev.prebug.e2e.system;

import org.jspecify.annotations.NullMarked;
