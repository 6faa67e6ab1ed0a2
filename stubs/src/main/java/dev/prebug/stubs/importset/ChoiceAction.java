package dev.prebug.stubs.importset;

/** What a field map does with a value that matches no referenced row or choice. */
public enum ChoiceAction {
  /** Creates the row or choice. This is the default, as on the platform's form. */
  CREATE,
  /** Leaves the target field as it is. */
  IGNORE,
  /** Saves nothing of the row. */
  REJECT
}
