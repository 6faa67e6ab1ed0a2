package dev.prebug.core.explore;

import dev.prebug.core.explore.Mismatch.Effect;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a probe saw in one history: mismatches with one effect, or incidents with one cause. */
record Symptom(Key key, Probe probe, List<Mismatch> mismatches, List<Incident> incidents) {
  /**
   * Recognises a symptom in another history.
   *
   * @param context the path and the faults, or the identity of the incidents
   */
  record Key(Kind kind, String context, @Nullable Effect effect) {}

  /** Whether it might be gone if the runs had waited longer. */
  boolean mayBeLag() {
    return incidents.stream().allMatch(i -> i.moment() == Incident.Moment.AT_THE_END);
  }

  Set<String> rows() {
    return mismatches.stream()
        .map(mismatch -> mismatch.effect().table() + " " + mismatch.item().key())
        .collect(Collectors.toSet());
  }

  /** Whether both come from one comparison and hit the very same rows, as one cause would. */
  boolean goesWith(Symptom other) {
    return !mismatches.isEmpty() && probe.equals(other.probe) && rows().equals(other.rows());
  }
}
