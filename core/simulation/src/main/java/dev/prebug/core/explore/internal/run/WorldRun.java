package dev.prebug.core.explore.internal.run;

import static java.util.Objects.requireNonNull;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.bus.Delivery;
import dev.prebug.core.bus.Fault;
import dev.prebug.core.bus.Faults;
import dev.prebug.core.coverage.WatchedScripts;
import dev.prebug.core.data.Dataset;
import dev.prebug.core.explore.internal.model.Circumstance;
import dev.prebug.core.explore.internal.model.ConsumerSnapshot;
import dev.prebug.core.explore.internal.model.IntegrationModel;
import dev.prebug.core.explore.internal.model.SetupException;
import dev.prebug.core.explore.internal.model.StepSequence;
import dev.prebug.core.explore.internal.model.SyncPath;
import dev.prebug.core.explore.internal.run.RunIncident.Moment;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.journal.Journal;
import dev.prebug.core.journal.Observation;
import dev.prebug.core.producer.Producer;
import dev.prebug.core.state.Tables;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One fresh world, taken through the steps of a history until everything has settled. */
public final class WorldRun implements StepSource.RunningWorld, PathRunner.Host {
  static final String BY_THE_CLOCK = "a scheduled task";

  private final IntegrationModel integration;
  private final RunConditions conditions;
  private final RunOptions options;
  private final VirtualClock clock;
  private final VirtualClock tasks;
  private final Journal journal;
  private final Delivery delivery;
  private final RunNetwork network;
  private final InFlightMessages inFlight = new InFlightMessages();
  private final StepSequence outline;
  private final List<SyncPath> paths;
  private final SourceTrace trace;
  private final PathRunner runner;
  private final ConsumerPoller poller;
  private final FailureCatcher failures;

  private @Nullable Object world;
  private @Nullable InvariantChecker invariants;
  private @Nullable ConsumerSnapshot settled;
  private RunOutcome.@Nullable Repetition repetition;
  private List<Observation> observations = List.of();
  private List<Class<?>> commandTypes = List.of();
  private List<String> otherTables = List.of();

  private boolean sawMessages;
  private boolean tookMessagesUnasked;
  private int logStart;
  private int logEnd = Integer.MAX_VALUE;

  private WorldRun(
      IntegrationModel integration,
      StepSequence outline,
      RunConditions conditions,
      RunOptions options) {
    this.integration = integration;
    this.outline = outline;
    this.conditions = conditions;
    this.options = options;
    clock = VirtualClock.at(outline.startOr(integration.start()));
    // The world may shut its own executor down.
    tasks = clock.newExecutor();
    journal = Journal.of(clock);
    delivery = Delivery.of(clock);
    network = new RunNetwork(tasks);
    failures = new FailureCatcher(clock, inFlight);
    paths = conditions.together() ? integration.paths() : List.of(conditions.path());
    trace = new SourceTrace(clock, conditions.path(), integration.calibration().smallPages());
    runner =
        new PathRunner(
            this,
            clock,
            trace,
            outline.faults().stream().anyMatch(Fault::strikesRequests),
            options);
    poller = new ConsumerPoller(clock, () -> runner.run(paths(SyncPath.Mode.POLL)));
    if (options.tracedStates() > 0) {
      WatchedScripts.on(clock).traceValues();
    }
  }

  public static RunOutcome of(
      IntegrationModel integration,
      Dataset data,
      StepSource source,
      RunConditions conditions,
      RunOptions options) {
    WorldRun run = new WorldRun(integration, source.outline(), conditions, options);
    try {
      run.failures.catching(() -> run.play(data, source));
    } finally {
      run.failures.catching(run::close);
    }
    if (run.tookMessagesUnasked) {
      throw new SetupException(
          "The consumer took messages while only the batch path "
              + conditions.path()
              + " should run. Do not subscribe or schedule it when the world is built: give that to"
              + " pushPath(...) or eventPath(...)");
    }
    return run.outcome();
  }

