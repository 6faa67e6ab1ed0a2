package dev.prebug.e2e;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Says that a service must log a matching entry during an {@link E2eTest}. Matching errors do not
 * fail the test; it fails if no match comes.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Documented
@ExtendWith(E2eExtension.class)
public @interface ExpectLog {
  /** A regular expression, searched for in whole entries of any level, stack traces included. */
  String value();
}
