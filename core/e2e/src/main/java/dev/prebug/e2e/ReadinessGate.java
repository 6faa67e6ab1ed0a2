package dev.prebug.e2e;

import static java.util.stream.Collectors.joining;

import dev.prebug.e2e.internal.Failures;
import dev.prebug.e2e.internal.Poll;
import dev.prebug.e2e.internal.Text;
import dev.prebug.e2e.system.Probe;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;

/** Waits for several probes at once, so that one that hangs does not hide how the others are. */
final class ReadinessGate {
  private final Map<String, String> down = new ConcurrentHashMap<>();

  private ReadinessGate() {}

  /**
   * Returns when every probe has succeeded.
   *
   * @param verdict what to say of those that do not, such as {@code never came up}
   * @param abortIfHopeless throws when waiting is of no use, as when a process has died
   */
  static void await(
      Map<String, Probe> probes, Duration timeout, String verdict, Runnable abortIfHopeless) {
    var gate = new ReadinessGate();
    probes.keySet().forEach(name -> gate.down.put(name, "its probe never returned"));
    ExecutorService threads =
        Executors.newCachedThreadPool(task -> Poll.daemon("prebug-readiness", task));
    try {
      probes.forEach(
          (name, probe) -> threads.execute(() -> gate.keepChecking(name, probe, timeout)));
      BooleanSupplier allUp =
          () -> {
            abortIfHopeless.run();
            return gate.down.isEmpty();
          };
      if (!Poll.until(timeout, allUp)) {
        throw new IllegalStateException(
            gate.describe(probes.keySet(), verdict + " within " + Text.of(timeout)));
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private void keepChecking(String name, Probe probe, Duration timeout) {
    try {
      Poll.until(timeout, () -> isUp(name, probe));
    } catch (IllegalStateException gateClosed) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean isUp(String name, Probe probe) {
    try {
      probe.check();
      down.remove(name);
      return true;
    } catch (InterruptedException e) {
      throw Failures.interrupted(e);
    } catch (Exception | AssertionError | LinkageError e) {
      down.put(name, Failures.describe(e));
      return false;
    }
  }

  private String describe(Set<String> names, String verdict) {
    Map<String, String> reasons = Map.copyOf(down);
    List<String> missing = names.stream().filter(reasons::containsKey).toList();
    List<String> up = names.stream().filter(name -> !reasons.containsKey(name)).toList();
    return String.join(", ", missing)
        + " "
        + verdict
        + missing.stream().map(name -> "\n  " + name + ": " + reasons.get(name)).collect(joining())
        + (up.isEmpty() ? "" : "\n  Up: " + String.join(", ", up));
  }
}
