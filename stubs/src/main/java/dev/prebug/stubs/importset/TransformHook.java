package dev.prebug.stubs.importset;

/** The moments at which a transform script can run. */
public enum TransformHook {
  /** Before the first row. {@code ignore} or {@code error} stops the run. */
  ON_START("onStart"),
  /**
   * After a row's coalesce lookup. {@code ignore} skips the row and {@code error} halts the set.
   */
  ON_BEFORE("onBefore"),
  /** After a row was written or ignored. {@code error} halts the set. */
  ON_AFTER("onAfter"),
  /** After the last row. */
  ON_COMPLETE("onComplete"),
  /**
   * Before a referenced row is created. {@code ignore} prevents it; {@code error} rejects the row.
   */
  ON_FOREIGN_INSERT("onForeignInsert"),
  /** Before a choice is created. {@code ignore} prevents it; {@code error} rejects the row. */
  ON_CHOICE_CREATE("onChoiceCreate"),
  /** When a row is rejected over a reference or a choice. */
  ON_REJECT("onReject");

  private final String when;

  TransformHook(String when) {
    this.when = when;
  }

  /** Returns the platform's name for this moment, such as {@code onBefore}. */
  public String when() {
    return when;
  }
}
