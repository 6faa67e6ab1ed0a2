package dev.prebug.core.explore;

import java.util.List;

/**
 * A symptom with the history that shows it best.
 *
 * @param companions the symptoms that this history shows in the very same rows
 * @param remarks how it was found
 */
record Case(Trial trial, Symptom symptom, List<Symptom> companions, List<String> remarks) {
  static Case asFound(Trial trial, Symptom symptom) {
    return new Case(trial, symptom, List.of(), List.of());
  }

  Kind kind() {
    return symptom.key().kind();
  }

  boolean needsHistory() {
    return !trial.history.steps().isEmpty();
  }
}
