package dev.prebug.mutation;

import static dev.prebug.mutation.Runs.only;
import static dev.prebug.mutation.Runs.quiet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prebug.mutation.fixtures.Hazards;
import dev.prebug.mutation.fixtures.HazardsChecks;
import dev.prebug.mutation.fixtures.Unsound;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nothing that a mutant does reaches the user's JVM, and no end of that JVM leaves a worker. */
class IsolationTest {
  @TempDir Path folder;

  @Test
  void harmfulMutantsAreListedApartAndThisJvmSeesNoneOfThem() throws InterruptedException {
    CompletableFuture<MutationReport> run =
        CompletableFuture.supplyAsync(
            quiet(Mutations.ofClasses(Hazards.class).testedBy(HazardsChecks.class), folder)
                    .withoutOperators("body", "call", "return")
                    .workers(2)
                    .heapMegabytes(64)
                    .patience(Duration.ofSeconds(1))
                ::run);
    while (!run.isDone()) {
      assertThat(Hazards.loop(3)).isEqualTo(3);
      Thread.sleep(5);
    }
    MutationReport report = run.join();

    assertEnded(only(report, "loop", "n != turns -> true"), Verdict.TIMED_OUT, "steps");
    assertEnded(only(report, "hang", "stuck -> true"), Verdict.TIMED_OUT, "did not end");
    assertEnded(only(report, "exit", "broken -> true"), Verdict.ERROR, "status 7");
    assertEnded(only(report, "hog", "greedy -> true"), Verdict.ERROR, "memory");
    assertThat(report.mutants(Verdict.KILLED))
        .extracting(Mutant::description)
        .containsExactly("n != turns -> false");
  }

  @Test
  void anInterruptEndsTheWorkers() throws IOException, InterruptedException {
    System.setProperty(Unsound.Endless.FOLDER, folder.toString());
    CompletableFuture<String> failure = new CompletableFuture<>();
    Thread caller =
        new Thread(
            () -> {
              try {
                Unsound.Endless.main(new String[0]);
              } catch (MutationException e) {
                failure.complete(e.getMessage());
              }
            });
    caller.start();
    ProcessHandle worker = awaitWorker(caller::isAlive);

    caller.interrupt();

    assertThat(failure.join()).contains("interrupted");
    assertThat(worker.isAlive()).isFalse();
  }

  @Test
  void aPlainMainThatIsKilledLeavesNoWorker() throws IOException, InterruptedException {
    Process parent =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-D" + Unsound.Endless.FOLDER + "=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Unsound.Endless.class.getName())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    ProcessHandle worker;
    try {
      worker = awaitWorker(parent::isAlive);
    } finally {
      parent.destroyForcibly();
    }

    // An orphan may stay in the process table until it is reaped, but it no longer has a command.
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
    while (worker.info().command().isPresent() && System.nanoTime() < deadline) {
      Thread.sleep(20);
    }
    assertThat(worker.info().command()).isEmpty();
  }

  private ProcessHandle awaitWorker(Supplier<Boolean> stillRunning)
      throws IOException, InterruptedException {
    while (stillRunning.get()) {
      try (Stream<Path> files = Files.list(folder)) {
        Optional<Path> pid = files.findFirst();
        if (pid.isPresent()) {
          return ProcessHandle.of(Long.parseLong(pid.get().getFileName().toString())).orElseThrow();
        }
      }
      Thread.sleep(20);
    }
    throw new AssertionError("The run ended before its test started.");
  }

  private static void assertEnded(Mutant mutant, Verdict verdict, String reason) {
    assertThat(mutant.verdict()).isEqualTo(verdict);
    assertThat(mutant.reason().orElseThrow()).contains(reason);
  }
}
