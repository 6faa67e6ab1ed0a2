package dev.prebug.stubs.load;

import org.jspecify.annotations.Nullable;

/** A path could not be loaded. The message names the file and, where there is one, the place. */
public final class ExportException extends RuntimeException {
  private static final long serialVersionUID = 1;

  ExportException(String message) {
    super(message);
  }

  ExportException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
