package dev.prebug.core.explore.internal.diagnose;

import dev.prebug.core.explore.internal.model.SymptomKind;
import java.util.List;

/**
 * A symptom with the history that shows it best.
 *
 * @param companions the other symptoms that this history shows in the very same rows
 * @param remarks how it was found
 * @param awkwardness the awkward values and dates that it cannot do without
 */
public record SymptomExample(
    HistoryRuns runs,
    Symptom symptom,
    List<Symptom> companions,
    List<String> remarks,
    List<String> awkwardness) {
  public static SymptomExample asFound(HistoryRuns runs, Symptom symptom) {
    return new SymptomExample(runs, symptom, List.of(), List.of(), List.of());
  }

  SymptomExample showing(Symptom other, List<Symptom> together) {
    return new SymptomExample(runs, other, together, remarks, awkwardness);
  }

  SymptomKind kind() {
    return symptom.key().kind();
  }

  boolean isAwkward() {
    return !awkwardness.isEmpty();
  }

  int steps() {
    return runs.history.steps().size();
  }

  boolean needsHistory() {
    return steps() > 0;
  }

  boolean hasCompanion(SymptomExample other) {
    return companions.stream().anyMatch(each -> each.key().equals(other.symptom.key()));
  }
}
