package dev.prebug.core.journal;

import dev.prebug.clock.VirtualTimeExtension;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/** Prints the {@link Journal#timeline} of a test's virtual clock if that test fails. */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith({VirtualTimeExtension.class, TimelineExtension.class})
public @interface TimelineOnFailure {}
