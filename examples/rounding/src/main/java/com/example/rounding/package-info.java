/** A class whose tests cover nearly every line and notice little. */
@NullMarked
package com.example.rounding;

import org.jspecify.annotations.NullMarked;
