package dev.prebug.mutation.internal;

import dev.prebug.mutation.internal.worker.Messages.Code;
import dev.prebug.mutation.internal.worker.Messages.Patch;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * All mutants of some code, in either language, and that code made ready for a worker.
 *
 * @param owners the classes or scripts
 * @param files the names of their files
 */
public record Plan(
    List<Planned> mutants,
    Code code,
    List<String> operators,
    List<String> owners,
    Set<String> files,
    List<String> warnings) {

  /**
   * A mutant that is yet to be run.
   *
   * @param probe the number that the probed code reports when it passes this place
   * @param patch makes the changed code
   */
  public record Planned(Change change, int probe, Supplier<Patch> patch) {}
}
