package dev.prebug.stubs.script;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A line of a script.
 *
 * @param script the script's name
 * @param file the file that holds it, if any
 * @param line the line of that file, or of the text where there is no file, from 1
 */
public record ScriptLocation(String script, @Nullable Path file, int line) {
  /** Returns {@code HrSync.js:12}, led by the script's name where the file's does not tell it. */
  @Override
  public String toString() {
    if (file == null) {
      return script + ":" + line;
    }
    String fileName = String.valueOf(file.getFileName());
    return fileName.startsWith(script)
        ? fileName + ":" + line
        : script + " (" + fileName + ":" + line + ")";
  }
}
