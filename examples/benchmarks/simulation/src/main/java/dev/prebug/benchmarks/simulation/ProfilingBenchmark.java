package dev.prebug.benchmarks.simulation;

import dev.prebug.core.data.Coincidences;
import dev.prebug.core.data.DataTable;
import dev.prebug.core.data.Dataset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** How the time to profile a dataset for coincidences grows with ten times the rows. */
public final class ProfilingBenchmark {
  private static final int PEOPLE = 7804;

  private ProfilingBenchmark() {}

  /** Takes no arguments. */
  public static void main(String[] args) {
    Dataset small = people(PEOPLE);
    Dataset large = people(10 * PEOPLE);
    double[] times = Measure.medians(20, 31, () -> profile(large), () -> profile(small));
    Measure.compare("Coincidences in 78,040 people", times[0], "in 7,804 people", times[1], 12);
  }

  private static double profile(Dataset data) {
    return Measure.millis(
        () -> {
          if (Coincidences.in(data).size() != 2) {
            throw new IllegalStateException("Expected two, but found " + Coincidences.in(data));
          }
        });
  }

  /** People with two equal ids and a manager, and a contract each with a plain foreign key. */
  private static Dataset people(int count) {
    Random random = new Random(1);
    List<List<String>> people = new ArrayList<>();
    List<List<String>> contracts = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      String manager = id(random.nextInt(count / 86));
      people.add(List.of(id(i), id(i), manager, "Name " + i, "w" + i + "@work.example"));
      contracts.add(List.of("C" + i, id(random.nextInt(count)), "2026-03-0" + (1 + i % 9)));
    }
    return Dataset.of(
        DataTable.of("people", List.of("hrId", "personId", "managerId", "name", "email"), people),
        DataTable.of("contracts", List.of("contractId", "hrId", "start"), contracts));
  }

  private static String id(int number) {
    return String.format(Locale.ROOT, "%010d", 20_000_000 + 137 * number);
  }
}
