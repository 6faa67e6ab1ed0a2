/** A simulated ServiceNow instance that runs a team's server scripts unchanged, in virtual time. */
@NullMarked
package dev.prebug.stubs;

import org.jspecify.annotations.NullMarked;
