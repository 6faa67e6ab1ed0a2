package dev.prebug.mutation.internal.run;

import static dev.prebug.mutation.internal.model.MutationSetting.ACCEPTED;
import static dev.prebug.mutation.internal.model.MutationSetting.CONFIGURATION;
import static dev.prebug.mutation.internal.model.MutationSetting.CONSOLE;
import static dev.prebug.mutation.internal.model.MutationSetting.HEAP_MEGABYTES;
import static dev.prebug.mutation.internal.model.MutationSetting.REPORT_TO;
import static dev.prebug.mutation.internal.model.MutationSetting.WORKERS;
import static dev.prebug.support.ConfigurationParameter.MUTATION_REPORTS;
import static dev.prebug.support.ConfigurationParameter.MUTATION_WORKERS;

import dev.prebug.mutation.MutationException;
import dev.prebug.mutation.internal.model.MutantIds;
import dev.prebug.mutation.internal.model.MutantResult;
import dev.prebug.mutation.internal.model.MutationPlan;
import dev.prebug.mutation.internal.model.MutationSettings;
import dev.prebug.mutation.internal.model.ProjectPaths;
import dev.prebug.mutation.internal.model.RunResult;
import dev.prebug.mutation.internal.model.Shard;
import dev.prebug.mutation.internal.report.AcceptedMutants;
import dev.prebug.mutation.internal.report.ConsoleReport;
import dev.prebug.mutation.internal.report.ReportFolder;
import dev.prebug.mutation.internal.worker.WorkerMain;
import dev.prebug.support.Configuration;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.opentest4j.TestAbortedException;

/** The steps of a run, in order. */
public final class MutationRun {
  private final MutationSettings settings;
  private final Configuration configuration;
  private final CodeUnderTest subject;
  private final MutantSelection selection;

  private MutationRun(MutationSettings settings) {
    this.settings = settings;
    this.configuration = settings.get(CONFIGURATION);
    this.subject = new CodeUnderTest(settings);
    this.selection = new MutantSelection(settings);
  }

  /** Carries out a run, and writes and prints its report. */
  public static RunResult run(MutationSettings settings) {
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
    AcceptedMutants accepted = AcceptedMutants.read(settings.find(ACCEPTED).orElse(null));
    Path folder = reportFolder();
    List<String> warnings = new ArrayList<>();
    List<MutantResult> results = List.of();
    MutationPlan plan;
    List<MutationPlan.PlannedMutant> selected;
    try (WorkerPool workers =
        new WorkerPool(
            subject.childJvm(), settings.find(WORKERS).orElseGet(this::defaultWorkerCount))) {
      workers.start();
      plan = subject.plan();
      warnings.addAll(plan.warnings());
      selected = selection.narrow(plan, warnings);
      List<MutationPlan.PlannedMutant> share = selection.shareOf(selected);
      if (!share.isEmpty()) {
        settings
            .get(CONSOLE)
            .accept(
                "Prebug: running the tests on "
                    + subject.name()
                    + " unchanged, then on each mutant ("
                    + share.size()
                    + ").");
        workers.tellAll(plan.code());
        Baseline baseline = Baseline.of(subject, settings, workers);
        CoverageCheck.check(plan, baseline, warnings);
        results = new MutantRunner(baseline, settings).runAll(share, workers);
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
    settings
        .get(CONSOLE)
        .accept(
            ConsoleReport.of(written) + "\nReports: " + folder.resolve(ReportFolder.HTML).toUri());
    return written;
  }

  /** A part of a run gets a folder of its own, so that the trend of whole runs is kept. */
  private Path reportFolder() {
    Path folder = settings.find(REPORT_TO).orElse(null);
    if (folder == null) {
      folder =
          configuration
              .text(MUTATION_REPORTS)
              .map(Path::of)
              .orElse(ProjectPaths.root().resolve(configuration.output()).resolve("mutation"))
              .resolve(subject.folderName());
      folder = selection.description().isEmpty() ? folder : folder.resolve("partial");
    }
    Shard shard = selection.shard();
    if (shard.of() > 1) {
      folder = folder.resolve("shard-" + shard.number() + "-of-" + shard.of());
    }
    for (Path input :
        Arrays.asList(selection.earlierReport(), settings.find(ACCEPTED).orElse(null))) {
      if (input != null && ReportFolder.wouldReplace(folder, input)) {
        throw new MutationException(
            "The reports would overwrite "
                + input
                + ", which this run reads. Move it, or report to another folder.");
      }
    }
    return folder;
  }

  private int defaultWorkerCount() {

    return configuration
        .number(MUTATION_WORKERS, 1, 9999)
        .orElseGet(() -> WorkerPool.defaultCount(settings.get(HEAP_MEGABYTES)));
  }

  private static String fingerprint(List<MutationPlan.PlannedMutant> mutants) {
    Stream<String> ids = mutants.stream().map(mutant -> mutant.change().id());
    Stream<String> sources =
        mutants.stream()
            .map(mutant -> mutant.change().unit())
            .distinct()
            .map(unit -> MutantIds.hash(unit.text()));
    return MutantIds.hash(Stream.concat(ids, sources).collect(Collectors.joining()));
  }
}
