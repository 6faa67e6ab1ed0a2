package com.example.benchmark;

import com.example.rules.EmploymentRulesTest;
import dev.prebug.mutation.Mutations;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/**
 * Runs Prebug beside StrykerJS and pitest-maven. Each is timed as a whole process on all cores, and
 * the better of two runs counts; Stryker's slow default runner runs once. With an argument, this is
 * Prebug's process.
 */
public final class MutationBenchmark {
  private static final Path WORK = Path.of("target/bench").toAbsolutePath();
  private static final String CORES = String.valueOf(Runtime.getRuntime().availableProcessors());

  private MutationBenchmark() {}

  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      Mutations mutations =
          args[0].equals("scripts")
              ? Mutations.ofScripts(EmploymentRulesTest.SCRIPT).testedBy(EmploymentRulesTest.class)
              : Mutations.ofPackage("com.example.payroll").testedByPackage("com.example.payroll");
      mutations.reportTo(WORK.resolve(args[0])).run();
      return;
    }
    Files.createDirectories(WORK);
    boolean sameOnScripts = scripts();
    if (!(java() && sameOnScripts)) {
      throw new IllegalStateException("Some verdicts differ without an explanation.");
    }
  }

  private static boolean scripts() throws Exception {
    Path peer = WORK.resolve("stryker");
    copy(Path.of("src/test/peers/stryker"), peer);
    copy(EmploymentRulesTest.SCRIPT.getParent(), peer);
    seconds(peer, "npm", "install", "--no-audit", "--no-fund", "--ignore-scripts");
    double own = best(() -> prebug("scripts"));
    Verdicts ours = Verdicts.ofScripts(WORK.resolve("scripts/mutation.json"));
    double ownRate = rate("Prebug, scripts", ours, own);
    Path report = peer.resolve("reports/mutation/mutation.json");

    double command = stryker(peer, "command.json");
    ratio(
        ownRate
            / rate(
                "StrykerJS 9.6.1, its default runner (a process a mutant)",
                Verdicts.ofScripts(report),
                command));
    double mocha = best(() -> stryker(peer, "mocha.json"));
    Verdicts theirs = Verdicts.ofScripts(report);
    ratio(
        ownRate / rate("StrykerJS 9.6.1, its Mocha runner with coverage per test", theirs, mocha));
    return ours.compare(theirs);
  }

  private static double stryker(Path peer, String configuration) throws Exception {
    return seconds(
        peer,
        "node",
        "node_modules/@stryker-mutator/core/bin/stryker.js",
        "run",
        configuration,
        "--concurrency",
        CORES);
  }

  private static void ratio(double ratio) {
    System.out.printf(
        Locale.ROOT, "  Prebug has %.2f times its mutants a second (target: 1.5 or more)%n", ratio);
  }

  private static boolean java() throws Exception {
    Path peer = WORK.resolve("pitest");
    copy(Path.of("src/test/peers/pitest"), peer);
    for (String folder :
        List.of("src/main/java", "src/test/java", "target/classes", "target/test-classes")) {
      copy(
          Path.of(folder, "com/example/payroll"),
          peer.resolve(folder).resolve("com/example/payroll"));
    }
    String goal = "org.pitest:pitest-maven:mutationCoverage";
    // The first start downloads the plugin. The second shows how much of its time is Maven's own.
    seconds(peer, "mvn", "-B", goal, "-DskipPitest");
    double maven = seconds(peer, "mvn", "-B", goal, "-DskipPitest");
    double own = best(() -> prebug("java"));
    double pit = best(() -> seconds(peer, "mvn", "-B", goal, "-Dthreads=" + CORES)) - maven;
    Verdicts ours = Verdicts.ofPrebugsJava(WORK.resolve("java/mutation.json"));
    Verdicts theirs = Verdicts.ofPit(peer.resolve("target/pit-reports/mutations.xml"));
    rate("Prebug, Java", ours, own);
    rate("pitest-maven 1.30.2, less Maven's start", theirs, pit);
    System.out.printf(Locale.ROOT, "  %.2f times the duration (target: 1 or less)%n", own / pit);
    return ours.compare(theirs);
  }

  private static double prebug(String language) throws Exception {
    Files.deleteIfExists(WORK.resolve(language).resolve("mutation.json"));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return seconds(
        Path.of("."),
        java,
        "-cp",
        System.getProperty("java.class.path"),
        MutationBenchmark.class.getName(),
        language);
  }

  private static double rate(String name, Verdicts verdicts, double seconds) {
    System.out.printf(
        Locale.ROOT,
        "%s: %d mutants in %.1f s, %.1f a second%n",
        name,
        verdicts.total(),
        seconds,
        verdicts.total() / seconds);
    return verdicts.total() / seconds;
  }

  private static double seconds(Path folder, String... command) throws Exception {
    Path log = WORK.resolve("last.log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(Redirect.to(log.toFile()));
    // The peer's Maven must not pick up this build's JVM options.
    builder.environment().put("MAVEN_BASEDIR", folder.toAbsolutePath().toString());
    long start = System.nanoTime();
    if (builder.start().waitFor() != 0) {
      throw new IllegalStateException(command[0] + " failed:\n" + Files.readString(log));
    }
    return (System.nanoTime() - start) / 1e9;
  }

  private static double best(Callable<Double> run) throws Exception {
    return Math.min(run.call(), run.call());
  }

  private static void copy(Path from, Path to) throws IOException {
    Files.createDirectories(to);
    try (Stream<Path> files = Files.list(from)) {
      for (Path file : files.toList()) {
        Files.copy(file, to.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }
}
