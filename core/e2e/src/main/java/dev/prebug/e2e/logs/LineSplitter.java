package dev.prebug.e2e.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.function.Consumer;

/** Cuts bytes into lines. Of a very long line it keeps the start and the end. */
final class LineSplitter {
  static final int CHUNK = 64 * 1024;

  private static final int KEPT_START = 256 * 1024;
  private static final int KEPT_END = 4 * 1024;

  private ByteArrayOutputStream start = new ByteArrayOutputStream();
  private byte[] end = new byte[0];
  private long overflow;
  private boolean afterReturn;

  /** The last {@code limit} bytes of {@code earlier} followed by a range of {@code bytes}. */
  static byte[] lastBytes(byte[] earlier, byte[] bytes, int from, int to, int limit) {
    int added = Math.min(to - from, limit);
    int kept = Math.min(earlier.length, limit - added);
    byte[] last = Arrays.copyOfRange(earlier, earlier.length - kept, earlier.length + added);
    System.arraycopy(bytes, to - added, last, kept, added);
    return last;
  }

  void accept(byte[] bytes, int length, Consumer<String> lines) {
    int from = 0;
    for (int i = 0; i < length; i++) {
      byte next = bytes[i];
      if (next == '\n' || next == '\r') {
        if (next == '\r' || !afterReturn) {
          append(bytes, from, i);
          lines.accept(take());
        }
        from = i + 1;
      }
      afterReturn = next == '\r';
    }
    append(bytes, from, length);
  }

  /** Hands over a last line that has no line break yet. */
  void flush(Consumer<String> lines) {
    if (start.size() > 0) {
      lines.accept(take());
    }
  }

  private void append(byte[] bytes, int from, int to) {
    int fits = Math.min(to - from, KEPT_START - start.size());
    start.write(bytes, from, fits);
    if (from + fits < to) {
      overflow += to - from - fits;
      end = lastBytes(end, bytes, from + fits, to, KEPT_END);
    }
  }

  private String take() {
    String line = start.toString(UTF_8);
    start.reset();
    if (overflow > 0) {
      long dropped = overflow - end.length;
      line += (dropped > 0 ? " [" + dropped + " bytes left out] " : "") + new String(end, UTF_8);
      start = new ByteArrayOutputStream();
      end = new byte[0];
      overflow = 0;
    }
    return line;
  }
}
