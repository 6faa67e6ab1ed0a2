package dev.prebug.core.explore;

import static java.util.Objects.requireNonNull;

import dev.prebug.core.bus.Fault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What happens at the producer, in order: commands, waits and delivery faults. Immutable.
 *
 * <pre>{@code
 * History.empty().then(new Place("A-1")).after(Duration.ofHours(2)).then(new Cancel("A-1"))
 * }</pre>
 */
public final class History {
  private static final Duration LONGEST = Duration.ofDays(36_500);
  private static final int MOST_STEPS = 5000;

  private final List<Step> steps;

  /** A wait, then a command, a {@link Fault}, or nothing at the very end. */
  record Step(Duration gap, @Nullable Object event) {}

  History(List<Step> steps) {
    this.steps = List.copyOf(steps);
  }

  /** Returns the history in which nothing happens. */
  public static History empty() {
    return new History(List.of());
  }

  /**
   * Reads a replay file.
   *
   * @param commandTypes the records that it may hold, or their sealed interface; no other class is
   *     ever loaded for a file
   * @throws IllegalArgumentException if the file is damaged, or of a newer format
   */
  public static History read(Path file, Class<?>... commandTypes) {
    return ReplayFile.read(file, List.of(commandTypes));
  }

  /** Returns this history, and then a command to the producer. */
  public History then(Record command) {
    return plus(Duration.ZERO, requireNonNull(command, "command"));
  }

  /** Returns this history, and then time passing. */
  public History after(Duration wait) {
    if (wait.isNegative() || wait.compareTo(LONGEST.minus(length())) > 0) {
      throw new IllegalArgumentException(
          "A wait cannot be negative, nor a history longer than 100 years: " + wait);
    }
    return wait.isZero() ? this : plus(wait, null);
  }

  /** Returns this history, and then a fault that strikes the next message or request it can. */
  public History fault(Fault fault) {
    return plus(Duration.ZERO, requireNonNull(fault, "fault"));
  }

  /** Returns its commands, in order. */
  public List<Record> actions() {
    return events(Record.class);
  }

  /**
   * Returns a Java source file whose {@code Replay.history()} builds this history.
   *
   * @throws IllegalArgumentException if a command holds a value that has no literal
   */
  public String toJava() {
    return JavaSource.of(this);
  }

  /**
   * Writes a replay file, whole or not at all.
   *
   * @throws IllegalArgumentException if a command would not be the same when read back
   */
  public void writeTo(Path file) {
    ReplayFile.write(this, file);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof History history && steps.equals(history.steps);
  }

  @Override
  public int hashCode() {
    return steps.hashCode();
  }

  @Override
  public String toString() {
    return steps.stream()
        .map(
            step ->
                (step.gap().isZero() ? "" : "after " + Words.of(step.gap()) + ": ")
                    + Objects.toString(step.event(), "the end"))
        .collect(Collectors.joining("; ", "History[", "]"));
  }

  List<Step> steps() {
    return steps;
  }

  List<Fault> faults() {
    return events(Fault.class);
  }

  Duration length() {
    return steps.stream().map(Step::gap).reduce(Duration.ZERO, Duration::plus);
  }

  private <T> List<T> events(Class<T> type) {
    return steps.stream().map(Step::event).filter(type::isInstance).map(type::cast).toList();
  }

  private History plus(Duration gap, @Nullable Object event) {
    if (steps.size() >= MOST_STEPS) {
      throw new IllegalArgumentException("A history has at most " + MOST_STEPS + " steps");
    }
    List<Step> more = new ArrayList<>(steps);
    boolean endsInWait = !more.isEmpty() && more.get(more.size() - 1).event() == null;
    more.add(new Step(endsInWait ? more.remove(more.size() - 1).gap().plus(gap) : gap, event));
    return new History(more);
  }
}
