package dev.prebug.mutation.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prebug.mutation.internal.protocol.MessageLines;
import dev.prebug.mutation.internal.protocol.WorkerMessages.DiscoverTests;
import dev.prebug.mutation.internal.protocol.WorkerMessages.ExplainSurvivor;
import dev.prebug.mutation.internal.protocol.WorkerMessages.JvmDefaults;
import dev.prebug.mutation.internal.protocol.WorkerMessages.RecordBaseline;
import dev.prebug.mutation.internal.protocol.WorkerMessages.SwitchableCode;
import dev.prebug.mutation.internal.protocol.WorkerMessages.Trial;
import dev.prebug.mutation.internal.protocol.WorkerMessages.TrialRules;
import dev.prebug.support.ProcessKiller;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** A child JVM. It answers its parent's messages, and ends as soon as the parent is gone. */
public final class WorkerMain {
  /** The system property that marks a worker. */
  public static final String PROPERTY = "prebug.mutation.isWorker";

  private WorkerMain() {}

  /** Tells whether this JVM is a worker. */
  public static boolean isThisJvm() {
    return Boolean.getBoolean(PROPERTY);
  }

  /** Takes the temporary folder that is this worker's own. */
  public static void main(String[] args) {
    Path temp = Path.of(args[0]);
    InputStream fromParent = System.in;
    PrintStream toParent = System.out;
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    System.setIn(InputStream.nullInputStream());
    System.setOut(nowhere);
    System.setErr(nowhere);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> cleanUp(temp)));
    // Shows WriteCounter whether the system counts writes.
    toParent.println();

    BlockingQueue<Object> inbox = new LinkedBlockingQueue<>();
    // A thread of its own sees the pipe close even while a test hangs, however the parent died.
    new Thread(() -> listen(fromParent, inbox, toParent, temp), "prebug-parent-watch").start();
    try {
      TrialRunner runner = new TrialRunner((JvmDefaults) inbox.take(), temp);
      MessageLines answers = new MessageLines(toParent);
      while (true) {
        Serializable answer = answer(inbox.take(), runner);
        if (answer != null) {
          answers.write(answer);
        }
      }
    } catch (Throwable e) {
      toParent.println(FailureClassifier.describe(e));
      halt(temp);
    }
  }

  private static @Nullable Serializable answer(Object message, TrialRunner runner)
      throws InterruptedException {
    if (message instanceof Trial trial) {
      return runner.run(trial);
    } else if (message instanceof ExplainSurvivor survivor) {
      return SurvivorExplainer.explain(survivor, runner);
    } else if (message instanceof DiscoverTests discover) {
      return runner.discover(discover);
    } else if (message instanceof RecordBaseline baseline) {
      return BaselineRecorder.record(baseline, runner);
    } else if (message instanceof TrialRules rules) {
      runner.follow(rules);
    } else {
      runner.use((SwitchableCode) message);
    }
    return null;
  }

  private static void listen(
      InputStream fromParent, BlockingQueue<Object> inbox, PrintStream toParent, Path temp) {
    try {
      MessageLines.readAll(fromParent, inbox::add, toParent::println);
    } catch (IOException e) {
      toParent.println(e);
    } finally {
      halt(temp);
    }
  }

  private static void halt(Path temp) {
    try {
      cleanUp(temp);
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }

  private static void cleanUp(Path temp) {
    ProcessKiller.killOwnDescendants();
    FileGuard.GUARD.close();
    TempFolder.remove(temp);
  }
}
