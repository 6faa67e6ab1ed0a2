package dev.prebug.core.producer;

/** A command that the real system would refuse too, such as ending what has never begun. */
public final class CommandRejectedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Creates the refusal with its reason. */
  public CommandRejectedException(String reason) {
    super(reason);
  }
}
