package dev.prebug.core.explore.internal.diagnose;

import dev.prebug.core.explore.internal.model.SymptomKind;
import dev.prebug.core.explore.internal.model.TableMismatch;
import dev.prebug.core.explore.internal.model.TableMismatch.Effect;
import dev.prebug.core.explore.internal.run.RunIncident;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a check saw in one history: mismatches with one effect, or incidents with one cause. */
public record Symptom(
    Key key, OutcomeCheck check, List<TableMismatch> mismatches, List<RunIncident> incidents) {
  /**
   * Recognises a symptom in another history.
   *
   * @param context the path and the faults, or the identity of the incidents
   */
  record Key(SymptomKind kind, String context, @Nullable Effect effect) {}

  TableMismatch first() {
    return mismatches.get(0);
  }

  /** Whether it might be gone if the runs had waited longer. */
  boolean mayBeLag() {
    return incidents.stream().allMatch(i -> i.moment() == RunIncident.Moment.AT_THE_END);
  }

  Set<String> rows() {
    return mismatches.stream()
        .map(mismatch -> mismatch.table() + " " + mismatch.item().key())
        .collect(Collectors.toSet());
  }

  /** Whether both come from one comparison and hit the very same rows, as one cause would. */
  boolean goesWith(Symptom other) {
    return !mismatches.isEmpty() && check.equals(other.check) && rows().equals(other.rows());
  }
}
