package dev.prebug.core.explore;

import java.util.Locale;

/** The kinds of finding. Where two see the same effect, the earlier is the better explanation. */
enum Kind {
  EXCEPTION,
  NONDETERMINISM,
  INVARIANT,
  LATENESS,
  IDEMPOTENCE,
  PARITY,
  FAULT,
  COINCIDENCE,
  UNDECIDED;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
