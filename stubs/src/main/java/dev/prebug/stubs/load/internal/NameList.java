package dev.prebug.stubs.load.internal;

/** Reads a list of names that are set apart by spaces, and in which a star is any text. */
final class NameList {
  private NameList() {}

  static String toRegex(String names) {
    return names.replace("*", ".*").replaceAll("\\s+", "|");
  }
}
