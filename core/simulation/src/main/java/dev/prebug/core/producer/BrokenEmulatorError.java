package dev.prebug.core.producer;

/**
 * A route's handler threw. That is a fault in the emulator, not an answer of the producer, so it
 * fails the test and is no exception for a consumer to catch. To answer 500 on purpose, return
 * {@link Reply#unhandledException}.
 */
public final class BrokenEmulatorError extends AssertionError {
  private static final long serialVersionUID = 1;

  BrokenEmulatorError(String message, Throwable cause) {
    super(message, cause);
  }
}
