/** JSON exactly as .NET's System.Text.Json and ASP.NET Core write it. */
@NullMarked
package dev.prebug.core.wire;

import org.jspecify.annotations.NullMarked;
