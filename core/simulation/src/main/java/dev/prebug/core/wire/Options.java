package dev.prebug.core.wire;

import org.jspecify.annotations.Nullable;

/**
 * The counterpart of {@code JsonSerializerOptions}.
 *
 * @param enums the policy of the string enum converter, or null if there is none
 * @param lenient whether reading ignores the case of names and takes numbers in quotes
 */
record Options(
    Naming properties,
    Naming keys,
    @Nullable Naming enums,
    Omit omit,
    boolean relaxed,
    boolean lenient) {
  static final Options DEFAULTS =
      new Options(Naming.AS_DECLARED, Naming.AS_DECLARED, null, Omit.NOTHING, false, false);
  static final Options WEB =
      new Options(Naming.CAMEL_CASE, Naming.AS_DECLARED, null, Omit.NOTHING, false, true);

  /** System.Text.Json's own limit on nesting. */
  static final int MAX_DEPTH = 64;

  enum Omit {
    NOTHING,
    NULLS,
    DEFAULTS
  }

  Options withProperties(Naming policy) {
    return new Options(policy, keys, enums, omit, relaxed, lenient);
  }

  Options withKeys(Naming policy) {
    return new Options(properties, policy, enums, omit, relaxed, lenient);
  }

  Options withEnums(Naming policy) {
    return new Options(properties, keys, policy, omit, relaxed, lenient);
  }

  Options withOmit(Omit what) {
    return new Options(properties, keys, enums, what, relaxed, lenient);
  }

  Options withRelaxedEscaping() {
    return new Options(properties, keys, enums, omit, true, lenient);
  }
}