  private void play(Dataset data, StepSource source) {
    Instant start = clock.instant();
    journal.onEntry(this::follow);
    world = requireNonNull(integration.worlds().apply(clock, data), "The world is null");
    commandTypes = List.copyOf(producer().commandTypes());
    invariants =
        new InvariantChecker(integration, clock, world, tables(), inFlight, trace::written);
    begin(BY_THE_CLOCK);
    startPaths(start.plus(outline.length()));
    boolean onlyData = outline.steps().isEmpty();
    if (!onlyData) {
      whenQuiet(() -> schedule(source, start));
    }
    waitUntil(clock.instant());
    // Repeat a sync at once: a later run would hide the work that the first left undone.
    boolean repeatsFirst = onlyData && !takesMessages();
    if (options.secondDelivery() && repeatsFirst) {
      repeat(snapshot());
    }
    // All the runs of a history end at the same time, whatever their delay.
    Instant calm =
        start
            .plus(outline.length())
            .plus(integration.settling().multipliedBy(options.waitFactor()));
    waitUntil(calm);
    calmDown();
    waitUntil(calm.plus(integration.longestDelay().multipliedBy(options.waitFactor())));
    finish();
    begin("reading the consumer's tables");
    ConsumerSnapshot state = snapshot();
    requireNonNull(invariants).checkEverything();
    settled = state;
    trace.close();
    logEnd = journal.size();
    if (options.observations()) {
      observations = journal.observations();
      otherTables = new ArrayList<>(tables().tableNames());
      otherTables.removeAll(integration.comparison().tables());
    }
    if (options.secondDelivery() && !repeatsFirst) {
      repeat(state);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The advance throws what the task throws.
  private void startPaths(Instant lastStep) {
    runner.run(paths(SyncPath.Mode.PUSH));
    wake();
    whenQuiet(() -> runner.run(paths(SyncPath.Mode.BATCH)));
    for (SyncPath path : paths) {
      if (path.schedule() != null) {
        tasks.schedule(
            () -> runner.runScheduled(path, clock.instant().isAfter(lastStep)), path.schedule());
      }
    }
  }

  /** Runs a task at this instant, after the work that is due now, or when that falls asleep. */
  private void whenQuiet(Runnable task) {
    int seen = journal.size();
    tasks.execute(
        () -> {
          if (journal.size() == seen) {
            task.run();
          } else {
            whenQuiet(task);
          }
        });
  }

  /** Steps are tasks, so that they keep their times even while the consumer sleeps. */
  @SuppressWarnings("FutureReturnValueIgnored") // The advance throws what the task throws.
  private void schedule(StepSource source, Instant start) {
    logStart = journal.size();
    network.setDelay(conditions.delay());
    Instant time = start;
    for (int i = 0; i < outline.steps().size(); i++) {
      int step = i;
      time = time.plus(outline.steps().get(i).gap());
      tasks.schedule(
          () -> failures.nested(() -> source.perform(step, this)),
          Duration.between(clock.instant(), time).toNanos(),
          TimeUnit.NANOSECONDS);
    }
  }

  /** From here on the network behaves, so that a consumer that has stopped can catch up. */
  private void calmDown() {
    network.setDelay(Duration.ZERO);
    if (conditions.faulty()) {
      if (!takesMessages() && delivery.occurred().isEmpty()) {
        runner.run(paths);
      }
      delivery.inject(Faults.NONE);
    }
  }

  private void finish() {
    requireNonNull(invariants).catchUp();
    if (!paths(SyncPath.Mode.POLL).isEmpty() && (!sawMessages || delivery.pending() > 0)) {
      poller.drain();
    }
    // Beside messages, a last sync would hide what went wrong. Only a lost message needs it.
    if (!takesMessages() || outline.faults().contains(Fault.DROP)) {
      runner.run(paths(SyncPath.Mode.BATCH));
    }
  }

  private void repeat(ConsumerSnapshot before) {
    failures.moment = Moment.ON_REPEATING;
    begin(BY_THE_CLOCK);
    requireNonNull(invariants).pause();
    if (takesMessages()) {
      delivery.redeliverAll();
    }
    switch (conditions.path().mode()) {
      case BATCH -> runner.run(paths);
      case PUSH -> clock.advance(Duration.ZERO);
      case POLL -> poller.drain();
    }
    repetition = new RunOutcome.Repetition(before, snapshot());
    requireNonNull(invariants).resume();
    failures.moment = Moment.ON_THE_WAY;
  }

  @Override
  public void run(SyncPath path) {
    failures.nested(
        () -> {
          begin("the path " + path);
          inFlight.clear();
          path.run().accept(world());
          requireNonNull(invariants).catchUp();
          inFlight.clear();
        });
  }

  @Override
  public int writes() {
    return requireNonNull(invariants).writes().size();
  }

  private void follow(Entry entry) {
    if (entry instanceof Entry.Message message) {
      if (message.event() == Entry.Message.Event.COMPLETED
          && conditions.path().mode() == SyncPath.Mode.PUSH
          && invariants != null) {
        invariants.catchUp();
      }
      inFlight.follow(message);
      if (message.event() == Entry.Message.Event.PUBLISHED) {
        sawMessages = true;
        wake();
      } else if (message.event() == Entry.Message.Event.DELIVERED) {
        tookMessagesUnasked |= !runner.isRunning() && !takesMessages();
      }
    }
  }

  private void wake() {
    if (invariants != null && !paths(SyncPath.Mode.POLL).isEmpty()) {
      poller.wakeIn(network.delay());
    }
  }

  private List<SyncPath> paths(SyncPath.Mode mode) {
    return paths.stream().filter(path -> path.mode() == mode).toList();
  }

  private boolean takesMessages() {
    return conditions.path().takesMessages();
  }

  @Override
  public Object world() {
    return requireNonNull(world);
  }

  @Override
  public VirtualClock clock() {
    return clock;
  }

  @Override
  public void begin(String what) {
    failures.activity = what;
  }

  @Override
  @SuppressWarnings("unchecked") // The producer refuses a type that it has no handler for.
  public void perform(Object event) {
    if (event instanceof Circumstance.Strike strike && conditions.faulty()) {
      network.inject(strike, integration.longestDelay());
    } else if (event instanceof Circumstance.Sync) {
      runner.run(paths(SyncPath.Mode.BATCH));
    } else if (!(event instanceof Circumstance)) {
      begin("the action " + event.getClass().getSimpleName());
      trace.command(() -> ((Producer<Object>) producer()).apply(event));
      wake();
    }
  }

  private void waitUntil(Instant time) {
    while (true) {
      try {
        clock.advanceTo(time.isAfter(clock.instant()) ? time : clock.instant());
        return;
      } catch (RuntimeException failure) {
        runner.excuse(failure);
      }
    }
  }

  @Override
  public ConsumerSnapshot snapshot() {
    return integration.comparison().read(tables());
  }

  private Tables tables() {
    return integration.consumer().apply(world());
  }

  private Producer<?> producer() {
    return integration.producer().apply(world());
  }

  private void close() throws Exception {
    begin("closing the world");
    failures.moment = Moment.ON_THE_WAY;
    if (world instanceof AutoCloseable closeable) {
      closeable.close();
    }
  }

  private RunOutcome outcome() {
    trace.close();
    List<RunIncident> incidents =
        new ArrayList<>(invariants == null ? List.of() : invariants.incidents());
    if (!integration.design().deadLetters() && !conditions.faulty()) {
      incidents.addAll(DeadLetters.in(trace.entries()));
    }
    failures.first().ifPresent(incidents::add);
    List<Entry.Log> log =
        journal.entriesFrom(logStart).stream()
            .limit(logEnd - logStart)
            .filter(Entry.Log.class::isInstance)
            .map(Entry.Log.class::cast)
            .toList();
    return new RunOutcome(
        settled,
        repetition,
        incidents,
        invariants == null ? List.of() : invariants.writes(),
        log,
        observations,
        delivery.occurred(),
        commandTypes,
        otherTables,
        invariants == null || invariants.seesEveryWrite(),
        journal.secrets(),
        trace,
        runner.states(),
        WatchedScripts.on(clock).coverage(),
        options.tracedStates() > 0 ? WatchedScripts.on(clock) : null);
  }
}
