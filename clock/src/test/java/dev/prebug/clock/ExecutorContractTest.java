package dev.prebug.clock;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/**
 * Expected values follow the Javadoc of ScheduledExecutorService and ScheduledThreadPoolExecutor.
 */
class ExecutorContractTest {
  private static final ZonedDateTime START = ZonedDateTime.parse("2026-03-02T00:00Z");

  private final VirtualClock clock = VirtualClock.at(START);
  private final AtomicInteger count = new AtomicInteger();
  private final Runnable counts = count::incrementAndGet;
  private final Callable<String> fails =
      () -> {
        throw new IOException("disk");
      };
  private final Callable<String> slow =
      () -> {
        clock.sleep(Duration.ofMinutes(10));
        return "slow";
      };

  @Test
  void waitingForAFutureMovesTimeToItsTaskAndNoFurther() throws Exception {
    ScheduledFuture<String> future = clock.schedule(() -> "done", 5, MINUTES);
    clock.schedule(counts, 5, MINUTES);
    assertThat(future.get()).isEqualTo("done");
    assertThat(clock.now()).isEqualTo(START.plusMinutes(5));
    assertThat(count).hasValue(0);
  }

  @Test
  void aTimedWaitUsesUpItsTime() throws Exception {
    ScheduledFuture<String> future = clock.schedule(() -> "done", 5, MINUTES);
    assertThatThrownBy(() -> future.get(2, MINUTES))
        .isInstanceOf(TimeoutException.class)
        .hasMessageContaining("2026-03-02T00:02Z");
    assertThat(future.getDelay(MINUTES)).isEqualTo(3);
    assertThat(future.get(3, MINUTES)).isEqualTo("done");
  }

  @Test
  void waitingForATaskThatIsNeverDueFailsInsteadOfHanging() {
    ScheduledFuture<?> never = clock.schedule(counts, Long.MAX_VALUE, MINUTES);
    assertThatThrownBy(never::get).hasMessageContaining("would never end");
    assertThat(clock.now()).isEqualTo(START);
  }

  @Test
  void submittedTasksReportThroughTheirFutures() throws Exception {
    Future<String> failed = clock.submit(fails);
    Future<String> withResult = clock.submit(counts, "result");
    Future<?> plain = clock.submit(counts);
    assertThat(count).hasValue(0);
    clock.advance(Duration.ZERO);
    assertThatThrownBy(failed::get).hasCauseInstanceOf(IOException.class);
    assertThat(withResult.get()).isEqualTo("result");
    assertThat(plain.get()).isNull();
    assertThat(count).hasValue(2);
  }

  @Test
  void whoWaitsForAScheduledTaskGetsItsFailureFromTheFuture() {
    assertThatThrownBy(clock.schedule(fails, 1, MINUTES)::get)
        .isInstanceOf(ExecutionException.class);
  }

  @Test
  void aFailureAfterAWaitGaveUpIsStillThrown() {
    ScheduledFuture<String> future = clock.schedule(fails, 2, MINUTES);
    assertThatThrownBy(() -> future.get(1, MINUTES)).isInstanceOf(TimeoutException.class);
    assertThatThrownBy(() -> clock.advance(Duration.ofMinutes(1))).hasRootCauseMessage("disk");
  }

  @Test
  void aCancelledTaskDoesNotRun() {
    ScheduledFuture<?> future = clock.schedule(counts, 1, MINUTES);
    assertThat(future.cancel(true)).isTrue();
    assertThat(future.cancel(true)).isFalse();
    clock.shutdown();
    assertThat(clock.isTerminated()).isTrue();
    clock.advance(Duration.ofMinutes(1));
    assertThat(count).hasValue(0);
    assertThatThrownBy(future::get).isInstanceOf(CancellationException.class);
  }

  @Test
  void aRepeatingTaskCanCancelItself() {
    var self = new AtomicReference<Future<?>>();
    Runnable thrice =
        () -> {
          if (count.incrementAndGet() == 3) {
            self.get().cancel(true);
          }
        };
    self.set(clock.scheduleAtFixedRate(thrice, 1, 1, MINUTES));
    clock.advance(Duration.ofHours(1));
    assertThat(count).hasValue(3);
    assertThat(Thread.interrupted()).isFalse();
  }

