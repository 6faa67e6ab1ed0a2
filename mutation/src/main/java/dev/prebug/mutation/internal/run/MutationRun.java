package dev.prebug.mutation.internal.run;

import dev.prebug.mutation.MutationException;
import dev.prebug.mutation.internal.Ids;
import dev.prebug.mutation.internal.Plan;
import dev.prebug.mutation.internal.Project;
import dev.prebug.mutation.internal.Result;
import dev.prebug.mutation.internal.RunResult;
import dev.prebug.mutation.internal.Settings;
import dev.prebug.mutation.internal.Shard;
import dev.prebug.mutation.internal.process.Workers;
import dev.prebug.mutation.internal.report.AcceptedMutants;
import dev.prebug.mutation.internal.report.ConsoleReport;
import dev.prebug.mutation.internal.report.ReportFolder;
import dev.prebug.mutation.internal.worker.WorkerMain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.opentest4j.TestAbortedException;

/** The steps of a run, in order. */
public final class MutationRun {
  private final Settings settings;
  private final Subject subject;
  private final Selection selection;

  private MutationRun(Settings settings) {
    this.settings = settings;
    this.subject = new Subject(settings);
    this.selection = new Selection(settings);
  }

  /** Carries out a run, and writes and prints its report. */
  public static RunResult run(Settings settings) {
    if (WorkerMain.isThisJvm()) {
      throw new TestAbortedException("A mutation run does not start another.");
    }
    try {
      return new MutationRun(settings).run();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MutationException("The mutation run was interrupted.", e);
    }
  }

  private RunResult run() throws InterruptedException {
    AcceptedMutants accepted = AcceptedMutants.read(settings.accepted);
    Path folder = reportFolder();
    List<String> warnings = new ArrayList<>();
    List<Result> results = List.of();
    Plan plan;
    List<Plan.Planned> selected;
    try (Workers workers = new Workers(subject.childJvm(), workerCount())) {
      workers.beginDiscovery(subject.tests());
      plan = subject.plan();
      warnings.addAll(plan.warnings());
      selected = selection.narrow(plan, warnings);
      List<Plan.Planned> share = selection.shareOf(selected);
      if (!share.isEmpty()) {
        settings.console.accept(
            "Prebug: running the tests on "
                + subject.name()
                + " unchanged, then on each mutant ("
                + share.size()
                + ").");
        Baseline baseline = new Baseline(settings, workers, plan.code(), warnings);
        List<Baseline.Proven> tests = baseline.prove(subject.tests(), share.size());
        Reach.check(plan, tests, warnings);
        Judge judge = new Judge(plan.code(), tests, settings.patience);
        Progress progress = new Progress(share.size(), settings.console, System::nanoTime);
        results =
            workers.map(
                share,
                share.size(),
                (worker, mutant) -> progress.count(judge.judge(worker, mutant)));
      }
    }
    RunResult.Scope scope =
        new RunResult.Scope(
            subject.name(),
            selection.description(),
            selection.shard(),
            fingerprint(selected),
            plan.operators(),
            plan.owners());
    RunResult run =
        new RunResult(
            scope,
            accepted.applyTo(results),
            accepted.staleEntries(plan, results),
            warnings,
            List.of());
    RunResult written = ReportFolder.write(run, folder);
    settings.console.accept(
        ConsoleReport.of(written) + "\nReports: " + folder.resolve(ReportFolder.HTML).toUri());
    return written;
  }

  /** A part of a run gets a folder of its own, so that the trend of whole runs is kept. */
  private Path reportFolder() {
    Path folder = settings.reportTo;
    if (folder == null) {
      folder =
          settings
              .parameter("reports")
              .map(Path::of)
              .orElse(Project.root().resolve("target/prebug/mutation"))
              .resolve(subject.folderName());
      folder = selection.description().isEmpty() ? folder : folder.resolve("partial");
    }
    Shard shard = selection.shard();
    if (shard.of() > 1) {
      folder = folder.resolve("shard-" + shard.number() + "-of-" + shard.of());
    }
    for (Path input : Arrays.asList(selection.earlierReport(), settings.accepted)) {
      if (input != null && ReportFolder.wouldReplace(folder, input)) {
        throw new MutationException(
            "The reports would overwrite "
                + input
                + ", which this run reads. Move it, or report to another folder.");
      }
    }
    return folder;
  }

  private int workerCount() {
    if (settings.workers != null) {
      return settings.workers;
    }
    Optional<String> given = settings.parameter("workers");
    if (given.isPresent() && !given.get().matches("[1-9]\\d{0,3}")) {
      throw new MutationException(
          "prebug.mutation.workers must be a number from 1, not '" + given.get() + "'.");
    }
    return given
        .map(Integer::valueOf)
        .orElseGet(() -> Workers.defaultCount(settings.heapMegabytes));
  }

  private static String fingerprint(List<Plan.Planned> mutants) {
    Stream<String> ids = mutants.stream().map(mutant -> mutant.change().id());
    Stream<String> sources =
        mutants.stream()
            .map(mutant -> mutant.change().unit())
            .distinct()
            .map(unit -> Ids.hash(unit.text()));
    return Ids.hash(Stream.concat(ids, sources).collect(Collectors.joining()));
  }
}
