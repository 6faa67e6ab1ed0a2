package dev.prebug.mutation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;

/** Keeps the runs of these tests quiet and apart. */
final class Runs {
  private Runs() {}

  static Mutations quiet(Mutations mutations, Path folder) {
    return mutations.reportTo(folder).printTo(line -> {}).workers(1);
  }

  static Mutant only(MutationReport report, String function, String description) {
    List<Mutant> found =
        report.mutants().stream()
            .filter(m -> m.function().endsWith(function) && m.description().equals(description))
            .toList();
    assertThat(found).as("%s in %s", description, report.mutants()).hasSize(1);
    return found.get(0);
  }
}
