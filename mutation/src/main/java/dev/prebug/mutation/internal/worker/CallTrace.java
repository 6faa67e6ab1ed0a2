package dev.prebug.mutation.internal.worker;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The calls that a test makes into the mutated classes, and those of one method wherever they come
 * from, each with what it returned and what it left in its object.
 */
public final class CallTrace {
  private static final int MOST_CALLS = 300;

  /** One call. Source text is null for a value that cannot be written as a literal. */
  static final class TracedCall {
    final String owner;

    /** Its name and descriptor. */
    final String method;

    final @Nullable Object self;
    final List<@Nullable String> arguments = new ArrayList<>();

    /** By path, what it returned and the fields of its object. */
    final Map<String, String> values = new LinkedHashMap<>();

    @Nullable String result;
    @Nullable Class<?> thrown;

    /** Whether the test was stopped before the call had ended. */
    boolean wasCutShort;

    private TracedCall(String owner, String method, @Nullable Object self) {
      this.owner = owner;
      this.method = method;
      this.self = self;
    }
  }

  final List<TracedCall> outermost = new ArrayList<>();
  final List<TracedCall> ofMethod = new ArrayList<>();

  private final String owner;
  private final String methodName;
  private final Deque<Optional<TracedCall>> stack = new ArrayDeque<>();
  private @Nullable Thread thread;

  CallTrace(String owner, String methodName) {
    this.owner = owner;
    this.methodName = methodName;
  }

  void follow(Thread thread) {
    this.thread = thread;
  }

  /** Tells whether the calls of this thread are traced. */
  public static boolean isOn() {
    CallTrace trace = MutantSwitch.current().trace;
    return trace != null && Thread.currentThread().equals(trace.thread);
  }

  /** Is called as a method starts. */
  public static void enter(@Nullable Object self, Object[] arguments, String owner, String method) {
    CallTrace trace = current();
    List<TracedCall> list = trace.stack.isEmpty() ? trace.outermost : null;
    if (list == null && owner.equals(trace.owner) && method.startsWith(trace.methodName + "(")) {
      list = trace.ofMethod;
    }
    if (list == null || list.size() >= MOST_CALLS) {
      trace.stack.push(Optional.empty());
      return;
    }
    TracedCall call = new TracedCall(owner, method, self);
    list.add(call);
    trace.stack.push(Optional.of(call));
    for (Object argument : arguments) {
      call.arguments.add(ValueText.source(argument, owner));
    }
  }

  /** Is called as a method returns, with null if it is void. */
  public static void exit(@Nullable Object result) {
    pop()
        .ifPresent(
            call -> {
              if (!call.method.endsWith(")V")) {
                call.result = ValueText.source(result, call.owner);
                ValueText.flatten(ValueText.RESULT, result, call.values);
              }
              ValueText.flatten("this", call.self, call.values);
            });
  }

  /** Is called as a method throws. */
  public static void threw(Throwable thrown) {
    pop().ifPresent(call -> call.thrown = thrown.getClass());
  }

  private static Optional<TracedCall> pop() {
    Optional<TracedCall> call = current().stack.pop();
    call.ifPresent(each -> each.wasCutShort = MutantSwitch.current().isStopped());
    return call;
  }

  private static CallTrace current() {
    return Objects.requireNonNull(MutantSwitch.current().trace);
  }
}
