package dev.prebug.core.explore;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.prebug.core.explore.Tangle.Reading;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.journal.Observation;
import dev.prebug.core.report.Finding;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;

/** Makes id series diverge, runs the consumer again, and reports what it lost. */
final class Breaker {
  private final Trial today;
  private final Integration integration;
  private final Coverage coverage;

  /** What one path lost under one reading. */
  private record Loss(
      SyncPath path,
      Outcome before,
      Outcome after,
      List<Mismatch> mismatches,
      List<Incident> incidents) {
    Collection<List<Mismatch>> byEffect() {
      return mismatches.stream()
          .collect(groupingBy(Mismatch::effect, LinkedHashMap::new, toList()))
          .values();
    }

    List<String> effects() {
      List<String> effects = new ArrayList<>();
      byEffect().forEach(same -> effects.add(same.get(0).effect().toString()));
      incidents.stream().map(Incident::title).distinct().forEach(effects::add);
      return effects;
    }

    int count() {
      return Math.max(incidents.size(), byEffect().stream().mapToInt(List::size).max().orElse(0));
    }
  }

  Breaker(Trial today, Coverage coverage) {
    this.today = today;
    this.coverage = coverage;
    integration = today.integration;
  }

  List<Finding> findings() {
    List<Tangle> tangles = Tangle.in(today.data, integration.sources);
    if (tangles.isEmpty()) {
      coverage.note("The data has no coincidence to break.");
    }
    return tangles.stream().flatMap(tangle -> test(tangle).stream()).toList();
  }

  private Optional<Finding> test(Tangle tangle) {
    List<Reading> readings = tangle.readings();
    if (readings.size() > Tangle.MOST_READINGS) {
      return Optional.of(
          untested(
              tangle,
              "There are more than "
                  + Tangle.MOST_READINGS
                  + " ways to read them. Give each its source(...)."));
    }
    if (readings.get(0).names().size() == 1) {
      coverage.note(tangle + " come from one source, so they cannot diverge.");
      return Optional.empty();
    }
    Experiment experiment = new Experiment(readings.get(0));
    Map<Reading, List<Loss>> results = new LinkedHashMap<>();
    readings.forEach(reading -> results.put(reading, experiment.losses(reading)));
    if (!experiment.obstacles.isEmpty()) {
      return Optional.of(untested(tangle, experiment.obstacles.iterator().next()));
    }
    coverage.note(
        "Made " + tangle + " diverge, in " + Words.count(readings.size(), "reading") + ".");
    if (!experiment.reachedConsumer) {
      coverage.note(
          "None of the new ids showed in the consumer. Does the world take them from its Dataset?");
    }
    if (!experiment.blind.isEmpty()) {
      coverage.note(
          "Not judged there, as it also happens when all these ids change together: "
              + (Words.list(experiment.blind) + "."));
    }
    return results.entrySet().stream()
        .filter(result -> !result.getValue().isEmpty())
        .findFirst()
        .map(harmful -> finding(tangle, harmful.getKey(), harmful.getValue(), results));
  }

  private static Finding untested(Tangle tangle, String reason) {
    return Finding.builder(Kind.UNDECIDED.toString(), tangle + " could not be made to diverge")
        .detail(reason)
        .build();
  }

  private static Finding finding(
      Tangle tangle, Reading reading, List<Loss> losses, Map<Reading, List<Loss>> results) {
    boolean certain = reading.guesses().isEmpty();
    String title =
        certain
            ? "When the ids of " + Words.list(reading.names()) + " diverge, " + effects(losses)
            : "The data cannot choose between the readings of " + tangle;
    Loss first = losses.get(0);
    Finding.Builder finding =
        Finding.builder((certain ? Kind.COINCIDENCE : Kind.UNDECIDED).toString(), title)
            .count(first.count());
    if (certain) {
      finding.detail("It works today only because " + tangle + " happen to agree.");
    } else {
      results.forEach(
          (each, lost) ->
              finding.detail(
                  "If "
                      + Words.list(each.guesses())
                      + (": " + (lost.isEmpty() ? "nothing changes" : effects(lost)) + ".")));
      finding.detail("Find out which system hands out each id, and say so with source(...).");
    }
    first
        .byEffect()
        .forEach(same -> Writeup.addEvidence(finding, same, first.before(), first.after()));
    for (Loss loss : losses) {
      finding.detail(
          "By " + loss.path() + ", " + Words.count(loss.count(), "case") + ": " + noise(loss));
    }
    for (Observation miss : first.after().observations()) {
      if (isNew(miss, first.before())) {
        finding.detail(
            "In silence, "
                + Words.count(miss.count(), "time")
                + ": "
                + miss.kind()
                + " in "
                + miss.subject()
                + ".");
        Optional.ofNullable(miss.origin()).ifPresent(finding::origin);
      }
    }
    return finding.log(Writeup.lastLines(first.after().log())).build();
  }

