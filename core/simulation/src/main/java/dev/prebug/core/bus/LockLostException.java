package dev.prebug.core.bus;

/** A message was settled or renewed after its lock had ended. */
public final class LockLostException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  LockLostException(String message) {
    super(message);
  }
}
