package dev.prebug.e2e.logs;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * The part of one log file that has been read. It is recognised by its first and last bytes, since
 * rotation may rename, copy or compress the file.
 */
final class Generation {
  private static final int SAMPLE = 1024;

  private final LineSplitter splitter = new LineSplitter();
  private byte[] head = new byte[0];
  private byte[] tail = new byte[0];
  private long length;

  /** A generation in which the stream's first {@code size} bytes count as read. */
  static Generation skipping(InputStream in, long size) throws IOException {
    var generation = new Generation();
    int sample = (int) Math.min(SAMPLE, size);
    generation.head = in.readNBytes(sample);
    long rest = size - sample;
    in.skipNBytes(Math.max(0, rest - SAMPLE));
    byte[] last = in.readNBytes((int) Math.min(SAMPLE, rest));
    generation.tail = LineSplitter.lastBytes(generation.head, last, 0, last.length, SAMPLE);
    generation.length = size;
    return generation;
  }

  long length() {
    return length;
  }

  /** Whether the stream begins with this generation. If so, it now stands at the unread part. */
  boolean begins(InputStream in) throws IOException {
    try {
      Generation other = skipping(in, length);
      return Arrays.equals(head, other.head) && Arrays.equals(tail, other.tail);
    } catch (EOFException shorter) {
      return false;
    }
  }

  /** Whether a stream of this size is an unfinished copy of this generation. */
  boolean covers(InputStream in, long size) throws IOException {
    int sample = (int) Math.min(head.length, size);
    return size < length && Arrays.equals(Arrays.copyOf(head, sample), in.readNBytes(sample));
  }

  /** Reads up to {@code end}, so that a fast writer cannot keep the reader here for ever. */
  void read(InputStream in, long end, Consumer<String> lines) throws IOException {
    var chunk = new byte[LineSplitter.CHUNK];
    int count;
    while (length < end && (count = in.read(chunk)) > 0) {
      if (head.length < SAMPLE) {
        head =
            LineSplitter.lastBytes(head, chunk, 0, Math.min(count, SAMPLE - head.length), SAMPLE);
      }
      tail = LineSplitter.lastBytes(tail, chunk, 0, count, SAMPLE);
      length += count;
      splitter.accept(chunk, count, lines);
    }
  }

  void flush(Consumer<String> lines) {
    splitter.flush(lines);
  }
}
