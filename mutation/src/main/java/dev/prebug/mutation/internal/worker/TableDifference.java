package dev.prebug.mutation.internal.worker;

import dev.prebug.core.state.Row;
import dev.prebug.core.state.Tables;
import dev.prebug.mutation.internal.protocol.WorkerMessages.Explanation;
import dev.prebug.support.Wording;
import dev.prebug.support.secrets.Secrets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The tables that a test's instances end with, and how a mutant changes them. */
final class TableDifference {
  /** A longer value is no help in an assertion, and may be too long for a Java literal. */
  private static final int LONGEST_ASSERTED = 1_000;

  private final List<Tables> instances = new ArrayList<>();

  /** Those that serve one test only. The others end differently when the whole class runs. */
  private final List<Tables> own = new ArrayList<>();

  /** A number that a test could assert, with the Java that gives it. */
  private record Count(String text, String java, ToLongFunction<Tables> in) {}

  synchronized void watch(Tables instance) {
    instances.add(instance);
    if (StackWalker.getInstance().walk(frames -> frames.noneMatch(TableDifference::isSetUp))) {
      own.add(instance);
    }
  }

  private static boolean isSetUp(StackWalker.StackFrame frame) {
    return frame.getMethodName().equals("<clinit>")
        || (frame.getMethodName().equals("before")
            && frame.getClassName().endsWith(".ClassBasedTestDescriptor"));
  }

  /** Returns a hash of all that is compared. */
  long fingerprint() {
    long sum = 0;
    for (Tables instance : instances) {
      for (String name : instance.tableNames()) {
        List<Row> rows = instance.table(name).rows();
        sum = sum * 31 + name.hashCode() + rows.size();
        for (String column : columnsOf(rows)) {
          for (Row row : rows) {
            sum = sum * 1_000_003 + row.get(column).hashCode();
          }
        }
      }
    }
    return sum;
  }

  /** Describes the first table in which the other run ended differently. */
  Explanation to(TableDifference mutated) {
    for (int i = 0; i < Math.min(instances.size(), mutated.instances.size()); i++) {
      Tables before = instances.get(i);
      Tables after = mutated.instances.get(i);
      Set<String> names = new TreeSet<>(before.tableNames());
      names.addAll(after.tableNames());
      for (String name : names) {
        Count found = between(name, before.table(name).rows(), after.table(name).rows());
        if (found != null) {
          Secrets secrets = new Secrets();
          secrets.learn(before.secrets());
          secrets.learn(after.secrets());
          return SurvivorExplainer.masked(
              new Explanation(found.text, own.contains(before) ? assertion(name, found) : ""),
              secrets);
        }
      }
    }
    return Explanation.NONE;
  }

  /** The assertion must hold for each instance, such as each of a parameterized test. */
  private String assertion(String table, Count count) {
    List<Long> values;
    try {
      values = own.stream().map(count.in::applyAsLong).distinct().toList();
    } catch (IllegalArgumentException oneLacksTheTableOrColumn) {
      return "";
    }
    return values.size() > 1 || count.java.isEmpty()
        ? ""
        : "assertEquals(%s, sn.table(%s).rows()%s);"
            .formatted(values.get(0), ValueText.quoted(table), count.java);
  }

  private static @Nullable Count between(String table, List<Row> before, List<Row> after) {
    if (before.size() != after.size()) {
      return new Count(
          table
              + " ends with "
              + Wording.count(after.size(), "row")
              + " instead of "
              + Wording.number(before.size()),
          ".size()",
          instance -> instance.table(table).rows().size());
    }
    for (String column : columnsOf(before)) {
      Map<String, Long> was = countValues(before, column);
      Map<String, Long> is = countValues(after, column);
      ToLongFunction<String> gain =
          value -> is.getOrDefault(value, 0L) - was.getOrDefault(value, 0L);
      String value = Collections.max(is.keySet(), Comparator.comparingLong(gain));
      long more = gain.applyAsLong(value);
      if (more > 0) {
        // The value that is lost says what the code should do, and rules out other wrong ones.
        String lost = Collections.min(was.keySet(), Comparator.comparingLong(gain));
        Secrets secrets = new Secrets();
        return new Count(
            "%s of %s %s %s = %s"
                .formatted(
                    Wording.count(more, "more row"),
                    table,
                    more == 1 ? "has" : "have",
                    column,
                    Wording.quote(secrets.mask(column, value))),
            secrets.mask(column, lost).equals(lost) && lost.length() <= LONGEST_ASSERTED
                ? ".stream().filter(row -> row.get(%s).equals(%s)).count()"
                    .formatted(ValueText.quoted(column), ValueText.quoted(lost))
                : "",
            instance ->
                instance.table(table).rows().stream()
                    .filter(row -> row.get(column).equals(lost))
                    .count());
      }
    }
    return null;
  }

  /** Ids and stamps follow from other changes. */
  private static List<String> columnsOf(List<Row> rows) {
    return rows.isEmpty()
        ? List.of()
        : rows.get(0).values().keySet().stream()
            .filter(name -> !name.startsWith("sys_"))
            .sorted()
            .toList();
  }

  private static Map<String, Long> countValues(List<Row> rows, String column) {
    Map<String, Long> counts = new TreeMap<>();
    rows.forEach(row -> counts.merge(row.values().getOrDefault(column, ""), 1L, Long::sum));
    return counts;
  }
}
