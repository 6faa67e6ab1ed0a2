package dev.prebug.examples.hrsync;

import java.nio.file.Path;

/** The two sets of consumer scripts. */
public enum Scripts {
  /** What the consultants handed over. */
  AS_DELIVERED("as-delivered"),

  /** The same four scripts, mended. */
  CORRECTED("corrected");

  private final String folder;

  Scripts(String folder) {
    this.folder = folder;
  }

  /** Returns the folder that holds them. */
  public Path path() {
    return HrSync.HOME.resolve("servicenow").resolve(folder);
  }
}
