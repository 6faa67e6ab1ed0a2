package dev.prebug.core.http;

import java.net.URI;
import java.util.Locale;

/**
 * An HTTP request.
 *
 * @param method the method, kept in upper case
 * @param uri the address, absolute or only a path and query
 * @param headers the headers
 * @param body the body as text, empty if there is none
 */
public record Request(String method, URI uri, Headers headers, String body) {
  /** Puts the method in upper case. */
  public Request {
    method = method.toUpperCase(Locale.ROOT);
  }

  /** Returns a request with no headers and no body. */
  public static Request of(String method, String uri) {
    return new Request(method, URI.create(uri), Headers.NONE, "");
  }

  /** Returns this request with one more header. */
  public Request withHeader(String name, String value) {
    return new Request(method, uri, headers.plus(name, value), body);
  }

  /** Returns this request with another body. */
  public Request withBody(String text) {
    return new Request(method, uri, headers, text);
  }
}
