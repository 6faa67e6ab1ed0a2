package dev.prebug.graph.internal.store;

/**
 * The strings of a column in one block of memory, so that a pass over them does not chase pointers.
 */
public final class PackedTexts {
  public final String block;
  // Each string is followed by one separator; a value that is no string takes no room at all.
  private final int[] starts;

  PackedTexts(Object[] values) {
    StringBuilder all = new StringBuilder();
    starts = new int[values.length + 1];
    for (int code = 0; code < values.length; code++) {
      if (values[code] instanceof String text) {
        all.append(text).append(' ');
      }
      starts[code + 1] = all.length();
    }
    block = all.toString();
  }

  public int size() {
    return starts.length - 1;
  }

  public int start(int code) {
    return starts[code];
  }

  /** The length of the value, or -1 if it is no string. */
  public int length(int code) {
    return starts[code + 1] - starts[code] - 1;
  }

  /** The code of this string, or -1. */
  public int find(String text) {
    for (int code = 0; code < size(); code++) {
      if (length(code) == text.length()
          && endsAlike(code, text)
          && block.startsWith(text, starts[code])) {
        return code;
      }
    }
    return -1;
  }

  /** Names and ids often start alike, but seldom end so. */
  private boolean endsAlike(int code, String text) {
    return text.isEmpty() || block.charAt(starts[code + 1] - 2) == text.charAt(text.length() - 1);
  }
}
