package dev.prebug.stubs.internal.js.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The places in a script that are watched while it runs. Each list is in the order of the text.
 *
 * @param statements the offsets at which statements start
 */
public record ScriptOutline(
    List<Integer> statements, List<Condition> conditions, List<Read> reads, List<Value> values) {
  /** Ends the code that Prebug has put before a script, which is not watched. */
  public static final String WATCH_FROM = "/*prebug:watch*/";

  /** Starts the names in the conditions that switch mutants, which are not watched either. */
  public static final String SWITCH = "__prebug$";

  /** The characters from {@code start} up to {@code end}, as the engine marks its nodes. */
  public record Span(int start, int end) {
    public static final Span NONE = new Span(0, 0);

    public String in(String text) {
      return text.substring(Math.min(start, text.length()), Math.min(end, text.length()));
    }

    public boolean overlaps(Span other) {
      return start < other.end && other.start < end;
    }
  }

  /**
   * The code that does not run when a condition goes one way.
   *
   * @param dropsItem whether that ends the work on the item at hand, as {@code continue} does
   */
  public record Skip(Span code, boolean dropsItem) {
    public static final Skip NONE = new Skip(Span.NONE, false);
  }

  /**
   * A comparison, or another operand of a test that holds no {@code !}, {@code &&} or {@code ||}.
   *
   * @param operator the comparison's, or the empty string
   * @param literal the String, Number or Boolean that it compares with, if it is written there
   * @param owner the {@code if} or the like that it decides
   */
  public record Condition(
      Span span,
      String text,
      String operator,
      @Nullable Object literal,
      Span owner,
      Span function,
      Skip ifTrue,
      Skip ifFalse) {
    public boolean isNegated() {
      return operator.startsWith("!");
    }

    public boolean isEquality() {
      return operator.startsWith("=") || isNegated();
    }
  }

  /**
   * A read such as {@code person.email}.
   *
   * @param isFirstStep false for the second read of {@code person.email.address}
   */
  public record Read(Span span, String name, boolean isFirstStep) {}

  /** An expression whose value gets a name: a variable's, a property's, or its function's. */
  public record Value(Span span, String name, boolean isReturned, Span function) {}
}
