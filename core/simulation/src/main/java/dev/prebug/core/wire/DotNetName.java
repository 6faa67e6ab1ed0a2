package dev.prebug.core.wire;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The name in the C# source of a record component or enum constant, where the Java name does not
 * give it. Naming policies apply to this name, as they do in .NET.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface DotNetName {
  /** The C# name, such as {@code URLValue} or {@code OnLeave}. */
  String value();
}
