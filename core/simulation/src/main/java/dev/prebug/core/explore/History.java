package dev.prebug.core.explore;

import static java.util.Objects.requireNonNull;

import dev.prebug.core.bus.Fault;
import dev.prebug.core.explore.internal.model.Circumstance;
import dev.prebug.core.explore.internal.model.StepSequence;
import dev.prebug.support.Wording;
import dev.prebug.support.secrets.Secrets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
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
  private final StepSequence sequence;

  History(StepSequence sequence) {
    this.sequence = sequence;
  }

  /** Returns the history in which nothing happens. */
  public static History empty() {
    return new History(StepSequence.EMPTY);
  }

  /** Returns an empty history whose worlds begin at this time, not at the integration's start. */
  public static History startingAt(Instant time) {
    return new History(
        StepSequence.EMPTY.then(new Circumstance.Start(requireNonNull(time, "time"))));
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
    return new History(sequence.then(requireNonNull(command, "command")));
  }

  /** Returns this history, and then time passing. */
  public History after(Duration wait) {
    return new History(sequence.after(wait));
  }

  /** Returns this history, and then a fault that strikes the next message or request it can. */
  public History fault(Fault fault) {
    return fault(fault, 0, 1);
  }

  /**
   * Returns this history, and then a fault that strikes later.
   *
   * @param skip how many messages or requests it lets pass first
   * @param times how often it strikes: after the first request, only those to the same path
   */
  public History fault(Fault fault, int skip, int times) {
    return new History(sequence.then(new Circumstance.Strike(fault, skip, times)));
  }

  /** Returns this history, and then a run of each batch path. */
  public History sync() {
    return new History(sequence.then(new Circumstance.Sync()));
  }

  /** Returns its commands, in order. */
  public List<Record> actions() {
    return sequence.actions();
  }

  /**
   * Returns a Java source file whose {@code Replay.history()} builds this history.
   *
   * @throws IllegalArgumentException if a command holds a value that has no literal
   */
  public String toJava() {
    return ReplaySource.of(this);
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
    return other instanceof History history && sequence.equals(history.sequence);
  }

  @Override
  public int hashCode() {
    return sequence.hashCode();
  }

  @Override
  public String toString() {
    return sequence.steps().stream()
        .map(
            step ->
                (step.gap().isZero() ? "" : "after " + Wording.duration(step.gap()) + ": ")
                    + new Secrets().mask(Objects.toString(step.event(), "the end")))
        .collect(Collectors.joining("; ", "History[", "]"));
  }

  StepSequence sequence() {
    return sequence;
  }
}
