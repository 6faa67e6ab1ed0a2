package dev.prebug.examples.hrsync;

import dev.prebug.examples.hrsync.hr.Division;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Makes data/people.csv from a seed. Managers come first, each after their own manager. */
final class SyntheticPeople {
  private static final int PEOPLE = 7_804;
  private static final int MANAGERS = 91;
  private static final List<String> FIRST_NAMES =
      List.of("Åse", "Bjørn", "Eva", "Håkon", "Ingrid", "Jon", "Kari", "Nils", "Siv", "Terje");
  private static final List<String> LAST_NAMES =
      List.of("Aas", "Bø", "Dahl", "Eide", "Holm", "Lie", "Moen", "Næss", "Strand", "Vik");
  private static final List<String> TITLES =
      List.of("Adviser", "Analyst", "Engineer", "Planner", "Technician");

  private SyntheticPeople() {}

  public static void main(String[] args) {
    lines().forEach(System.out::println);
  }

  static List<String> lines() {
    var random = new Random(2026);
    List<String> ids = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    lines.add(
        "hrId,personId,managerId,firstName,lastName,division,title,workEmail,privateEmail,startDate");
    for (int i = 0; i < PEOPLE; i++) {
      String id = String.format(Locale.ROOT, "%08d00", 200_000 + i * 100 + random.nextInt(100));
      ids.add(id);
      lines.add(
          String.join(
              ",",
              id,
              id,
              i == 0 ? "" : ids.get(i < MANAGERS ? (i - 1) / 9 : i % MANAGERS),
              pick(FIRST_NAMES, random),
              pick(LAST_NAMES, random),
              pick(List.of(Division.values()), random).name(),
              i < MANAGERS ? "Manager" : pick(TITLES, random),
              "w" + i + "@work.example",
              "p" + i + "@home.example",
              LocalDate.of(2005, 1, 1).plusDays(random.nextInt(7_600)).toString()));
    }
    return lines;
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
