package dev.prebug.core.wire;

/** JSON that .NET would refuse to read. */
public final class InvalidJsonException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String key;

  InvalidJsonException(String key, String reason) {
    super(reason);
    this.key = key;
  }

  /** Returns what ASP.NET Core files the error under, such as {@code $.kind} . */
  public String key() {
    return key;
  }
}
