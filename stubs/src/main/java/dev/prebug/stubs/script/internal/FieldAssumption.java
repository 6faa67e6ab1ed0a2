package dev.prebug.stubs.script.internal;

/** The choices about how a record's field acts in JavaScript, where no source says. */
public enum FieldAssumption {
  BOOLEAN_EQUALITY("A true/false field equals both true and 'true' under ==."),
  NOT_NULL("An empty field equals '' but not null under ==."),
  OBJECT_EQUALITY("Two date objects are never equal under ==, even for the same time."),
  JSON("JSON.stringify writes a record's field as {}, not as its value.");

  private final String statement;

  FieldAssumption(String statement) {
    this.statement = statement;
  }

  /** Returns the choice in words. */
  public String statement() {
    return statement;
  }
}
