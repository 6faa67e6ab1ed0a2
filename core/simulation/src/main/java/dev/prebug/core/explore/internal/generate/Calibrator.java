package dev.prebug.core.explore.internal.generate;

import dev.prebug.core.explore.internal.diagnose.CoverageNotes;
import dev.prebug.core.explore.internal.diagnose.HistoryRuns;
import dev.prebug.core.explore.internal.model.Calibration;
import dev.prebug.core.explore.internal.model.IntegrationModel;
import dev.prebug.core.explore.internal.model.SyncPath;
import dev.prebug.core.explore.internal.run.RunConditions;
import dev.prebug.core.explore.internal.run.RunOptions;
import dev.prebug.core.explore.internal.run.RunOutcome;
import dev.prebug.core.explore.internal.source.MappingLearner;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Runs a few plain histories, always the same ones, to learn an integration's mappings and paging.
 */
public final class Calibrator {
  private static final int HISTORIES = 8;
  private static final int HISTORIES_FOR_PAGING = 2;
  private static final int STEPS = 12;

  private Calibrator() {}

  /** Returns the integration with what was learned. */
  public static IntegrationModel calibrate(IntegrationModel integration, CoverageNotes coverage) {
    List<RunOutcome> outcomes = new ArrayList<>();
    for (int number = 0; number < (integration.actions().isEmpty() ? 1 : HISTORIES); number++) {
      RunOptions options = number == 0 ? RunOptions.standard().traced() : RunOptions.standard();
      HistoryRuns runs = history(integration, number, options);
      integration.paths().forEach(path -> outcomes.add(runs.outcome(RunConditions.prompt(path))));
    }
    boolean pages =
        outcomes.stream().anyMatch(outcome -> !outcome.source().pagedRoutes().isEmpty());
    Set<List<String>> small = pages ? routesForSmallPages(integration, coverage) : Set.of();
    Calibration learned =
        new Calibration(
            (path, route) -> small.contains(List.of(path, route)),
            MappingLearner.learn(integration, outcomes, coverage::observe));
    coverage.noteMappings(learned);
    return integration.with(learned);
  }

  /**
   * A consumer that stops at the first short page is right as long as it gets the size it asks for.
   */
  private static Set<List<String>> routesForSmallPages(
      IntegrationModel integration, CoverageNotes coverage) {
    IntegrationModel allSmall = integration.with(new Calibration((path, route) -> true, Map.of()));
    Map<List<String>, Boolean> copes = new LinkedHashMap<>();
    for (int number = 0; number < HISTORIES_FOR_PAGING; number++) {
      HistoryRuns runs = history(allSmall, number, RunOptions.standard());
      for (SyncPath path : integration.paths()) {
        runs.outcome(RunConditions.prompt(path))
            .source()
            .pagedRoutes()
            .forEach(
                (route, follows) ->
                    copes.merge(List.of(path.name(), route), follows, Boolean::logicalOr));
      }
    }
    copes.forEach(
        (place, follows) -> {
          if (!follows) {
            coverage.note(
                "'%s' never went on after a short page of %s, so those pages were not made smaller."
                    .formatted(place.get(0), place.get(1)));
          }
        });
    copes.values().removeIf(follows -> !follows);
    return copes.keySet();
  }

  private static HistoryRuns history(IntegrationModel integration, int number, RunOptions options) {
    SplittableRandom random = new SplittableRandom(-1 - number);
    List<Move> plan =
        integration.actions().isEmpty()
            ? List.of()
            : HistoryPlanner.plan(integration, random, STEPS, List.of(), false);
    return HistoryGenerator.seeded(integration, random, plan, Map.of()).run(integration, options);
  }
}
