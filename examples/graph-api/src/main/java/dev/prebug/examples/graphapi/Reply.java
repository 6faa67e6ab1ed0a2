package dev.prebug.examples.graphapi;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A status, and a body to send as JSON. */
record Reply(int status, @Nullable Object body) {
  static Reply error(int status, String message) {
    return new Reply(status, Map.of("error", message));
  }
}
