package dev.prebug.core.explore;

import static java.util.Objects.requireNonNull;

import dev.prebug.clock.Schedule;
import dev.prebug.clock.VirtualClock;
import dev.prebug.core.data.Dataset;
import dev.prebug.core.explore.internal.model.Calibration;
import dev.prebug.core.explore.internal.model.DataColumn;
import dev.prebug.core.explore.internal.model.IntegrationModel;
import dev.prebug.core.explore.internal.model.IntegrationModel.Action;
import dev.prebug.core.explore.internal.model.IntegrationModel.Invariant;
import dev.prebug.core.explore.internal.model.SyncPath;
import dev.prebug.core.explore.internal.model.TableComparison;
import dev.prebug.core.producer.Producer;
import dev.prebug.core.state.Row;
import dev.prebug.core.state.Tables;
import dev.prebug.support.NearestName;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A producer and its consumer, described once for all the {@link Finders}. Immutable.
 *
 * <p>The finders build many <em>worlds</em>. A world is any object of the team's that holds a fresh
 * producer and a fresh consumer on one clock. If it is {@link AutoCloseable}, it is closed.
 */
public final class Integration {

  final IntegrationModel model;

  private Integration(Builder<?> builder) {
    ZonedDateTime start =
        required(builder.start, "start(...), the time at which each world begins");
    Function<Object, Producer<?>> producer = required(builder.producer, "producer(...)");
    Function<Object, Tables> consumer = required(builder.consumer, "consumer(...)");
    if (builder.paths.isEmpty()) {
      throw missing("a path: eventPath(...), pushPath(...) or batchPath(...)");
    }
    if (builder.keys.isEmpty()) {
      throw missing("table(...), a table to compare and its natural key");
    }
    Map<DataColumn, String> sources = new LinkedHashMap<>();
    builder.sources.forEach(
        (name, source) -> sources.put(DataColumn.named(name, builder.data), source));
    model =
        new IntegrationModel(
            builder.worlds,
            start,
            builder.data,
            requireNonNull(builder.sample.apply(builder.data), "the sample is null"),
            producer,
            consumer,
            List.copyOf(builder.paths),
            List.copyOf(builder.actions),
            List.copyOf(builder.invariants),
            new TableComparison(builder.keys, builder.ignored, builder.parityRows),
            Collections.unmodifiableMap(sources),
            builder.settling,
            builder.longestDelay,
            builder.longestGap,
            new IntegrationModel.StatedDesign(
                Map.copyOf(builder.copies),
                Set.copyOf(builder.derived),
                Set.copyOf(builder.neverDeactivating),
                builder.deadLetters),
            Calibration.NONE);
    builder.neverDeactivating.forEach(
        name -> requireAmong(name, "path", builder.paths.stream().map(SyncPath::name).toList()));
    Stream<String> stated =
        Stream.concat(builder.copies.keySet().stream(), builder.derived.stream());
    Stream.of(
            builder.ignored.keySet().stream(),
            builder.parityRows.keySet().stream(),
            stated.map(name -> name.replaceFirst("\\.[^.]*$", "")))
        .flatMap(tables -> tables)
        .forEach(table -> requireAmong(table, "compared table", builder.keys.keySet()));
  }

  private static void requireAmong(String name, String what, Collection<String> known) {
    if (!known.contains(name)) {
      throw new IllegalArgumentException(
          "'" + name + "' is not a " + what + ". " + NearestName.suggest(name, known));
    }
  }

  /**
   * Starts a description.
   *
   * @param worlds builds a fresh world on a clock. Its producer holds the data, and has published
   *     whatever a consumer of events needs to catch up. Its consumer has not run, and is not
   *     scheduled: the finders run it through its paths.
   */
  public static <W> Builder<W> builder(BiFunction<VirtualClock, Dataset, W> worlds) {
    return new Builder<>(requireNonNull(worlds, "worlds"));
  }

  private static <T> T required(@Nullable T part, String name) {
    if (part == null) {
      throw missing(name);
    }
    return part;
  }

  private static IllegalStateException missing(String part) {
    return new IllegalStateException("The integration needs " + part);
  }

  /**
   * Collects the parts of an integration.
   *
   * @param <W> the team's type of world
   */
  public static final class Builder<W> {
    private static final Duration LONGEST_TIME = Duration.ofDays(366);

