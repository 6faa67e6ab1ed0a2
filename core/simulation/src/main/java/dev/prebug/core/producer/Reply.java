package dev.prebug.core.producer;

import static java.util.Objects.requireNonNull;

import dev.prebug.core.http.Headers;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An answer other than a plain 200, named after ASP.NET's action results. Immutable. */
public final class Reply {
  /** What the body is made from. */
  enum Kind {
    VALUE,
    STATUS,
    PROBLEM,
    INVALID,
    BINDING_ERROR,
    EXCEPTION
  }

  final Kind kind;
  final int status;
  final @Nullable Object value;
  final Headers headers;

  private Reply(Kind kind, int status, @Nullable Object value, Headers headers) {
    if (status < 200 || status > 599) {
      throw new IllegalArgumentException("A status must be from 200 to 599, but is " + status);
    }
    this.kind = kind;
    this.status = status;
    this.value = value;
    this.headers = headers;
  }

  /** Returns {@code Ok(value)}, which can carry headers where a bare value cannot. */
  public static Reply ok(@Nullable Object value) {
    return status(200, value);
  }

  /** Returns {@code Created(location, value)}. */
  public static Reply created(String location, Object value) {
    return status(201, value).withHeader("Location", location);
  }

  /** Returns {@code NotFound()}. */
  public static Reply notFound() {
    return status(404);
  }

  /** Returns {@code StatusCode(status)}, which also stands for {@code NoContent()} and the like. */
  public static Reply status(int status) {
    return new Reply(Kind.STATUS, status, null, Headers.NONE);
  }

  /** Returns {@code StatusCode(status, value)}, which also stands for {@code NotFound("text")}. */
  public static Reply status(int status, @Nullable Object value) {
    return new Reply(Kind.VALUE, status, value, Headers.NONE);
  }

  /** Returns {@code Problem(statusCode: status)}. */
  public static Reply problem(int status) {
    return new Reply(Kind.PROBLEM, status, null, Headers.NONE);
  }

  /** Returns {@code Problem(detail, statusCode: status)}. */
  public static Reply problem(int status, String detail) {
    return new Reply(Kind.PROBLEM, status, requireNonNull(detail, "detail"), Headers.NONE);
  }

  /** Returns {@code ValidationProblem()} with one error: a 400. */
  public static Reply invalid(String field, String error) {
    return new Reply(Kind.INVALID, 400, Map.of(field, List.of(error)), Headers.NONE);
  }

  /** Returns the 500 that an exception in the real producer gives. */
  public static Reply unhandledException() {
    return new Reply(Kind.EXCEPTION, 500, null, Headers.NONE);
  }

  /** Returns this reply with one more header. */
  public Reply withHeader(String name, String text) {
    if ((name + text).chars().anyMatch(c -> c == '\r' || c == '\n')) {
      throw new IllegalArgumentException("The header " + name + " holds a line break");
    }
    return new Reply(kind, status, value, headers.plus(name, text));
  }

  static Reply bindingErrors(Map<String, List<String>> errors) {
    return new Reply(Kind.BINDING_ERROR, 400, errors, Headers.NONE);
  }
}
