package dev.prebug.graph.internal.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes files that a first line marks as ours, and never replaces one without that line. */
public final class GeneratedFiles {
  private GeneratedFiles() {}

  public static void write(Path file, String header, String body) {
    try {
      if (Files.exists(file)
          && !Files.readString(file).lines().findFirst().orElse(header).equals(header)) {
        throw new IllegalArgumentException(
            "Will not overwrite " + file + ", whose first line is not: " + header);
      }
      Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
      Files.writeString(file, header + "\n" + body);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + file, e);
    }
  }
}
