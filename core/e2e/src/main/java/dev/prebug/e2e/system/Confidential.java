package dev.prebug.e2e.system;

import java.util.List;

/** A part of an environment that may know secrets, such as a password or a token. */
public interface Confidential {
  /** Values to mask wherever they turn up in the evidence. There are none by default. */
  default List<String> secrets() {
    return List.of();
  }
}
