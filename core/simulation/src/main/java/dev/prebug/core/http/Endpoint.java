package dev.prebug.core.http;

/** Something that answers an HTTP request in process: a producer, a topic or a consumer. */
@FunctionalInterface
public interface Endpoint {
  /**
   * Answers a request. Errors such as 404 and 500 are answers too.
   *
   * @throws NoAnswerException if the simulated network gives no answer
   */
  Response answer(Request request);
}
