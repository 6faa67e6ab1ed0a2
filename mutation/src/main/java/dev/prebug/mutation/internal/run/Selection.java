package dev.prebug.mutation.internal.run;

import dev.prebug.mutation.MutationException;
import dev.prebug.mutation.internal.Change;
import dev.prebug.mutation.internal.Plan;
import dev.prebug.mutation.internal.Result;
import dev.prebug.mutation.internal.RunResult;
import dev.prebug.mutation.internal.Settings;
import dev.prebug.mutation.internal.Shard;
import dev.prebug.mutation.internal.report.JsonReport;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Narrows a plan down to the mutants that this run is asked to pay for. */
final class Selection {
  private final @Nullable String changedSince;
  private final @Nullable Path earlierReport;
  private final Shard shard;

  Selection(Settings settings) {
    changedSince =
        settings.changedSince != null
            ? settings.changedSince
            : settings.parameter("changedSince").orElse(null);
    earlierReport = settings.survivorsOf;
    shard =
        settings.shard != null
            ? settings.shard
            : settings.parameter("shard").map(Shard::parse).orElse(Shard.WHOLE);
  }

  Shard shard() {
    return shard;
  }

  @Nullable Path earlierReport() {
    return earlierReport == null ? null : JsonReport.fileAt(earlierReport);
  }

  String description() {
    StringJoiner parts = new StringJoiner(", ");
    if (changedSince != null) {
      parts.add("lines changed since " + changedSince);
    }
    if (earlierReport != null) {
      parts.add("earlier survivors");
    }
    return parts.toString();
  }

  /** Returns the mutants of all shards together, in source order. */
  List<Plan.Planned> narrow(Plan plan, List<String> warnings) {
    Stream<Plan.Planned> mutants = plan.mutants().stream();
    if (earlierReport != null) {
      Set<String> open = stillThere(JsonReport.read(earlierReport), plan, warnings);
      mutants = mutants.filter(mutant -> open.contains(mutant.change().id()));
    }
    if (changedSince != null) {
      GitChanges changes = new GitChanges(changedSince);
      mutants = mutants.filter(mutant -> changes.touch(mutant.change()));
    }
    return mutants.sorted(Comparator.comparing(Plan.Planned::change, Change.SOURCE_ORDER)).toList();
  }

  /** Deals the mutants out in turn, so that each shard gets its part of the slow code. */
  List<Plan.Planned> shareOf(List<Plan.Planned> mutants) {
    return IntStream.range(0, mutants.size())
        .filter(i -> i % shard.of() == shard.number() - 1)
        .mapToObj(mutants::get)
        .toList();
  }

  private Set<String> stillThere(RunResult earlier, Plan plan, List<String> warnings) {
    if (Collections.disjoint(earlier.scope().owners(), plan.owners())) {
      throw new MutationException(
          earlierReport + " is a report on other code: " + earlier.scope().name() + ".");
    }
    Set<String> open =
        earlier.open().stream().map(Result::id).collect(Collectors.toCollection(HashSet::new));
    int before = open.size();
    open.retainAll(
        plan.mutants().stream().map(mutant -> mutant.change().id()).collect(Collectors.toSet()));
    if (open.size() < before) {
      warnings.add(
          (before - open.size())
              + " of the "
              + before
              + " earlier survivors were not run: their code has changed, or is not part of this run.");
    }
    return open;
  }
}
