/** An HR service and the ServiceNow scripts that consume it, tested before either is deployed. */
@NullMarked
package dev.prebug.examples.hrsync;

import org.jspecify.annotations.NullMarked;
