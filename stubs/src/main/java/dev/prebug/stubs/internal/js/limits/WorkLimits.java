package dev.prebug.stubs.internal.js.limits;

import com.oracle.truffle.api.nodes.Node;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.support.Wording;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells a big transaction from an endless one. It may run a number of statements, and gets them
 * anew each time it makes progress: when it comes to a row or an answer that it has not met.
 */
public final class WorkLimits {
  /** The platform's limit on the depth of calls (KB2636830). */
  public static final int DEEPEST = 1_000;

  public static final String TOO_DEEP =
      "The script ran out of stack: its recursion does not end, or is deeper than "
          + Wording.number(DEEPEST)
          + " calls.";

  public static final String HEAP_FULL =
      "The script filled the heap: probably a loop that collects without end. If it does end,"
          + " raise -Xmx.";

  public static final String INTERRUPTED = "The script was interrupted.";
  private static final int LONGEST_EMPTY_PAGE = 400;
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final int CHECK_EVERY = 1024;

  /** A loop can make new rows and answers for ever, so one counts for each so many statements. */
  private static final int STATEMENTS_PER_NEW_THING = 64;

  private final long limit;
  private final Thread thread = Thread.currentThread();
  private final HeapGuard heap = new HeapGuard();
  private long left;
  private long spent;
  private long nextCheck = CHECK_EVERY;
  private long inserts;
  private long answers;

  /** Null until half the statements are gone, so that most transactions pay nothing for it. */
  private @Nullable Set<Object> met;

  /** Once set, every further statement fails, also one in a catch block. */
  private @Nullable String problem;

  /** Where the JVM ran out of stack or heap. */
  private @Nullable Node exhaustedAt;

  public WorkLimits(long limit) {
    this.limit = limit;
    left = limit;
  }

  /** Counts statements, and returns why the script must stop, if it must. */
  public @Nullable String spend(long statements) {
    left -= statements;
    spent += statements;
    if (problem == null && (left < 0 || spent >= nextCheck)) {
      problem = check();
    }
    return problem;
  }

  private @Nullable String check() {
    nextCheck = spent + CHECK_EVERY;
    if (left < 0) {
      return "The script ran past the limit of "
          + limit
          + " statements without coming to a new row or answer: probably a loop that does not end."
          + " If it does end, raise statementLimit on the builder.";
    }
    if (thread.isInterrupted()) {
      return INTERRUPTED;
    }
    return heap.isFull() ? HEAP_FULL : null;
  }

  /** Notes an overflow at the innermost statement. It must not call or allocate much. */
  public void exhausted(VirtualMachineError error, @Nullable Node statement) {
    if (error instanceof OutOfMemoryError) {
      HeapGuard.freeReserve();
    }
    if (exhaustedAt == null) {
      exhaustedAt = statement;
      problem = error instanceof StackOverflowError ? TOO_DEEP : HEAP_FULL;
    }
  }

  public @Nullable Node exhaustedAt() {
    return exhaustedAt;
  }

  public long spent() {
    return spent;
  }

  /** Notes that the script read or wrote a stored row. */
  public void metRow(String sysId) {
    meet(sysId, true);
  }

  /** Notes that the script inserted a row. */
  public void insertedRow(String sysId) {
    meet(sysId, ++inserts <= limit / STATEMENTS_PER_NEW_THING);
  }

  /** Tells whether it matters yet which rows the script meets. */
  public boolean looksForProgress() {
    return met != null || left < limit / 2;
  }

  /** Notes that the script got the answer to a request. */
  public void metAnswer(Request request, Response response) {
    if (looksForProgress()
        && meet(fingerprint(request, response), answers < limit / STATEMENTS_PER_NEW_THING)) {
      answers++;
    }
  }

  /** Empty pages differ in their numbers alone; messages that are alike differ in their ids. */
  private static Integer fingerprint(Request request, Response response) {
    String body = response.body();
    return Objects.hash(
        request.uri().getRawPath(),
        response.headers().first("BrokerProperties"),
        body.length() > LONGEST_EMPTY_PAGE ? body : DIGITS.matcher(body).replaceAll(""));
  }

  private boolean meet(Object thing, boolean counts) {
    if (!looksForProgress()) {
      return false;
    }
    met = met == null ? new HashSet<>() : met;
    boolean isNew = met.add(thing);
    if (isNew && counts) {
      left = limit;
    }
    return isNew;
  }
}
