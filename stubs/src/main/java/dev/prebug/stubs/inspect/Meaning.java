package dev.prebug.stubs.inspect;

/**
 * One thing that an expression may stand for.
 *
 * @param kind what sort of thing
 * @param name the stub's full name, where there is one
 */
record Meaning(Kind kind, String name) {
  static final Meaning UNKNOWN = new Meaning(Kind.UNKNOWN, "");
  static final Meaning SETTLED = new Meaning(Kind.SETTLED, "");

  enum Kind {
    /** A stubbed global, class or namespace itself, or an application's scope. */
    GLOBAL,
    /** An object of a stubbed class. */
    INSTANCE,
    /** A global that is missing. Its members are missing with it. */
    MISSING,
    /** Something that raises no further question, such as Math or what a missing call returns. */
    SETTLED,
    UNKNOWN
  }

  static Meaning global(String name) {
    return new Meaning(Kind.GLOBAL, name);
  }

  static Meaning instance(String type) {
    return new Meaning(Kind.INSTANCE, type);
  }

  static Meaning missing(String name) {
    return new Meaning(Kind.MISSING, name);
  }
}
