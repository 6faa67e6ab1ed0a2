package dev.prebug.core.http.internal;

import dev.prebug.core.http.Request;

/** The one address that the socket server binds to. */
public final class Loopback {
  /** The address. */
  public static final String HOST = "127.0.0.1";

  private Loopback() {}

  /** Returns whether a request came over the socket, and so on one of the server's threads. */
  public static boolean carried(Request request) {
    return HOST.equals(request.uri().getHost());
  }
}
