package dev.prebug.core.explore;

import dev.prebug.core.bus.Fault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Generates histories, puts every probe to each, and shrinks those that show something new. */
final class Explorer {
  private static final int HISTORIES_A_THREAD = 8;

  /** What to search, and how much. */
  record Budget(
      long seed, int histories, int steps, Duration time, List<Fault> faults, int threads) {}

  private record Attempt(long seed, Generator generator, Trial trial, List<Probe> probes) {}

  private final Integration integration;
  private final Budget budget;
  private final Consumer<Finders.Progress> progress;
  private final long started = System.nanoTime();

  Explorer(Integration integration, Budget budget, Consumer<Finders.Progress> progress) {
    this.integration = integration;
    this.budget = budget;
    this.progress = progress;
  }

  void explore(Casebook book, Coverage coverage) {
    int done = 0;
    try (Workers workers = new Workers(budget.threads())) {
      int batch = budget.threads() == 1 ? 1 : budget.threads() * HISTORIES_A_THREAD;
      do {
        List<Integer> numbers =
            IntStream.range(done, done + Math.min(batch, budget.histories() - done))
                .boxed()
                .toList();
        // Taken in order, so that the findings do not depend on the number of threads.
        for (Attempt attempt : workers.map(numbers, this::attempt)) {
          coverage.count(attempt.trial());
          coverage.count(attempt.generator());
          book.examine(attempt.trial(), attempt.probes(), (trial, found) -> shrink(attempt, found));
          done++;
          progress.accept(new Finders.Progress(done, budget.histories(), book.size(), elapsed()));
        }
      } while (done < budget.histories() && !outOfTime());
    }
    coverage.note(
        "Explored "
            + Words.count(done, "history")
            + (" of " + Words.count(budget.steps(), "step") + " from seed " + budget.seed())
            + (done < budget.histories()
                ? "; " + Words.of(budget.time()) + " ran out before all " + budget.histories() + "."
                : "."));
    coverage.noteExploration(budget.faults());
  }

  private Attempt attempt(int number) {
    long seed = budget.seed() + number;
    SplittableRandom dice = new SplittableRandom(seed);
    // The longest delay finds most, but a shorter one can do harm that the longest does not.
    List<Duration> delays = Delays.upTo(integration.longestDelay);
    Duration delay =
        dice.nextBoolean() ? integration.longestDelay : delays.get(dice.nextInt(delays.size()));
    Generator generator = Generator.seeded(integration, dice, budget.steps(), budget.faults());
    Trial trial = Trial.generated(integration, generator, new Run.Options(1, true, number == 0));
    List<Probe> probes = Probe.all(integration, List.of(delay), !trial.history.faults().isEmpty());
    probes.forEach(trial::suspects);
    return new Attempt(seed, generator, trial, probes);
  }

  private Case shrink(Attempt attempt, Symptom symptom) {
    Shrinker shrinker =
        new Shrinker(attempt.trial(), attempt.generator().moves(), symptom, this::outOfTime);
    shrinker.shrink();
    List<String> remarks = new ArrayList<>();
    if (!shrinker.moves().isEmpty()) {
      remarks.add(
          "Found with seed "
              + attempt.seed()
              + (", and shrunk from "
                  + Words.count(attempt.trial().history.actions().size(), "action"))
              + (" to " + shrinker.trial().history.actions().size())
              + (shrinker.gaveUp() ? " before the budget ran out." : "."));
    }
    return new Case(shrinker.trial(), shrinker.symptom(), List.of(), remarks);
  }

  private boolean outOfTime() {
    return elapsed().compareTo(budget.time()) >= 0;
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - started);
  }
}
