package dev.prebug.e2e.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;

/** A lock that also holds against other JVMs, such as Surefire's forks. */
public final class FileMutex implements AutoCloseable {
  private static final Duration LONGEST_WAIT = Duration.ofHours(1);

  private final FileChannel channel;

  private FileMutex(FileChannel channel) {
    this.channel = channel;
  }

  /** Waits until the file's lock is free, and takes it. */
  public static FileMutex acquire(Path file) {
    FileMutex mutex;
    try {
      Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
      mutex =
          new FileMutex(
              FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot open " + file, e);
    }
    try {
      if (!Poll.until(LONGEST_WAIT, mutex::tryLock)) {
        throw new IllegalStateException("Another test run has held " + file + " for an hour");
      }
      return mutex;
    } catch (RuntimeException e) {
      mutex.close();
      throw e;
    }
  }

  private boolean tryLock() {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException heldInThisJvm) {
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
