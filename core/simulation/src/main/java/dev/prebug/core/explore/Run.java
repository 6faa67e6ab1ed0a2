package dev.prebug.core.explore;

import static java.util.Objects.requireNonNull;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.bus.Delivery;
import dev.prebug.core.bus.Fault;
import dev.prebug.core.bus.Faults;
import dev.prebug.core.data.Dataset;
import dev.prebug.core.explore.Incident.Moment;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.journal.Journal;
import dev.prebug.core.journal.Observation;
import dev.prebug.core.producer.Producer;
import dev.prebug.core.state.Tables;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One fresh world, taken through a script until everything has settled. */
final class Run implements Script.Stage {
  private static final String BY_THE_CLOCK = "a scheduled task";

  /**
   * What a run does besides its script.
   *
   * @param patience how many times the usual time it waits for things to settle
   * @param repeats whether it ends with a second delivery or sync
   * @param observes whether it collects what passed in silence, which costs time
   */
  record Options(int patience, boolean repeats, boolean observes) {}

  private final Integration integration;
  private final Variant variant;
  private final Options options;
  private final VirtualClock clock;
  private final Journal journal;
  private final Delivery delivery;
  private final InHand inHand = new InHand();
  private final Poller poller;
  private final List<Incident> failures = new ArrayList<>();

  private @Nullable Object world;
  private @Nullable Watch watch;
  private @Nullable Snapshot settled;
  private Outcome.@Nullable Repetition repetition;
  private List<Observation> observations = List.of();
  private List<Class<?>> commandTypes = List.of();
  private List<String> otherTables = List.of();
  private String activity = "building the world";
  private Moment moment = Moment.ON_THE_WAY;
  private Duration delay = Duration.ZERO;
  private int consuming;
  private boolean sawMessages;
  private boolean tookMessagesUnasked;
  private int logStart;
  private int logEnd = Integer.MAX_VALUE;

  private Run(Integration integration, Variant variant, Options options) {
    this.integration = integration;
    this.variant = variant;
    this.options = options;
    clock = VirtualClock.at(integration.start);
    journal = Journal.of(clock);
    delivery = Delivery.of(clock);
    poller = new Poller(clock, this::consume);
  }

  static Outcome of(
      Integration integration, Dataset data, Script script, Variant variant, Options options) {
    Run run = new Run(integration, variant, options);
    try {
      run.guard(() -> run.play(data, script));
    } finally {
      run.guard(run::close);
    }
    if (run.tookMessagesUnasked) {
      throw new SetupException(
          "The consumer took messages while only the batch path "
              + variant.path()
              + " should run. Do not subscribe or schedule it when the world is built: give that to"
              + " pushPath(...) or eventPath(...)");
    }
    return run.outcome();
  }

