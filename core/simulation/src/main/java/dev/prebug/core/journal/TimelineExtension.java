package dev.prebug.core.journal;

import dev.prebug.clock.VirtualTimeExtension;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.opentest4j.TestAbortedException;

/** The extension behind {@link TimelineOnFailure}, for annotations that want to include it. */
public final class TimelineExtension implements AfterEachCallback {
  private final Consumer<String> printer;

  /** Creates the extension, which prints to standard output. */
  public TimelineExtension() {
    this(text -> System.out.print(text));
  }

  TimelineExtension(Consumer<String> printer) {
    this.printer = printer;
  }

  @Override
  public void afterEach(ExtensionContext context) {
    if (context
        .getExecutionException()
        .filter(e -> !(e instanceof TestAbortedException))
        .isEmpty()) {
      return;
    }
    Journal journal = Journal.of(VirtualTimeExtension.clockOf(context));
    if (journal.size() > 0) {
      // One call, so that tests that fail in parallel do not mix their lines.
      printer.accept(
          context.getRequiredTestClass().getSimpleName()
              + "."
              + context.getDisplayName()
              + " failed. "
              + journal.timeline());
    }
  }
}
