package dev.prebug.clock;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives each test a fresh {@link VirtualClock}, as a parameter of the test, its constructor or its
 * {@code BeforeEach} and {@code AfterEach} methods. The annotation nearest to the test counts.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(VirtualTimeExtension.class)
public @interface VirtualTime {
  /** The start as an ISO date, or date and time, in {@link #zone}; an offset may follow a time. */
  String start() default VirtualTimeExtension.DEFAULT_START;

  /** The clock's zone, such as {@code Europe/Oslo}. */
  String zone() default VirtualTimeExtension.DEFAULT_ZONE;
}
