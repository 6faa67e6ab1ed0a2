package dev.prebug.mutation.internal.process;

import dev.prebug.mutation.internal.worker.Messages.Code;
import dev.prebug.mutation.internal.worker.Messages.Ending;
import dev.prebug.mutation.internal.worker.Messages.Found;
import dev.prebug.mutation.internal.worker.Messages.Outcome;
import dev.prebug.mutation.internal.worker.Messages.Run;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import org.jspecify.annotations.Nullable;

/** A child JVM that starts on first use, and again after a test has ended or spoiled it. */
public final class Worker {
  private final ChildJvm jvm;
  private final ReadWriteLock machine;
  private @Nullable WorkerProcess process;
  private boolean hasCode;
  private boolean spoiled;
  private boolean closed;

  Worker(ChildJvm jvm, ReadWriteLock machine) {
    this.jvm = jvm;
    this.machine = machine;
  }

  /** Runs a test while other workers run theirs. */
  public Outcome run(Code code, Run run, Patience patience) throws InterruptedException {
    return run(machine.readLock(), code, run, patience);
  }

  /** Runs a test while no other worker runs any. */
  public Outcome runExclusively(Code code, Run run, Patience patience) throws InterruptedException {
    return run(machine.writeLock(), code, run, patience);
  }

  private Outcome run(Lock lock, Code code, Run run, Patience patience)
      throws InterruptedException {
    lock.lockInterruptibly();
    try {
      if (spoiled && run.patch() != null) {
        stop();
      }
      WorkerProcess running = process();
      if (!hasCode) {
        running.send(code);
        hasCode = true;
      }
      running.send(run);
      Object reply = running.await(patience);
      if (reply instanceof Found) {
        // The answer to the discovery that warmed this worker up.
        reply = running.await(patience);
      }
      Outcome outcome = (Outcome) reply;
      // The other tests of this mutant still need its class loader.
      spoiled |= outcome.spoiled();
      if (spoiled && !outcome.isClean() && outcome.ending() != Ending.UNJUDGED) {
        stop();
      }
      return outcome;
    } finally {
      lock.unlock();
    }
  }

  synchronized WorkerProcess process() throws InterruptedException {
    if (closed) {
      throw new InterruptedException("The run is over.");
    }
    if (process == null) {
      process = new WorkerProcess(jvm);
      hasCode = false;
    }
    return process;
  }

  /** Ends the JVM; the next test gets a new one. */
  public synchronized void stop() {
    if (process != null) {
      process.kill();
      process = null;
      spoiled = false;
    }
  }

  synchronized void close() {
    closed = true;
    stop();
  }
}
