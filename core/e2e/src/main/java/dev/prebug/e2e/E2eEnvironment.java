package dev.prebug.e2e;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the environment of the {@link E2eTest} methods in a class, its subclasses and its nested
 * classes, or of one method. The environment starts before its first test and stops after the run.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Documented
@Inherited
public @interface E2eEnvironment {
  /** The definition, which needs a constructor without parameters. */
  Class<? extends EnvironmentDefinition> value();
}
