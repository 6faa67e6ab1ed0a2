package dev.prebug.core.data;

/** A file cannot be read, or can be read in more than one way. The message names the place. */
public final class DataException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Creates the failure. */
  public DataException(String message) {
    super(message);
  }

  /** Creates the failure with its cause. */
  public DataException(String message, Throwable cause) {
    super(message, cause);
  }
}
