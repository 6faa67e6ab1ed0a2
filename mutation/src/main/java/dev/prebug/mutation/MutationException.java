package dev.prebug.mutation;

/** A run could not give a result that can be trusted. The message names the test or the cause. */
public final class MutationException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates a failure that has no underlying exception. */
  public MutationException(String message) {
    super(message);
  }

  /** Creates a failure with its underlying exception. */
  public MutationException(String message, Throwable cause) {
    super(message, cause);
  }
}
