package dev.prebug.stubs.load;

import java.nio.file.Path;

/**
 * A record or file that was found but not loaded.
 *
 * @param type the record's table, or {@code file}
 * @param name the record's or the file's name
 * @param file the file that holds it
 * @param line the line on which it starts
 * @param reason why it was not loaded
 */
public record Skipped(String type, String name, Path file, int line, String reason) {
  static Skipped file(Path file, String reason) {
    return new Skipped("file", String.valueOf(file.getFileName()), file, 1, reason);
  }

  @Override
  public String toString() {
    return type + " " + name + " (" + file + ":" + line + "): " + reason;
  }
}
