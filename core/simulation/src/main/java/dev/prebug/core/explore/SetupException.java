package dev.prebug.core.explore;

/** The integration is described wrongly. Unlike any other exception, this is not a finding. */
final class SetupException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  SetupException(String message) {
    super(message);
  }
}
