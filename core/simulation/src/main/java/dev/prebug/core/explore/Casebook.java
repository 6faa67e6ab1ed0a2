package dev.prebug.core.explore;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Keeps one case for each symptom, and groups the cases that have one cause. */
final class Casebook {
  private final Map<Symptom.Key, Case> cases = new LinkedHashMap<>();
  private final Set<List<String>> unstableColumns = new HashSet<>();

  /** Turns a confirmed symptom into a case, and may find a better history for it on the way. */
  interface Refiner extends BiFunction<Trial, Symptom, Case> {}

  int size() {
    return cases.size();
  }

  /** Opens a case for each symptom of a trial that is new and is not lag. */
  void examine(Trial trial, List<Probe> probes, Refiner refiner) {
    for (Probe probe : probes) {
      for (Symptom suspect : trial.suspects(probe)) {
        if (isNew(suspect)) {
          trial
              .confirm(suspect)
              .filter(symptom -> isReproducible(trial, symptom))
              .ifPresent(symptom -> open(refiner.apply(trial, symptom)));
        }
      }
    }
  }

  /**
   * Examines all the data. Its cases replace those from the sample, so that a finding counts every
   * row that it hits. Runs are dear here, so what the bare sample has confirmed is not run again.
   */
  void examineData(Trial allData, List<Probe> probes) {
    Casebook ofData = new Casebook();
    ofData.unstableColumns.addAll(unstableColumns);
    for (Probe probe : probes) {
      List<Symptom> confirmed =
          allData.suspects(probe).stream()
              .filter(s -> cases.containsKey(s.key()) && !cases.get(s.key()).needsHistory())
              .toList();
      for (Symptom symptom : confirmed) {
        List<Symptom> together =
            confirmed.stream()
                .filter(other -> !other.key().equals(symptom.key()) && symptom.goesWith(other))
                .toList();
        ofData.cases.putIfAbsent(symptom.key(), new Case(allData, symptom, together, List.of()));
      }
    }
    ofData.examine(allData, probes, Case::asFound);
    cases.putAll(ofData.cases);
  }

  /** Returns the cases of each finding. The first of each explains the rest. */
  List<List<Case>> groups() {
    Comparator<Case> byLength =
        Comparator.comparingInt(each -> each.trial().history.steps().size());
    Comparator<Case> plainest =
        Comparator.comparing(Case::kind)
            .thenComparing(byLength)
            .thenComparing(each -> each.symptom().probe().actual().delay());
    List<List<Case>> groups = new ArrayList<>();
    for (Case each : cases.values().stream().sorted(plainest).toList()) {
      List<Case> home = null;
      for (List<Case> group : List.copyOf(groups)) {
        boolean related = group.stream().anyMatch(member -> explains(member, each));
        if (related && home == null) {
          home = group;
        } else if (related && home != null && group.get(0).kind() == each.kind()) {
          // It was seen together with both, so they are one.
          groups.remove(group);
          home.addAll(group);
        }
      }
      if (home == null) {
        home = new ArrayList<>();
        groups.add(home);
      }
      home.add(each);
    }
    groups.forEach(group -> leadWithPlainParity(group, byLength));
    groups.sort(Comparator.comparing(group -> group.get(0), byLength));
    return groups;
  }

  /** If the paths differ in fewer steps than a delay needs to do harm, timing is not the cause. */
  private static void leadWithPlainParity(List<Case> group, Comparator<Case> byLength) {
    Case first = group.get(0);
    group.stream()
        .filter(each -> first.kind() == Kind.LATENESS && each.kind() == Kind.PARITY)
        .min(byLength)
        .filter(parity -> byLength.compare(parity, first) < 0)
        .ifPresent(parity -> Collections.swap(group, 0, group.indexOf(parity)));
  }

  private static boolean explains(Case earlier, Case later) {
    Symptom.Key key = earlier.symptom().key();
    if (earlier.needsHistory() && !later.needsHistory()) {
      return false;
    }
    if (key.effect() == null) {
      return earlier.kind() == Kind.INVARIANT
          && later.kind() == Kind.PARITY
          && leavesBehind(earlier, later.symptom());
    }
    if (earlier.kind() != later.kind()) {
      // A batch or a second delivery is itself a late reader, and a duplicate is a second delivery.
      return key.effect().equals(later.symptom().key().effect());
    }
    return earlier.needsHistory() == later.needsHistory()
        && Stream.concat(
                later.companions().stream().map(other -> other.key().equals(key)),
                earlier.companions().stream()
                    .map(other -> other.key().equals(later.symptom().key())))
            .anyMatch(Boolean::booleanValue);
  }

  /** Whether the write that broke an invariant is what makes the paths differ for good. */
  private static boolean leavesBehind(Case violation, Symptom difference) {
    Set<String> changed = violation.symptom().incidents().get(0).changedColumns();
    return changed.contains(difference.mismatches().get(0).effect().column())
        && violation.trial().find(difference.key(), difference.probe()).isPresent();
  }

  private boolean isNew(Symptom symptom) {
    return !cases.containsKey(symptom.key())
        && (symptom.key().effect() == null || !unstableColumns.contains(columnOf(symptom)));
  }

  /** A column that differs between two identical runs would be blamed on every finder. */
  private boolean isReproducible(Trial trial, Symptom symptom) {
    if (symptom.key().effect() == null) {
      return true;
    }
    for (Variant run : List.of(symptom.probe().expected(), symptom.probe().actual())) {
      for (Symptom noise : trial.suspects(Probe.twice(run.path()))) {
        if (noise.key().effect() != null && isNew(noise)) {
          unstableColumns.add(columnOf(noise));
          cases.put(noise.key(), Case.asFound(trial, noise));
        }
      }
    }
    return isNew(symptom);
  }

  private static List<String> columnOf(Symptom symptom) {
    Mismatch.Effect effect = symptom.mismatches().get(0).effect();
    return List.of(effect.table(), effect.column());
  }

  private void open(Case found) {
    Trial trial = found.trial();
    Symptom symptom = withSmallestDelay(trial, found.symptom());
    List<Symptom> together =
        trial.suspects(symptom.probe()).stream()
            .filter(other -> other.key().effect() != null && !other.key().equals(symptom.key()))
            .map(trial::confirm)
            .flatMap(Optional::stream)
            .filter(symptom::goesWith)
            .toList();
    cases.put(symptom.key(), new Case(trial, symptom, together, found.remarks()));
    // No shrinking of their own would give the companions a shorter history than this.
    if (trial.history.steps().size() <= 1) {
      for (Symptom other : together) {
        Case known = cases.get(other.key());
        if (known == null ? isNew(other) : known.trial().history.steps().size() > 1) {
          open(new Case(trial, other, List.of(), found.remarks()));
        }
      }
    }
  }

  private static Symptom withSmallestDelay(Trial trial, Symptom symptom) {
    Variant late = symptom.probe().actual();
    if (late.delay().isZero()) {
      return symptom;
    }
    Duration smallest =
        Delays.smallest(
            late.delay(),
            delay -> trial.find(symptom.key(), Probe.late(late.path(), delay)).isPresent());
    return trial.find(symptom.key(), Probe.late(late.path(), smallest)).orElse(symptom);
  }
}