    private final BiFunction<VirtualClock, Dataset, W> worlds;
    private @Nullable ZonedDateTime start;
    private Dataset data = Dataset.of();
    private UnaryOperator<Dataset> sample = UnaryOperator.identity();
    private @Nullable Function<Object, Producer<?>> producer;
    private @Nullable Function<Object, Tables> consumer;
    private final List<SyncPath> paths = new ArrayList<>();
    private final List<Action> actions = new ArrayList<>();
    private final List<Invariant> invariants = new ArrayList<>();
    private final Map<String, List<String>> keys = new LinkedHashMap<>();
    private final Map<String, List<String>> ignored = new LinkedHashMap<>();
    private final Map<String, Predicate<Row>> parityRows = new LinkedHashMap<>();
    private final Map<String, String> sources = new LinkedHashMap<>();
    private final Map<String, String> copies = new LinkedHashMap<>();
    private final Set<String> derived = new LinkedHashSet<>();
    private final Set<String> neverDeactivating = new LinkedHashSet<>();
    private boolean deadLetters;
    private Duration settling = Duration.ofDays(3);
    private Duration longestDelay = Duration.ofDays(3);
    private Duration longestGap = Duration.ofDays(2);

    private Builder(BiFunction<VirtualClock, Dataset, W> worlds) {
      this.worlds = worlds;
    }

    /** Sets the time and zone in which each world begins. Required. */
    public Builder<W> start(ZonedDateTime time) {
      start = requireNonNull(time, "time");
      return this;
    }

    /** Sets the data that worlds are built from; none unless set. */
    public Builder<W> data(Dataset dataset) {
      data = requireNonNull(dataset, "dataset");
      return this;
    }

    /**
     * Cuts the data down for histories, which are run by the thousand. A handful of rows is best,
     * with every row that they refer to. Unless set, histories start from all the data.
     */
    public Builder<W> sample(UnaryOperator<Dataset> cut) {
      sample = requireNonNull(cut, "cut");
      return this;
    }

    /** Says where a world keeps the producer that takes the commands. Required. */
    public Builder<W> producer(Function<W, Producer<?>> part) {
      requireNonNull(part, "part");
      producer = world -> part.apply(typed(world));
      return this;
    }

    /** Says where a world keeps the consumer's state. Required. */
    public Builder<W> consumer(Function<W, Tables> part) {
      requireNonNull(part, "part");
      consumer = world -> part.apply(typed(world));
      return this;
    }

    /**
     * Adds a path by which the consumer fetches the messages that wait. It is run whenever there
     * are any, and after each action. Where neither the source nor a majority decides, the first
     * path of any kind is taken as right.
     */
    public Builder<W> eventPath(String name, Consumer<W> poll) {
      return path(name, SyncPath.Mode.POLL, null, poll);
    }

    /** Adds a path that is started once and then runs on the clock, as {@code onMessage} does. */
    public Builder<W> pushPath(String name, Consumer<W> subscribe) {
      return path(name, SyncPath.Mode.PUSH, null, subscribe);
    }

    /** Adds a path that reads the whole source. It is run at the start and at the end. */
    public Builder<W> batchPath(String name, Consumer<W> sync) {
      return path(name, SyncPath.Mode.BATCH, null, sync);
    }

    /** Like {@link #batchPath(String, Consumer)}, and also run on a schedule in between. */
    public Builder<W> batchPath(String name, Schedule schedule, Consumer<W> sync) {
      return path(name, SyncPath.Mode.BATCH, requireNonNull(schedule, "schedule"), sync);
    }

    /** Adds a table to compare, with the columns that name the same row in any two consumers. */
    public Builder<W> table(String name, String keyColumn, String... moreKeyColumns) {
      requireNew(keys.containsKey(name), "table", name);
      keys.put(name, all(keyColumn, moreKeyColumns));
      return this;
    }

    /** Leaves out columns in which two right runs may differ, such as a time of import. */
    public Builder<W> ignore(String table, String column, String... moreColumns) {
      ignored.computeIfAbsent(table, name -> new ArrayList<>()).addAll(all(column, moreColumns));
      return this;
    }

    /**
     * Compares the paths on some rows only, as when a full sync does not fetch the leavers. A row
     * counts if it passes the test on either path. References to the other rows are left out too.
     */
    public Builder<W> parityOnlyFor(String table, Predicate<Row> rows) {
      parityRows.merge(table, requireNonNull(rows, "rows"), Predicate::and);
      return this;
    }

    /**
     * States that a column holds a payload's property as it is, so that any other value is a
     * finding. Most mappings need no stating: the finders learn them.
     *
     * @param property its name in any letter case, such as {@code phone} or {@code address.city}
     */
    public Builder<W> copies(String table, String column, String property) {
      copies.put(table + "." + column, requireNonNull(property, "property"));
      return this;
    }

