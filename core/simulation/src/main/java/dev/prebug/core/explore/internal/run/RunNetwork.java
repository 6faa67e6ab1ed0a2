package dev.prebug.core.explore.internal.run;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.bus.Delivery;
import dev.prebug.core.bus.Fault;
import dev.prebug.core.bus.Faults;
import dev.prebug.core.explore.internal.model.Circumstance;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Sets the delay and the faults that the messages and requests of one run meet. */
final class RunNetwork {
  private final VirtualClock tasks;
  private final Delivery delivery;
  private Duration delay = Duration.ZERO;

  RunNetwork(VirtualClock tasks) {
    this.tasks = tasks;
    delivery = Delivery.of(tasks);
  }

  Duration delay() {
    return delay;
  }

  void setDelay(Duration lateness) {
    delay = lateness;
    delivery.delayAll(lateness);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The advance throws what the task throws.
  void inject(Circumstance.Strike strike, Duration longestDelay) {
    delivery.inject(Faults.NONE.longestDelay(longestDelay));
    delivery.injectNext(strike.fault(), strike.skip(), strike.times());
    if (strike.fault() == Fault.REORDER) {
      // Messages are held for a second, so that one with a later time stamp can overtake.
      setDelay(Duration.ofSeconds(2));
      tasks.schedule(() -> setDelay(Duration.ZERO), 1, TimeUnit.SECONDS);
    }
  }
}
