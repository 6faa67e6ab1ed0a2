package dev.prebug.e2e;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Says that an {@link E2eTest} fails because of a bug that is not fixed yet. JUnit reports such a
 * failure as aborted. When every attempt passes, the test fails, so that the annotation is removed.
 *
 * <p>It never excuses an environment that did not come up, a failed reset or an unreadable log.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Documented
@ExtendWith(E2eExtension.class)
public @interface KnownError {
  /** What is wrong, such as a ticket's number and title. */
  String value();

  /**
   * A regular expression that must be found in each of the attempt's problems. Any other failure
   * then still fails the test.
   */
  String matching() default "";

  /** Whether the error comes only sometimes. Passing is then reported without failing the test. */
  boolean intermittent() default false;
}
