package dev.prebug.core.explore.internal.run;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.explore.internal.model.SetupException;
import dev.prebug.core.explore.internal.run.RunIncident.Moment;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Knows what a run is doing, and turns what that throws into an incident. */
final class FailureCatcher {
  String activity = "building the world";
  Moment moment = Moment.ON_THE_WAY;

  private final VirtualClock clock;
  private final InFlightMessages inFlight;
  private @Nullable RunIncident first;

  interface Work {
    void run() throws Exception;
  }

  FailureCatcher(VirtualClock clock, InFlightMessages inFlight) {
    this.clock = clock;
    this.inFlight = inFlight;
  }

  /** Only the first failure counts: a world that has failed often fails to close too. */
  Optional<RunIncident> first() {
    return Optional.ofNullable(first);
  }

  void catching(Work work) {
    try {
      work.run();
    } catch (SetupException | OutOfMemoryError e) {
      throw e;
    } catch (Exception | Error failure) {
      if (first == null) {
        first =
            RunIncident.of(failure, activity, moment, clock.instant(), inFlight.about(List.of()));
      }
    }
  }

  /** Runs work in the middle of an activity, which goes on afterwards unless the work throws. */
  void nested(Runnable work) {
    String interrupted = activity;
    work.run();
    activity = interrupted;
  }
}
