package dev.prebug.mutation.internal.run;

import com.sun.management.OperatingSystemMXBean;
import dev.prebug.mutation.MutationException;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;

/** The child JVMs of one run. Closing it leaves none behind. */
final class WorkerPool implements AutoCloseable {
  private static final int MEGABYTES_BESIDE_HEAP = 256;

  /** Work for one worker. */
  @FunctionalInterface
  interface Job<T> {
    /** Does the work for one item. */
    void run(RestartingWorker worker, T item) throws InterruptedException;
  }

  private final List<RestartingWorker> workers;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "prebug-mutation");
            thread.setDaemon(true);
            return thread;
          });
  private final List<Serializable> briefing = new CopyOnWriteArrayList<>();

  /** Prepares up to this many workers, and starts none yet. */
  WorkerPool(WorkerLauncher jvm, int count) {
    ReadWriteLock machine = new ReentrantReadWriteLock(true);
    workers =
        Stream.generate(() -> new RestartingWorker(jvm, machine, briefing)).limit(count).toList();
  }

  /** Returns one worker for each core, as far as their heaps fit into memory beside this JVM's. */
  static int defaultCount(int heapMegabytes) {
    long count = Runtime.getRuntime().availableProcessors();
    if (ManagementFactory.getOperatingSystemMXBean() instanceof OperatingSystemMXBean system) {
      long megabytes = (system.getTotalMemorySize() - Runtime.getRuntime().totalMemory()) >> 20;
      count = Math.min(count, megabytes / (heapMegabytes + MEGABYTES_BESIDE_HEAP));
    }
    return (int) Math.max(1, count);
  }

  /** Starts the first JVM, which gets ready while the caller makes the mutants. */
  void start() throws InterruptedException {
    first().process();
  }

  /** Returns a worker for a single job. */
  RestartingWorker first() {
    return workers.get(0);
  }

  /** Has each JVM, now or later, told this before its next request. */
  void tellAll(Serializable message) {
    briefing.add(message);
  }

  /**
   * Does a job for each item. Further JVMs join in once the rest would take longer than their
   * warm-up.
   */
  <T> void forEach(List<T> items, Duration warmUp, Job<T> job) throws InterruptedException {
    CountDownLatch allTaken = new CountDownLatch(1);
    AtomicInteger next = new AtomicInteger();
    ExecutorCompletionService<RestartingWorker> done = new ExecutorCompletionService<>(threads);
    for (RestartingWorker worker : workers) {
      Future<RestartingWorker> unused =
          done.submit(
              () -> {
                if (worker.equals(first())
                    || isWorthJoining(items.size(), next, allTaken, warmUp)) {
                  for (int i = next.getAndIncrement();
                      i < items.size();
                      i = next.getAndIncrement()) {
                    job.run(worker, items.get(i));
                  }
                }
                allTaken.countDown();
                return worker;
              });
    }
    try {
      // In the order in which they end, so that a failure stops the run at once.
      for (int i = 0; i < workers.size(); i++) {
        done.take().get();
      }
    } catch (ExecutionException e) {
      String message =
          e.getCause() instanceof MutationException own
              ? own.getMessage()
              : "The run failed: " + e.getCause();
      throw new MutationException(String.valueOf(message), e);
    }
  }

  private static boolean isWorthJoining(
      int items, AtomicInteger taken, CountDownLatch allTaken, Duration warmUp)
      throws InterruptedException {
    for (long halves = 1;
        !allTaken.await(warmUp.toMillis() / 2 + 1, TimeUnit.MILLISECONDS);
        halves++) {
      // At the pace so far, the rest takes two halves or more.
      if (warmUp.isZero() || halves * (items - taken.get()) >= 2L * taken.get()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void close() {
    threads.shutdownNow();
    workers.forEach(RestartingWorker::close);
  }
}
