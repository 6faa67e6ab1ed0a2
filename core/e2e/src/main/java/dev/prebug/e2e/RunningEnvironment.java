package dev.prebug.e2e;

import static java.util.Objects.requireNonNull;

import dev.prebug.e2e.internal.Disk;
import dev.prebug.e2e.internal.Failures;
import dev.prebug.e2e.internal.FileMutex;
import dev.prebug.e2e.internal.Poll;
import dev.prebug.e2e.internal.Redactor;
import dev.prebug.e2e.internal.browser.BrowserSession;
import dev.prebug.e2e.internal.evidence.Timeline;
import dev.prebug.e2e.internal.logs.LogWatcher;
import dev.prebug.e2e.report.Problem;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** An environment during a run. It starts for its first attempt, and serves one at a time. */
final class RunningEnvironment {
  private static final Duration OUTAGE_PATIENCE = Duration.ofSeconds(15);

  private final Environment description;
  private final Versions versions;
  private final Path lockFile;
  private final Redactor redactor = new Redactor();
  private final LogWatcher logs;
  private final Semaphore turn = new Semaphore(1, true);
  private final Map<String, String> reportedVersions = new ConcurrentHashMap<>();
  private final Path scratch = Disk.temporaryFolder();
  private final Map<String, ChildService> services = new LinkedHashMap<>();
  private volatile Runnable onDeath = () -> {};
  private volatile boolean started;
  private volatile @Nullable RuntimeException startFailure;
  private @Nullable BrowserSession browser;

  RunningEnvironment(Environment description, Versions versions, Path lockFile) {
    this.description = description;
    this.versions = versions;
    this.lockFile = lockFile;
    description.secrets.forEach(redactor::add);
    description.parts.forEach(part -> redactor.learn(part.secrets()));
    logs = new LogWatcher(description.logRules);
    for (Environment.Step step : description.steps) {
      if (step instanceof Environment.Launch launch) {
        Path output = scratch.resolve("service" + services.size() + ".out");
        var service = new ChildService(launch.name(), versions.handTo(launch.command()), output);
        services.put(launch.name(), service);
        logs.follow(launch.name(), service.log());
      }
    }
  }

  Environment description() {
    return description;
  }

  Versions versions() {
    return versions;
  }

  Redactor redactor() {
    return redactor;
  }

  LogWatcher logs() {
    return logs;
  }

  boolean hasLogs() {
    return !services.isEmpty() || !description.logs.isEmpty();
  }

  /** The versions under test, with what the services said of themselves. */
  Map<String, String> describeVersions() {
    var described = new TreeMap<>(versions.byService());
    reportedVersions.forEach(
        (service, reported) ->
            described.merge(
                service,
                reported,
                (asked, said) -> asked.equals(said) ? asked : asked + " (" + said + ")"));
    return described;
  }

  /** Waits until no other attempt uses the environment, and returns the action that frees it. */
  Runnable takeTurn(Runnable whenAServiceDies) {
    turn.acquireUninterruptibly();
    try {
      FileMutex otherJvms = FileMutex.acquire(lockFile);
      onDeath = whenAServiceDies;
      return () -> {
        try (otherJvms) {
          onDeath = () -> {};
        } finally {
          turn.release();
        }
      };
    } catch (RuntimeException e) {
      turn.release();
      throw e;
    }
  }

  /** Starts the environment, or what has died in it. After a failed start it fails at once. */
  void ensureUp(Timeline timeline) {
    if (startFailure != null) {
      throw startFailure;
    }
    boolean first = !started;
    if (!first && deaths().isEmpty()) {
      return;
    }
    started = true;
    timeline.step(
        first ? "Starting the environment" : "Starting again: " + String.join("\n", deaths()));
    try {
      services.values().stream()
          .filter(service -> service.death().isPresent())
          .forEach(ChildService::stop);
      description.steps.forEach(step -> perform(step, first));
      if (first) {
        description.logs.forEach(logs::follow);
        description.reportedVersions.forEach(
            (service, version) ->
                reportedVersions.put(service, redactor.redact(version.get().strip())));
      }
    } catch (RuntimeException e) {
      startFailure =
          new IllegalStateException("The environment did not start: " + Failures.describe(e), e);
      throw startFailure;
    }
  }

  /** Whether another attempt has any chance. */
  boolean canStart() {
    return startFailure == null;
  }

  /** A message for each child process that has died. */
  List<String> deaths() {
    return services.values().stream().flatMap(service -> service.death().stream()).toList();
  }

  /** Like {@link #deaths}, but gives a process whose sockets have just closed the time to end. */
  List<String> deathsAfterFailure() {
    if (!services.isEmpty()) {
      Poll.until(Duration.ofMillis(300), () -> !deaths().isEmpty());
    }
    return deaths();
  }

  /** Asks the probes again, which is how the death of a container or a remote service shows. */
  Optional<String> outage() {
    Duration patience = Collections.min(List.of(description.startTimeout, OUTAGE_PATIENCE));
    try {
      for (Environment.Step step : description.steps) {
        if (step instanceof Environment.Gate gate) {
          ReadinessGate.await(
              gate.probes(), patience, "went down, and did not come back", this::failIfAnyDied);
        }
      }
      return Optional.empty();
    } catch (IllegalStateException e) {
      // A dead child process speaks for itself.
      return deaths().isEmpty() ? Optional.of(Failures.describe(e)) : Optional.empty();
    }
  }

  BrowserSession browser() {
    if (browser != null && !browser.isAlive()) {
      BrowserSession crashed = browser;
      browser = null;
      crashed.close();
    }
    if (browser == null) {
      browser = new BrowserSession(description.browser);
    }
    return browser;
  }

  /** Stops everything, going on past failures, and returns what went wrong since the last test. */
  List<Problem> stop() {
    var problems = new ArrayList<>(logs.closeWindow().problems());
    deaths().forEach(death -> problems.add(Problem.of(Problem.Kind.SERVICE_DIED, death, "")));
    var actions = new ArrayDeque<Runnable>();
    services.values().forEach(service -> actions.addFirst(service::stop));
    actions.addFirst(logs::stop);
    if (browser != null) {
      actions.add(browser::close);
    }
    if (started) {
      description.stopCommands.forEach(
          command -> actions.add(() -> versions.handTo(command).run(description.startTimeout)));
    }
    actions.add(() -> Disk.delete(scratch));
    for (Runnable action : actions) {
      try {
        action.run();
      } catch (RuntimeException e) {
        problems.add(
            Problem.of(
                Problem.Kind.ENVIRONMENT,
                "The environment did not stop: " + Failures.describe(e),
                ""));
      }
    }
    return redact(problems);
  }

  List<Problem> redact(List<Problem> problems) {
    return problems.stream()
        .map(
            p ->
                new Problem(
                    p.kind(),
                    p.category(),
                    redactor.redact(p.message()),
                    redactor.redact(p.detail())))
        .toList();
  }

  private void perform(Environment.Step step, boolean first) {
    if (step instanceof Environment.Start start && first) {
      versions.handTo(start.command()).run(description.startTimeout);
    } else if (step instanceof Environment.Launch launch) {
      requireNonNull(services.get(launch.name())).ensureRunning(() -> onDeath.run());
    } else if (step instanceof Environment.Gate gate) {
      ReadinessGate.await(
          gate.probes(), description.startTimeout, "never came up", this::failIfAnyDied);
    }
  }

  private void failIfAnyDied() {
    List<String> deaths = deaths();
    if (!deaths.isEmpty()) {
      throw new IllegalStateException(String.join("\n", deaths));
    }
  }
}