  @Test
  void aWaitEndsAsSoonAsARepeatingTaskCancelsWhatItWaitsFor() {
    ScheduledFuture<?> awaited = clock.schedule(counts, 60, MINUTES);
    clock.scheduleAtFixedRate(() -> awaited.cancel(false), 1, 1, MINUTES);
    assertThatThrownBy(() -> awaited.get(90, MINUTES)).isInstanceOf(CancellationException.class);
    assertThat(clock.now()).isEqualTo(START.plusMinutes(1));
  }

  @Test
  void futuresCompareByDelay() {
    ScheduledFuture<?> repeating = clock.scheduleAtFixedRate(counts, 1, 10, MINUTES);
    ScheduledFuture<?> once = clock.schedule(counts, 5, MINUTES);
    assertThat(repeating.compareTo(once)).isNegative();
    clock.advance(Duration.ofMinutes(2));
    assertThat(repeating.getDelay(MINUTES)).isEqualTo(9);
    assertThat(repeating.compareTo(once)).isPositive();
  }

  @Test
  void periodsMustBePositive() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> clock.scheduleAtFixedRate(counts, 0, 0, MINUTES));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> clock.scheduleWithFixedDelay(counts, 0, -1, MINUTES));
  }

  @Test
  void invokeAllRunsEveryTask() throws Exception {
    List<Future<String>> futures = clock.invokeAll(List.of(fails, slow, () -> "last"));
    assertThat(futures).hasSize(3).allMatch(Future::isDone);
    assertThat(futures.get(2).get()).isEqualTo("last");
  }

  @Test
  void invokeAllCancelsWhatMissedTheDeadline() {
    List<Future<String>> futures = clock.invokeAll(List.of(slow, () -> "late"), 5, MINUTES);
    assertThat(futures.get(1).isCancelled()).isTrue();
  }

  @Test
  void invokeAnyGivesTheFirstSuccess() throws Exception {
    assertThat(clock.invokeAny(List.of(fails, () -> "second", slow))).isEqualTo("second");
    assertThat(clock.now()).isEqualTo(START);
    assertThat(clock.invokeAny(List.of(slow), 10, MINUTES)).isEqualTo("slow");
    assertThatThrownBy(() -> clock.invokeAny(List.of(fails))).hasCauseInstanceOf(IOException.class);
    assertThatThrownBy(() -> clock.invokeAny(List.of(slow), 9, MINUTES))
        .isInstanceOf(TimeoutException.class);
    assertThatIllegalArgumentException().isThrownBy(() -> clock.invokeAny(List.of()));
  }

  @Test
  void shutdownKeepsOneOffTasksAndCancelsRepeatingOnes() {
    clock.schedule(counts, 5, MINUTES);
    ScheduledFuture<?> repeating = clock.scheduleAtFixedRate(counts, 1, 1, MINUTES);
    assertThat(clock.isShutdown()).isFalse();
    clock.shutdown();
    assertThat(clock.isShutdown()).isTrue();
    assertThat(repeating.isCancelled()).isTrue();
    assertThatThrownBy(() -> clock.execute(counts)).isInstanceOf(RejectedExecutionException.class);
    assertThat(clock.awaitTermination(4, MINUTES)).isFalse();
    assertThat(clock.awaitTermination(60, MINUTES)).isTrue();
    assertThat(count).hasValue(1);
    assertThat(clock.now()).isEqualTo(START.plusMinutes(5));
  }

  @Test
  void aRepeatingTaskThatShutsTheExecutorDownIsItsLast() {
    assertThat(clock.isTerminated()).isFalse();
    List<Boolean> terminated = new ArrayList<>();
    Runnable stop =
        () -> {
          clock.shutdown();
          terminated.add(clock.isTerminated());
        };
    ScheduledFuture<?> future = clock.scheduleAtFixedRate(stop, 1, 1, MINUTES);
    clock.advance(Duration.ofMinutes(5));
    assertThat(terminated).containsExactly(false);
    assertThat(future.isCancelled()).isTrue();
    assertThat(clock.isTerminated()).isTrue();
  }

  @Test
  void shutdownNowHandsBackWhatWasWaiting() {
    clock.schedule(counts, 5, MINUTES);
    List<Runnable> waiting = clock.shutdownNow();
    assertThat(clock.isTerminated()).isTrue();
    clock.advance(Duration.ofMinutes(5));
    assertThat(count).hasValue(0);
    waiting.forEach(Runnable::run);
    assertThat(count).hasValue(1);
  }
}
