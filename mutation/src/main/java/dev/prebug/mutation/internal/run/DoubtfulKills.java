package dev.prebug.mutation.internal.run;

import dev.prebug.mutation.internal.model.MutationPlan.PlannedMutant;
import dev.prebug.mutation.internal.model.SourceChange;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestEnding;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestFailure;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TrialOutcome;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Picks the kills that may be due to data from a test's own earlier run. Code that clears or looks
 * before it writes copes with such data, so the test passes without the mutant, and fails with one
 * that a new JVM would let through. That data cannot be seen, and a new JVM for each kill would
 * cost a context each, so this goes by signs. A needless doubt costs only time.
 */
final class DoubtfulKills {
  private static final Pattern REMOVES =
      Pattern.compile("(?i)\\b(clear|remove|delete|drop|truncate|reset|evict|purge|invalidate)");
  private static final Pattern REMOVES_ROWS =
      Pattern.compile("(?i)\\b(delete from|drop table|truncate table)\\b");
  private static final Pattern WRITES = Pattern.compile("(?i)\\b(add|put|save|insert|create)");
  private static final Pattern MET_A_DUPLICATE =
      Pattern.compile("(?i)duplicate ?(key|entry)|unique (index|constraint)|already ?exists");

  private static final Pattern IDENTITY =
      Pattern.compile("@\\p{XDigit}+|\\p{XDigit}{8}(-\\p{XDigit}+){4}");

  /** Runs the failed tests with the mutant once more. */
  interface Rerun {
    TrialOutcome run() throws InterruptedException;
  }

  private final Baseline baseline;
  private final Set<PlannedMutant> pilingUp = ConcurrentHashMap.newKeySet();
  private final Map<PlannedMutant, TestFailure> warmKills = new ConcurrentHashMap<>();

  DoubtfulKills(Baseline baseline) {
    this.baseline = baseline;
  }

  /** Notes a failure in a JVM that has run the test before. */
  void add(PlannedMutant mutant, TestFailure failure, Rerun again) throws InterruptedException {
    if (baseline.isScripts()) {
      return;
    }
    warmKills.put(mutant, failure);
    // Data that nothing resets any more piles up, so the next run fails with other values.
    if (baseline.keepsState()
        && skipsCode(mutant.change())
        && failure.ending() == TestEnding.FAILED
        && !again.run().decisive().map(DoubtfulKills::textOf).orElse("").equals(textOf(failure))) {
      pilingUp.add(mutant);
    }
  }

  private static String textOf(TestFailure failure) {
    return IDENTITY.matcher(failure.detail()).replaceAll("");
  }

  /** Returns those of the run's mutants whose kills show a sign. */
  List<PlannedMutant> among(List<PlannedMutant> mutants) {
    // These take another way once a test has run before, as an insert that becomes an update.
    Set<String> functions =
        mutants.stream()
            .filter(this::mattersOnlyLater)
            .map(mutant -> mutant.change().function())
            .collect(Collectors.toSet());
    return killed(
        mutants,
        mutant ->
            skipsRemoval(mutant.change())
                || pilingUp.contains(mutant)
                || mattersOnlyLater(mutant)
                || (isBody(mutant.change()) && functions.contains(mutant.change().function()))
                || metADuplicate(mutant));
  }

  /** Returns the kills that may have skipped the same code as one that has proved false. */
  List<PlannedMutant> like(PlannedMutant survivor, List<PlannedMutant> mutants) {
    return killed(
        mutants,
        mutant ->
            failureOf(mutant).testId().equals(failureOf(survivor).testId())
                && (skipsCode(mutant.change())
                    || mutant.change().function().equals(survivor.change().function())));
  }

  private List<PlannedMutant> killed(List<PlannedMutant> mutants, Predicate<PlannedMutant> filter) {
    return mutants.stream().filter(warmKills::containsKey).filter(filter).toList();
  }

  private TestFailure failureOf(PlannedMutant mutant) {
    return Objects.requireNonNull(warmKills.get(mutant));
  }

  private boolean mattersOnlyLater(PlannedMutant mutant) {
    return baseline.record().onlyLater().get(mutant.effectProbe());
  }

  /** Where objects are kept, the second run has shown which look-ups meet old data. */
  private boolean metADuplicate(PlannedMutant mutant) {
    SourceChange change = mutant.change();
    boolean onlySkips = skipsCode(change) && !change.replacement().contains("return");
    return (onlySkips || !baseline.record().keepsObjects())
        && MET_A_DUPLICATE.matcher(failureOf(mutant).detail()).find();
  }

  private boolean skipsRemoval(SourceChange change) {
    // Without a source, only the description names the call. Its own first word is no sign.
    String code =
        change.description().replaceFirst("^removed ", "")
            + change.unit().text().substring(change.start(), change.end());
    // A database in memory outlasts a run even where no context does.
    return skipsCode(change)
        && (baseline.keepsState() ? REMOVES : REMOVES_ROWS).matcher(code).find()
        && !(isBody(change) && WRITES.matcher(code).find());
  }

  private static boolean skipsCode(SourceChange change) {
    return isBody(change) || change.operator().equals("call");
  }

  private static boolean isBody(SourceChange change) {
    return change.operator().equals(SourceChange.BODY);
  }
}