    /**
     * States that columns differ on purpose from what the producer says. With no column, that goes
     * for the whole table and for which rows it has. The paths must still agree on them.
     */
    public Builder<W> derives(String table, String... columns) {
      derived.addAll(
          columns.length == 0
              ? List.of(table)
              : Stream.of(columns).map(column -> table + "." + column).toList());
      return this;
    }

    /** States that a path leaves it to another to deactivate or delete the leavers. */
    public Builder<W> neverDeactivates(String path) {
      neverDeactivating.add(requireNonNull(path, "path"));
      return this;
    }

    /** States that the consumer makes dead letters on purpose, so that they are no finding. */
    public Builder<W> expectsDeadLetters() {
      deadLetters = true;
      return this;
    }

    /**
     * Adds an action for the explorer. The generator reads the world, takes all its chance from the
     * {@link Choices}, and changes nothing. A command that the producer rejects is left out.
     */
    public <C extends Record> Builder<W> action(
        Class<C> type, BiFunction<W, Choices, C> generator) {
      requireNonNull(generator, "generator");
      actions.add(
          new Action(
              requireNonNull(type, "type"),
              (world, maker) -> generator.apply(typed(world), new Choices(maker))));
      return this;
    }

    /**
     * Adds a rule that each row must meet whenever it is written, and at the end. A row that is
     * merely out of date is not written, so ordinary lag does not break the rule.
     */
    public Builder<W> invariant(String name, String table, BiPredicate<W, Row> holds) {
      requireNonNull(holds, "holds");
      return rule(
          name, requireNonNull(table, "table"), (world, row) -> holds.test(typed(world), row));
    }

    /** Adds a rule that the world must meet after each write to any table, and at the end. */
    public Builder<W> invariant(String name, Predicate<W> holds) {
      requireNonNull(holds, "holds");
      return rule(name, null, (world, row) -> holds.test(typed(world)));
    }

    /**
     * Says which system hands out the ids in some columns of the data, each as {@code
     * table.column}. A reference has the source of the ids that it holds.
     */
    public Builder<W> source(String name, String column, String... moreColumns) {
      requireNonNull(name, "name");
      for (String each : all(column, moreColumns)) {
        requireNew(sources.containsKey(each), "source for", each);
        sources.put(each, name);
      }
      return this;
    }

    /** Sets how long the producer may go on reacting to an action; three days unless set. */
    public Builder<W> settlesWithin(Duration time) {
      settling = checked("The time to settle", time);
      return this;
    }

    /** Sets the longest delay that the consumer must survive; three days unless set. */
    public Builder<W> longestDelay(Duration time) {
      longestDelay = checked("The longest delay", time);
      return this;
    }

    /** Sets the longest time between two generated actions; two days unless set. */
    public Builder<W> longestGap(Duration time) {
      longestGap = checked("The longest gap", time);
      return this;
    }

    /**
     * Returns the integration.
     *
     * @throws IllegalStateException if a required part is missing
     * @throws IllegalArgumentException if a source names a column that the data lacks
     */
    public Integration build() {
      return new Integration(this);
    }

    private Builder<W> path(
        String name, SyncPath.Mode mode, @Nullable Schedule schedule, Consumer<W> run) {
      requireNonNull(run, "run");
      requireNew(paths.stream().anyMatch(path -> path.name().equals(name)), "path", name);
      paths.add(new SyncPath(name, mode, schedule, world -> run.accept(typed(world))));
      return this;
    }

    private Builder<W> rule(String name, @Nullable String table, BiPredicate<Object, Row> holds) {
      requireNew(invariants.stream().anyMatch(rule -> rule.name().equals(name)), "invariant", name);
      invariants.add(new Invariant(name, table, holds));
      return this;
    }

    @SuppressWarnings("unchecked") // Every world comes from this builder's factory.
    private W typed(Object world) {
      return (W) world;
    }

    private static void requireNew(boolean exists, String what, String name) {
      requireNonNull(name, "name");
      if (exists) {
        throw new IllegalArgumentException("The " + what + " '" + name + "' is given twice");
      }
    }

    private static List<String> all(String first, String... more) {
      return Stream.concat(Stream.of(first), List.of(more).stream()).toList();
    }

    private static Duration checked(String what, Duration time) {
      if (time.compareTo(Duration.ofSeconds(1)) < 0 || time.compareTo(LONGEST_TIME) > 0) {
        throw new IllegalArgumentException(
            what + " must be from a second to 366 days, but is " + time);
      }
      return time;
    }
  }
}
