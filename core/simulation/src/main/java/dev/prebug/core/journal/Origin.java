package dev.prebug.core.journal;

/**
 * The line of a consumer's code that did something.
 *
 * @param file the file, relative to what was loaded so that reports are the same on any machine
 * @param line the line in that file, from 1
 */
public record Origin(String file, int line) {
  @Override
  public String toString() {
    return file + ":" + line;
  }
}
