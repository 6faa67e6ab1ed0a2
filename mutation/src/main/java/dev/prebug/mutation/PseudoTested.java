package dev.prebug.mutation;

import java.nio.file.Path;

/**
 * A function that tests run, and whose whole body can be removed without any of them failing.
 *
 * @param function its name
 * @param file the file that holds it
 * @param line the line on which its body starts
 */
public record PseudoTested(String function, Path file, int line) {
  @Override
  public String toString() {
    return function + " (" + file + ":" + line + ")";
  }
}
