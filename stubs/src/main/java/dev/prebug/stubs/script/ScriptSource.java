package dev.prebug.stubs.script;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A piece of script text and where it came from.
 *
 * @param name what messages call it: the record's name, or the file's
 * @param file the file that holds it, or null for text that was given in Java or read from a table
 * @param firstLine the line of that file on which the text starts, from 1
 * @param text the script, as delivered
 */
public record ScriptSource(String name, @Nullable Path file, int firstLine, String text) {
  /** Returns a script that is in no file. */
  public static ScriptSource of(String name, String text) {
    return new ScriptSource(name, null, 1, text);
  }

  /** Returns the place of a line of the text, counted from 1. */
  public ScriptLocation at(int lineOfText) {
    return new ScriptLocation(name, file, firstLine + lineOfText - 1);
  }
}
