package dev.prebug.mutation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Marks a test method that starts with a mutation run, and may take its {@link MutationReport} as a
 * parameter. The test is tagged {@code mutation}. Give either {@link #scripts} or {@link #classes}.
 */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@Test
@Tag("mutation")
@ExtendWith(MutationExtension.class)
public @interface MutationTest {
  /** Returns the files or folders of scripts to mutate. */
  String[] scripts() default {};

  /** Returns the classes to mutate. */
  Class<?>[] classes() default {};

  /** Returns the test classes. The default is the class that holds this method. */
  Class<?>[] testedBy() default {};

  /** Returns the file of accepted mutants, if there is one. */
  String accepting() default "";
}
