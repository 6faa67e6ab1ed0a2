package dev.prebug.e2e;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Marks a method as an end-to-end test, in place of {@code @Test}.
 *
 * <p>Each attempt waits for its turn on the {@linkplain E2eEnvironment environment}, resets it,
 * runs the method, waits for background work, reads the logs and saves evidence. With no
 * environment declared, the test is still repeated, retried and reported.
 *
 * <p>The method may take an {@link Attempt}, its {@link EnvironmentDefinition} and Playwright's
 * {@code Page}. It honours the JUnit configuration parameters {@code prebug.repeat}, {@code
 * prebug.retries}, {@code prebug.filter} and {@code prebug.versions}.
 */
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@Documented
@TestTemplate
// Whether there is another attempt depends on how the previous one ended.
@Execution(ExecutionMode.SAME_THREAD)
@ExtendWith(E2eExtension.class)
public @interface E2eTest {}
