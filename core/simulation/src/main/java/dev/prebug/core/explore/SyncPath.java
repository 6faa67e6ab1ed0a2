package dev.prebug.core.explore;

import dev.prebug.clock.Schedule;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One way in which the consumer of a world learns the source's state. */
record SyncPath(String name, Kind kind, @Nullable Schedule schedule, Consumer<Object> run) {
  enum Kind {
    POLL,
    PUSH,
    BATCH
  }

  boolean takesMessages() {
    return kind != Kind.BATCH;
  }

  @Override
  public String toString() {
    return "'" + name + "'";
  }
}
