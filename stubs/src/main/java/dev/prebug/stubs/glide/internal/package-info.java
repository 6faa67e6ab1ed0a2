/** The platform behind the scripts: its stubs, rules, events, jobs and REST. Not API. */
@NullMarked
package dev.prebug.stubs.glide.internal;

import org.jspecify.annotations.NullMarked;