  private static String effects(List<Loss> losses) {
    return Words.list(losses.stream().flatMap(loss -> loss.effects().stream()).distinct().toList());
  }

  private static String noise(Loss loss) {
    if (!loss.incidents().isEmpty()) {
      return loss.incidents().get(0).account();
    }
    if (loss.after().log().isEmpty()) {
      return "nothing was thrown.";
    }
    long complaints = complaints(loss.after()) - complaints(loss.before());
    return complaints > 0
        ? Words.count(complaints, "more warning") + " in the log."
        : "no warning or error in the log.";
  }

  private static long complaints(Outcome outcome) {
    return outcome.log().stream()
        .filter(line -> line.level().compareTo(Entry.Log.Level.WARN) >= 0)
        .count();
  }

  private static boolean isNew(Observation miss, Outcome before) {
    return before.observations().stream()
        .noneMatch(
            old -> Objects.equals(old.origin(), miss.origin()) && old.count() >= miss.count());
  }

  /**
   * The runs for one tangle. The control moves all its ids together, so that they still agree: what
   * changes even then, such as a hash of an id, is due to the renaming and not to the divergence.
   */
  private final class Experiment {
    private final Renaming renaming;
    private final Trial control;
    private final Set<String> blind = new LinkedHashSet<>();
    private final Set<String> proven = new LinkedHashSet<>();
    private final Set<String> obstacles = new LinkedHashSet<>();
    private boolean reachedConsumer;

    Experiment(Reading any) {
      renaming = new Renaming(today.data, any.series().keySet());
      control = renamed(any, name -> 1);
    }

    List<Loss> losses(Reading reading) {
      Trial diverged = renamed(reading, reading.names()::indexOf);
      return integration.paths.stream().flatMap(path -> loss(path, diverged).stream()).toList();
    }

    private Optional<Loss> loss(SyncPath path, Trial diverged) {
      Loss loss = compare(path, diverged);
      if (loss.before().settled() == null) {
        obstacles.add("On the data as it is, " + lastIncident(loss.before()));
        return Optional.empty();
      }
      if (loss.count() == 0) {
        return Optional.empty();
      }
      if (proven.containsAll(loss.effects())) {
        return Optional.of(loss);
      }
      Loss anyway = compare(path, control);
      if (anyway.after().settled() == null) {
        obstacles.add("With other ids, even ones that agree, " + lastIncident(anyway.after()));
        return Optional.empty();
      }
      blind.addAll(anyway.effects());
      loss.effects().stream().filter(effect -> !blind.contains(effect)).forEach(proven::add);
      Set<Mismatch.Place> places =
          anyway.mismatches().stream().map(Mismatch::place).collect(toSet());
      return Optional.of(
              new Loss(
                  path,
                  loss.before(),
                  loss.after(),
                  loss.mismatches().stream().filter(m -> !places.contains(m.place())).toList(),
                  newIncidents(anyway.after(), loss.incidents())))
          .filter(rest -> rest.count() > 0);
    }

    private Loss compare(SyncPath path, Trial renamed) {
      Outcome before = today.outcome(Variant.prompt(path));
      Outcome after = renamed.outcome(Variant.prompt(path));
      Snapshot expected = before.settled();
      Snapshot actual = after.settled();
      List<Mismatch> mismatches =
          expected == null || actual == null
              ? List.of()
              : expected.mismatchesIn(actual, renaming::normal);
      reachedConsumer =
          reachedConsumer
              || expected == null
              || actual == null
              || !expected.mismatchesIn(actual, UnaryOperator.identity()).isEmpty();
      return new Loss(path, before, after, mismatches, newIncidents(before, after.incidents()));
    }

    private Trial renamed(Reading reading, ToIntFunction<String> numberOfSeries) {
      Map<DataColumn, Integer> numbers = new LinkedHashMap<>();
      reading
          .series()
          .forEach((column, name) -> numbers.put(column, numberOfSeries.applyAsInt(name)));
      return new Trial(
          integration, renaming.apply(numbers), History.empty(), new Run.Options(1, false, true));
    }

    private static List<Incident> newIncidents(Outcome known, List<Incident> incidents) {
      Set<String> old = known.incidents().stream().map(Incident::identity).collect(toSet());
      return incidents.stream().filter(incident -> !old.contains(incident.identity())).toList();
    }

    private static String lastIncident(Outcome outcome) {
      return outcome.incidents().get(outcome.incidents().size() - 1).account();
    }
  }
}
