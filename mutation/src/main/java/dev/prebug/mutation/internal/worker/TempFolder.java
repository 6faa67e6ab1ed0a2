package dev.prebug.mutation.internal.worker;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A worker's own {@code java.io.tmpdir}. A test that is stopped midway cannot tidy up. */
public final class TempFolder {
  private TempFolder() {}

  /** Removes what it can of the folder, without following links. */
  public static void remove(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (IOException | UncheckedIOException ignored) {
      // The worker and its parent both try, so it may be gone. No verdict depends on it.
    }
  }
}
