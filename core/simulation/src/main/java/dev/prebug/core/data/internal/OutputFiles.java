package dev.prebug.core.data.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Writes a file whole or not at all. */
public final class OutputFiles {
  private OutputFiles() {}

  /**
   * Replaces a file, and creates its folder if need be. A failure leaves the old file as it was.
   */
  public static void write(Path file, byte[] content) {
    Path target = file.toAbsolutePath();
    // Not createTempFile, whose files only their owner may read.
    Path draft = target.resolveSibling(".prebug-" + UUID.randomUUID() + ".tmp");
    try {
      Files.createDirectories(target.resolveSibling(""));
      try {
        Files.write(draft, content, StandardOpenOption.CREATE_NEW);
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(
          "Cannot write " + target + ", so it was left as it was. Close it if it is open: " + e, e);
    }
  }
}
