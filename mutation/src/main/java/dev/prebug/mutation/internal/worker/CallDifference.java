package dev.prebug.mutation.internal.worker;

import dev.prebug.mutation.internal.protocol.WorkerMessages.Explanation;
import dev.prebug.mutation.internal.worker.CallTrace.TracedCall;
import dev.prebug.support.Wording;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the first call that ended differently with a mutant. */
final class CallDifference {
  private static final int MOST_CHARACTERS = 80;

  private CallDifference() {}

  /** Prefers what the test itself got to see, to what the mutated method returned. */
  static Explanation between(CallTrace unchanged, CallTrace mutated) {
    Explanation seen = between(unchanged.outermost, mutated.outermost);
    return seen.text().isEmpty() ? between(unchanged.ofMethod, mutated.ofMethod) : seen;
  }

  private static Explanation between(List<TracedCall> unchanged, List<TracedCall> mutated) {
    for (int i = 0; i < Math.min(unchanged.size(), mutated.size()); i++) {
      TracedCall before = unchanged.get(i);
      TracedCall after = mutated.get(i);
      if (!before.method.equals(after.method)
          || !before.arguments.equals(after.arguments)
          || before.wasCutShort
          || after.wasCutShort) {
        break;
      }
      String difference = difference(before, after);
      if (!difference.isEmpty()) {
        String arguments =
            before.arguments.stream()
                .map(
                    each ->
                        each == null ? "..." : brief(each.replaceAll("^new \\S+\\(\"|\"\\)$", "")))
                .collect(Collectors.joining(", "));
        return new Explanation(
            nameOf(before) + "(" + arguments + ") " + difference, assertion(before, after));
      }
    }
    return Explanation.NONE;
  }

  private static String difference(TracedCall before, TracedCall after) {
    if (!Objects.equals(thrownBy(before), thrownBy(after))) {
      return "throws " + thrownBy(after) + " instead of " + thrownBy(before);
    }
    for (Map.Entry<String, String> value : before.values.entrySet()) {
      String now = after.values.get(value.getKey());
      if (now != null && !now.equals(value.getValue())) {
        String path = value.getKey();
        String verb =
            path.equals(ValueText.RESULT)
                ? "returns "
                : path.replaceFirst("^this\\.", "leaves ")
                        .replaceFirst("^" + ValueText.RESULT + "\\.?", "returns a value with ")
                    + " = ";
        return verb + brief(now) + " instead of " + brief(value.getValue());
      }
    }
    return "null".equals(after.result) && !"null".equals(before.result)
        ? "returns null instead of a value"
        : "";
  }

  /** Returns an assertion if the call can be written out in full, and needs no earlier one. */
  private static String assertion(TracedCall before, TracedCall after) {
    String call = sourceOf(before);
    if (call == null) {
      return "";
    }
    if (before.thrown != null) {
      String type = ValueText.nameOf(before.thrown, before.owner);
      return type == null ? "" : "assertThrowsExactly(" + type + ".class, () -> " + call + ");";
    }
    if (before.result == null || before.result.equals(after.result)) {
      return "";
    }
    return switch (before.result) {
      case "null" -> "assertNull(" + call + ");";
      default -> "assertEquals(" + before.result + ", " + call + ");";
    };
  }

  private static @Nullable String sourceOf(TracedCall call) {
    try {
      Class<?> owner = Class.forName(call.owner, false, ClassLoader.getSystemClassLoader());
      List<Method> namesakes =
          Stream.of(owner.getDeclaredMethods())
              .filter(method -> method.getName().equals(nameOf(call)))
              .filter(method -> method.getParameterCount() == call.arguments.size())
              .toList();
      String target = ValueText.nameOf(owner, call.owner);
      if (target == null
          || namesakes.size() != 1
          || Modifier.isPrivate(namesakes.get(0).getModifiers())
          || call.arguments.contains(null)) {
        return null;
      }
      if (call.self != null) {
        boolean isStateless =
            call.self.getClass().getName().equals(call.owner)
                && !owner.isEnum()
                && ValueText.fieldsOf(owner).isEmpty()
                && !Modifier.isPrivate(owner.getDeclaredConstructor().getModifiers());
        if (!isStateless) {
          return null;
        }
        target = "new " + target + "()";
      }
      return target + "." + nameOf(call) + "(" + String.join(", ", call.arguments) + ")";
    } catch (ReflectiveOperationException | LinkageError cannotBeWritten) {
      return null;
    }
  }

  private static String nameOf(TracedCall call) {
    return call.method.substring(0, call.method.indexOf('('));
  }

  private static String thrownBy(TracedCall call) {
    return call.thrown == null ? "nothing" : call.thrown.getSimpleName();
  }

  private static String brief(String value) {
    return Wording.cut(value, MOST_CHARACTERS).replace("\n", "\\n").replace("\r", "\\r");
  }
}
