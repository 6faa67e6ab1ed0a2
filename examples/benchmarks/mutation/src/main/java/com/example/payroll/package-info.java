/** The code on which Prebug and pitest-maven are compared. */
@NullMarked
package com.example.payroll;

import org.jspecify.annotations.NullMarked;
