package dev.prebug.mutation.internal.run;

import dev.prebug.mutation.MutationException;
import dev.prebug.mutation.internal.protocol.MessageLines;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TestEnding;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TrialOutcome;
import dev.prebug.mutation.internal.worker.TempFolder;
import dev.prebug.support.ProcessKiller;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** One child JVM, from its start to its end. */
final class WorkerProcess {
  private static final Duration POLL = Duration.ofMillis(500);
  private static final Duration IDLE_USE = Duration.ofMillis(10);
  private static final int MOST_LINES = 20;
  private static final Object ENDED = new Object();

  private final Process process;
  private final MessageLines requests;
  private final Path temp;
  private final BlockingQueue<Object> replies = new LinkedBlockingQueue<>();
  private final Deque<String> lastLines = new ArrayDeque<>();

  WorkerProcess(WorkerLauncher jvm) {
    try {
      temp = Files.createTempDirectory("prebug").toAbsolutePath();
      try {
        process = jvm.start(temp);
      } catch (IOException e) {
        TempFolder.remove(temp);
        throw e;
      }
      requests = new MessageLines(process.getOutputStream());
    } catch (IOException e) {
      throw new MutationException("Cannot start a child JVM: " + e.getMessage(), e);
    }
    Thread reader = new Thread(this::read, "prebug-mutation-reader");
    reader.setDaemon(true);
    reader.start();
    send(jvm.environment());
  }

  void send(Serializable message) {
    try {
      requests.write(message);
    } catch (IOException e) {
      // The process has ended, which the wait for its reply reports.
      remember(e.toString());
    }
  }

  /** Returns the next reply, or a fatal {@link TrialOutcome} if none comes. */
  Object await(TimeLimits patience) throws InterruptedException {
    Duration total = Duration.ZERO;
    Duration idle = Duration.ZERO;
    Duration used = Duration.ZERO;
    Optional<Duration> before = Optional.empty();
    while (idle.compareTo(patience.idle()) < 0
        && used.compareTo(patience.processor()) < 0
        && total.compareTo(patience.total()) < 0) {
      boolean wasAlive = process.isAlive();
      Object reply = replies.poll(POLL.toMillis(), TimeUnit.MILLISECONDS);
      if (reply == ENDED || (reply == null && !wasAlive)) {
        return ended();
      }
      if (reply != null) {
        return reply;
      }
      total = total.plus(POLL);
      Optional<Duration> now = process.info().totalCpuDuration();
      if (now.isPresent() && before.isPresent()) {
        Duration step = now.get().minus(before.get());
        used = used.plus(step);
        idle = step.compareTo(IDLE_USE) <= 0 ? idle.plus(POLL) : idle;
      }
      before = now;
    }
    return TrialOutcome.fatal(
        "", TestEnding.HUNG, "did not end, and was stopped after " + total.toSeconds() + " s");
  }

  /** Ends the process and those that it started, and waits until it is gone. */
  void kill() {
    try {
      // That lets it remove the files of a mutant that hangs.
      process.getOutputStream().close();
      process.waitFor(2, TimeUnit.SECONDS);
    } catch (IOException alreadyGone) {
      // Then there is nothing to wait for.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    ProcessKiller.killTree(process);
    process.onExit().join();
    TempFolder.remove(temp);
  }

  private TrialOutcome ended() throws InterruptedException {
    String status =
        process.waitFor(10, TimeUnit.SECONDS) ? " with status " + process.exitValue() : "";
    String output;
    synchronized (lastLines) {
      output = String.join("\n", lastLines);
    }
    if (output.contains("OutOfMemoryError")) {
      return TrialOutcome.fatal("", TestEnding.OUT_OF_MEMORY, "ran out of memory");
    }
    return TrialOutcome.fatal(
        "", TestEnding.EXITED, ("ended its JVM" + status + "\n" + output).strip());
  }

  private void read() {
    try {
      MessageLines.readAll(process.getInputStream(), replies::add, this::remember);
    } catch (IOException e) {
      remember(e.toString());
    } finally {
      replies.add(ENDED);
    }
  }

  private void remember(String line) {
    synchronized (lastLines) {
      if (lastLines.size() == MOST_LINES) {
        lastLines.removeFirst();
      }
      lastLines.addLast(line);
    }
  }
}
