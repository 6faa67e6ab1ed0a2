package dev.prebug.core.http;

/** A simulated time-out or lost connection. The caller treats it as its real client would. */
public final class NoAnswerException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Creates the failure with what a client would be told. */
  public NoAnswerException(String message) {
    super(message);
  }
}
