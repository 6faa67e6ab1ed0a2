package dev.prebug.e2e.work;

import static java.util.Objects.requireNonNull;

/**
 * A piece of background work, such as a saga or a process instance.
 *
 * @param id what tells it from every other job of its source
 * @param description what it is, for messages
 * @param state how far it has come
 */
public record Job(String id, String description, State state) {
  /** Checks that nothing is null. */
  public Job {
    requireNonNull(id, "A job needs an id");
    requireNonNull(description, "A job needs a description");
    requireNonNull(state, "A job needs a state");
  }

  /** How far a job has come. */
  public enum State {
    /** Queued or under way. */
    RUNNING,
    /** Ended well. */
    DONE,
    /** Ended badly. */
    FAILED
  }
}
