package dev.prebug.core.http;

/**
 * An HTTP response.
 *
 * @param status the status code
 * @param headers the headers
 * @param body the body as text, empty if there is none
 */
public record Response(int status, Headers headers, String body) {
  /** Returns a response with no headers and no body. */
  public static Response of(int status) {
    return new Response(status, Headers.NONE, "");
  }

  /** Returns a response whose body is the given JSON text. */
  public static Response json(int status, String json) {
    return of(status).withHeader("Content-Type", "application/json; charset=utf-8").withBody(json);
  }

  /** Returns this response with one more header. */
  public Response withHeader(String name, String value) {
    return new Response(status, headers.plus(name, value), body);
  }

  /** Returns this response with another body. */
  public Response withBody(String text) {
    return new Response(status, headers, text);
  }
}