  private void play(Dataset data, Script script) {
    journal.onEntry(this::follow);
    world = requireNonNull(integration.worlds.apply(clock, data), "The world is null");
    commandTypes = List.copyOf(producer().commandTypes());
    watch = new Watch(integration, clock, world, tables(), inHand);
    begin(BY_THE_CLOCK);

    catchUpWithTheData();
    boolean onlyData = script.gaps().isEmpty();
    // A first sync that leaves work for the second shows only now.
    boolean repeatsFirst = onlyData && !variant.path().takesMessages();
    if (options.repeats() && repeatsFirst) {
      repeat(snapshot());
    }
    logStart = onlyData ? 0 : journal.size();

    setDelay(variant.delay());
    waitUntil(schedule(script).plus(integration.settling.multipliedBy(options.patience())));
    // Later messages come at once, so that none is still on its way at the end.
    setDelay(Duration.ZERO);
    waitUntil(endOf(script));
    finish();

    begin("reading the consumer's tables");
    Snapshot state = snapshot();
    requireNonNull(watch).checkEverything();
    settled = state;
    logEnd = journal.size();
    if (options.observes()) {
      observations = journal.observations();
      otherTables = new ArrayList<>(tables().tableNames());
      otherTables.removeAll(integration.comparison.tables());
    }
    if (options.repeats() && !repeatsFirst) {
      repeat(state);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The advance throws what the task throws.
  private void catchUpWithTheData() {
    SyncPath path = variant.path();
    if (path.kind() == SyncPath.Kind.POLL) {
      poller.wakeIn(Duration.ZERO);
    } else {
      consume();
    }
    if (path.schedule() != null) {
      clock.schedule(this::consume, path.schedule());
    }
    clock.advance(Duration.ZERO);
  }

  /** Steps are tasks, so that they keep their times even while the consumer sleeps. */
  @SuppressWarnings("FutureReturnValueIgnored") // The advance throws what the task throws.
  private Instant schedule(Script script) {
    Instant time = integration.start.toInstant();
    List<Duration> gaps = script.gaps();
    for (int i = 0; i < gaps.size(); i++) {
      int step = i;
      time = time.plus(gaps.get(i));
      clock.schedule(
          () -> {
            String interrupted = activity;
            script.perform(step, this);
            begin(interrupted);
          },
          Duration.between(clock.instant(), time).toNanos(),
          TimeUnit.NANOSECONDS);
    }
    return time;
  }

  /** All the runs of a history end at the same time, whatever their delay. */
  private Instant endOf(Script script) {
    Duration length = script.gaps().stream().reduce(Duration.ZERO, Duration::plus);
    Duration tail = integration.settling.plus(integration.longestDelay);
    return integration.start.toInstant().plus(length).plus(tail.multipliedBy(options.patience()));
  }

  private void finish() {
    switch (variant.path().kind()) {
      case BATCH -> consume();
      case PUSH -> requireNonNull(watch).catchUp();
      case POLL -> {
        if (!sawMessages || delivery.pending() > 0) {
          poller.drain();
        }
      }
    }
  }

  private void repeat(Snapshot before) {
    moment = Moment.ON_REPEATING;
    begin(BY_THE_CLOCK);
    requireNonNull(watch).pause(true);
    if (variant.path().takesMessages()) {
      delivery.redeliverAll();
    }
    switch (variant.path().kind()) {
      case BATCH -> consume();
      case PUSH -> clock.advance(Duration.ZERO);
      case POLL -> poller.drain();
    }
    repetition = new Outcome.Repetition(before, snapshot());
    requireNonNull(watch).pause(false);
    moment = Moment.ON_THE_WAY;
  }

  private void consume() {
    String interrupted = activity;
    begin("the path " + variant.path());
    inHand.clear();
    consuming++;
    variant.path().run().accept(world());
    consuming--;
    requireNonNull(watch).catchUp();
    inHand.clear();
    begin(interrupted);
  }

  private void follow(Entry entry) {
    if (entry instanceof Entry.Message message) {
      if (message.event() == Entry.Message.Event.COMPLETED
          && variant.path().kind() == SyncPath.Kind.PUSH
          && watch != null) {
        watch.catchUp();
      }
      inHand.follow(message);
      if (message.event() == Entry.Message.Event.PUBLISHED) {
        sawMessages = true;
        wake();
      } else if (message.event() == Entry.Message.Event.DELIVERED) {
        tookMessagesUnasked |= consuming == 0 && !variant.path().takesMessages();
      }
    }
  }

  private void wake() {
    if (variant.path().kind() == SyncPath.Kind.POLL && watch != null) {
      poller.wakeIn(delay);
    }
  }

  @Override
  public Object world() {
    return requireNonNull(world);
  }

  @Override
  public LocalDate today() {
    return clock.today();
  }

  @Override
  public void begin(String what) {
    activity = what;
  }

  @Override
  @SuppressWarnings("unchecked") // The producer refuses a type that it has no handler for.
  public void apply(Record command) {
    begin("the action " + command.getClass().getSimpleName());
    ((Producer<Object>) producer()).apply(command);
    wake();
  }

  @Override
  public void arm(Fault fault) {
    if (variant.faulty()) {
      delivery.inject(Faults.NONE.longestDelay(integration.longestDelay));
      delivery.injectNext(fault);
    }
  }

  private void setDelay(Duration lateness) {
    delay = lateness;
    delivery.delayAll(lateness);
  }

  private void waitUntil(Instant time) {
    clock.advanceTo(time.isAfter(clock.instant()) ? time : clock.instant());
  }

  private Snapshot snapshot() {
    return integration.comparison.read(tables());
  }

  private Tables tables() {
    return integration.consumer.apply(world());
  }

  private Producer<?> producer() {
    return integration.producer.apply(world());
  }

  private interface Work {
    void run() throws Exception;
  }

  private void guard(Work work) {
    try {
      work.run();
    } catch (SetupException | OutOfMemoryError e) {
      throw e;
    } catch (Exception | Error failure) {
      // A world that has failed may well fail to close, which says nothing new.
      if (failures.isEmpty()) {
        failures.add(
            Incident.of(failure, activity, moment, clock.instant(), inHand.about(List.of())));
      }
    }
  }

  private void close() throws Exception {
    begin("closing the world");
    moment = Moment.ON_THE_WAY;
    if (world instanceof AutoCloseable closeable) {
      closeable.close();
    }
  }

  private Outcome outcome() {
    List<Incident> incidents = new ArrayList<>(watch == null ? List.of() : watch.incidents());
    incidents.addAll(failures);
    List<Entry.Log> log =
        journal.entriesFrom(logStart).stream()
            .limit(logEnd - logStart)
            .filter(Entry.Log.class::isInstance)
            .map(Entry.Log.class::cast)
            .toList();
    return new Outcome(
        settled,
        repetition,
        incidents,
        watch == null ? List.of() : watch.writes(),
        log,
        observations,
        delivery.occurred(),
        commandTypes,
        otherTables,
        watch == null || watch.seesEveryWrite());
  }
}
