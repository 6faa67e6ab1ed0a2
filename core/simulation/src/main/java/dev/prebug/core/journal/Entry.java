package dev.prebug.core.journal;

import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thing that happened in a simulation. */
public sealed interface Entry {
  /** Returns the virtual time at which it happened. */
  Instant time();

  /**
   * Something happened to a message.
   *
   * @param time the virtual time
   * @param event what happened
   * @param entity the topic, or {@code topic/subscription}
   * @param id the message id
   * @param label the message's label, empty if it has none
   * @param body the body
   * @param properties the custom properties, in order
   */
  record Message(
      Instant time,
      Event event,
      String entity,
      String id,
      String label,
      String body,
      Map<String, String> properties)
      implements Entry {
    /** What can happen to a message. */
    public enum Event {
      PUBLISHED,
      DELIVERED,
      COMPLETED,
      UNLOCKED,
      EXPIRED,
      DEAD_LETTERED,
      DROPPED
    }
  }

  /**
   * An HTTP request and its answer.
   *
   * @param time the virtual time of the answer
   * @param request the request
   * @param response the response, or null if none came
   * @param origin the line that sent it, if known
   */
  record Exchange(
      Instant time, Request request, @Nullable Response response, @Nullable Origin origin)
      implements Entry {}

  /**
   * A line that the consumer logged.
   *
   * @param time the virtual time
   * @param level how serious it is
   * @param text what was logged
   * @param origin the line that logged it, if known
   */
  record Log(Instant time, Level level, String text, @Nullable Origin origin) implements Entry {
    /** How serious a line is. */
    public enum Level {
      DEBUG,
      INFO,
      WARN,
      ERROR
    }
  }

  /**
   * Anything else, such as an action on the producer, a job that ran or an injected fault.
   *
   * @param time the virtual time
   * @param text what happened
   */
  record Note(Instant time, String text) implements Entry {}
}
