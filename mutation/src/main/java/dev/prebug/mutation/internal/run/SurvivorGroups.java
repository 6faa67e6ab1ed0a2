package dev.prebug.mutation.internal.run;

import dev.prebug.mutation.internal.model.MutationPlan.PlannedMutant;
import dev.prebug.mutation.internal.model.SourceChange;
import dev.prebug.mutation.internal.protocol.WorkerMessages.Activation;
import dev.prebug.mutation.internal.run.Baseline.BaselineTest;
import dev.prebug.mutation.internal.run.TrialSender.Manner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Packs survivors into groups that one new JVM can confirm together. A group passes in the warm JVM
 * first, so that a failure in the new one points at state which earlier runs had left.
 */
record SurvivorGroups(Baseline baseline, TrialSender warm) {
  static Activation activationOf(List<PlannedMutant> group) {
    return new Activation(
        group.stream().map(PlannedMutant::number).collect(Collectors.toSet()), Map.of(), false);
  }

  List<List<PlannedMutant>> of(List<PlannedMutant> survivors) throws InterruptedException {
    List<List<PlannedMutant>> groups = new ArrayList<>();
    for (PlannedMutant survivor : survivors) {
      groupFor(survivor, groups).add(survivor);
    }
    return groups;
  }

  private List<PlannedMutant> groupFor(PlannedMutant survivor, List<List<PlannedMutant>> groups)
      throws InterruptedException {
    // A script has one mutant on at a time.
    for (List<PlannedMutant> group : warm.isScripts() ? List.<List<PlannedMutant>>of() : groups) {
      if (fits(survivor, group)) {
        return group;
      }
    }
    groups.add(new ArrayList<>());
    return groups.get(groups.size() - 1);
  }

  private boolean fits(PlannedMutant survivor, List<PlannedMutant> group)
      throws InterruptedException {
    List<BaselineTest> tests = baseline.affectedBy(survivor);
    List<PlannedMutant> together =
        group.stream()
            .filter(other -> tests.stream().anyMatch(test -> test.isAffectedBy(other)))
            .collect(Collectors.toCollection(ArrayList::new));
    together.add(survivor);
    return together.size() == 1
        || (together.stream().noneMatch(SurvivorGroups::mayHideAnother)
            && warm.run(tests, activationOf(together), Manner.QUICK).failures().isEmpty());
  }

  /** A method that only returns true would not see that another mutant has saved nothing. */
  private static boolean mayHideAnother(PlannedMutant survivor) {
    SourceChange change = survivor.change();
    return change.operator().equals(SourceChange.BODY) && !change.description().endsWith("{}");
  }
}
