package dev.prebug.core.wire;

/** JSON that .NET would refuse to read. */
public final class InvalidJsonException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String key;
  private final String reason;

  InvalidJsonException(String key, String reason) {
    super(reason);
    this.key = key;
    this.reason = reason;
  }

  /** Returns what ASP.NET Core files the error under, such as {@code $.kind} or {@code Name}. */
  public String key() {
    return key;
  }

  /** Returns the error as ASP.NET Core words it. */
  public String reason() {
    return reason;
  }
}
