/** Virtual time: a clock that moves only when told to, and runs the tasks that fall due. */
@NullMarked
package dev.prebug.clock;

import org.jspecify.annotations.NullMarked;
