package dev.prebug.core.explore.internal.diagnose;

import dev.prebug.core.explore.internal.model.RoundDelays;
import dev.prebug.core.explore.internal.model.SymptomKind;
import dev.prebug.core.explore.internal.model.TableMismatch;
import dev.prebug.core.explore.internal.run.RunConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Keeps one example of each symptom, and groups the examples that have one cause. */
public final class FindingGrouper {
  private final Map<Symptom.Key, SymptomExample> examples = new LinkedHashMap<>();

  /** The symptoms that another example explained, so that their own history was not shrunk. */
  private final Set<Symptom.Key> folded = new HashSet<>();

  private final IdentityHashMap<SymptomExample, Set<String>> causes = new IdentityHashMap<>();
  private final Set<List<String>> unstableColumns = new HashSet<>();

  /** Turns a confirmed symptom into an example, and may find a better history for it on the way. */
  public interface Refiner extends BiFunction<HistoryRuns, Symptom, SymptomExample> {}

  public int size() {
    return examples.size();
  }

  /** Keeps an example of each symptom of a history that is new and is not lag. */
  public void examine(HistoryRuns runs, List<OutcomeCheck> checks, Refiner refiner) {
    for (OutcomeCheck check : checks) {
      for (Symptom suspect : runs.suspects(check)) {
        if (isNew(suspect)) {
          runs.confirm(suspect)
              .filter(symptom -> isReproducible(runs, symptom))
              .ifPresent(symptom -> keepOrFold(runs, symptom, refiner));
        }
      }
    }
  }

  /**
   * Examines all the data. Its examples replace those from the sample, so that a finding counts
   * every row that it hits. These runs are slow, so what the sample alone has confirmed is not
   * confirmed again.
   */
  public void examineData(HistoryRuns allData, List<OutcomeCheck> checks) {
    FindingGrouper ofData = new FindingGrouper();
    ofData.unstableColumns.addAll(unstableColumns);
    for (OutcomeCheck check : checks) {
      List<Symptom> confirmed =
          allData.suspects(check).stream()
              .filter(s -> examples.containsKey(s.key()) && !examples.get(s.key()).needsHistory())
              .toList();
      for (Symptom symptom : confirmed) {
        List<Symptom> together =
            confirmed.stream()
                .filter(other -> !other.key().equals(symptom.key()) && symptom.goesWith(other))
                .toList();
        ofData.examples.putIfAbsent(
            symptom.key(), SymptomExample.asFound(allData, symptom).showing(symptom, together));
      }
    }
    ofData.examine(allData, checks, SymptomExample::asFound);
    examples.putAll(ofData.examples);
    folded.removeAll(ofData.examples.keySet());
    folded.addAll(ofData.folded);
  }

  /** Returns the examples of each finding. The first of each explains the rest. */
  public List<List<SymptomExample>> groups() {
    Comparator<SymptomExample> simplestFirst =
        Comparator.comparing(this::isFolded)
            .thenComparing(SymptomExample::isAwkward)
            .thenComparing(SymptomExample::kind)
            .thenComparing(SymptomExample::steps)
            .thenComparing(each -> each.symptom().check().actual().delay());
    List<List<SymptomExample>> groups = new ArrayList<>();
    for (SymptomExample each : examples.values().stream().sorted(simplestFirst).toList()) {
      List<SymptomExample> joined = null;
      for (List<SymptomExample> group : List.copyOf(groups)) {
        // What only an awkward value shows must not tie a second cause to a plain one.
        boolean related =
            group.stream()
                .filter(member -> member.isAwkward() == group.get(0).isAwkward())
                .filter(member -> !isFolded(member) || hasManyEffects(group))
                .anyMatch(member -> explains(member, each));
        if (related && joined == null) {
          joined = group;
        } else if (related
            && joined != null
            && !each.isAwkward()
            && (hasManyEffects(joined)
                || repeatsUnderFault(each, group.get(0))
                || (!isFolded(each) && group.get(0).kind() == each.kind()))) {
          // This example belongs to two groups, so they have one cause.
          groups.remove(group);
          joined.addAll(group);
        }
      }
      if (joined == null) {
        joined = new ArrayList<>();
        groups.add(joined);
      }
      joined.add(each);
    }
    groups.forEach(this::leadWithPlainCause);
    groups.sort(Comparator.comparing(group -> group.get(0).steps()));
    return groups;
  }

  /**
   * Timing is not the cause if the paths differ in fewer steps than a delay needs to do harm, or if
   * the source shows that the prompt run is wrong already.
   */
  private void leadWithPlainCause(List<SymptomExample> group) {
    SymptomExample first = group.get(0);
    group.stream()
        .filter(each -> first.kind() == SymptomKind.LATENESS && !isFolded(each))
        .filter(each -> first.isAwkward() || !each.isAwkward())
        .filter(
            each ->
                each.kind() == SymptomKind.PARITY
                    ? each.steps() < first.steps()
                    : each.kind() == SymptomKind.SOURCE && each.steps() <= first.steps())
        .min(Comparator.comparing(SymptomExample::steps))
        .ifPresent(plain -> Collections.swap(group, 0, group.indexOf(plain)));
  }

  private boolean explains(SymptomExample earlier, SymptomExample later) {
    Symptom.Key key = earlier.symptom().key();
    if (!Collections.disjoint(causesOf(earlier), causesOf(later))) {
      return true;
    }
    if (earlier.needsHistory()
        && !later.needsHistory()
        && earlier.kind().compareTo(SymptomKind.PARITY) < 0) {
      return false;
    }
    if (key.effect() == null) {
      return earlier.kind() == SymptomKind.INVARIANT
          && later.kind() == SymptomKind.PARITY
          && leavesBehind(earlier, later.symptom());
    }
    TableMismatch.Effect effect = later.symptom().key().effect();
    // A column has one cause under all kinds and paths: a batch, for one, also reads late.
    if (effect != null
        && (effect.column().isEmpty()
            ? effect.equals(key.effect())
            : effect.subject().equals(key.effect().subject()))) {
      return true;
    }
    return earlier.needsHistory() == later.needsHistory()
        && (later.hasCompanion(earlier) || earlier.hasCompanion(later));
  }

  /** Whether a fault only shows again a column that goes wrong without it. */
  private static boolean repeatsUnderFault(SymptomExample known, SymptomExample other) {
    return other.kind() == SymptomKind.FAULT
        && known.symptom().key().effect() != null
        && other.symptom().key().effect() != null
        && columnOf(known.symptom()).equals(columnOf(other.symptom()));
  }

  /** A path that is wrong with no delay or rule behind it soon is wrong in every column. */
  private static boolean hasManyEffects(List<SymptomExample> group) {
    return group.get(0).kind().compareTo(SymptomKind.LATENESS) > 0;
  }

  private boolean isFolded(SymptomExample example) {
    return folded.contains(example.symptom().key());
  }

  private Set<String> causesOf(SymptomExample example) {
    return causes.computeIfAbsent(example, SymptomCauses::of);
  }

  /** Shrinking takes most of the time, and only the symptom that leads a finding needs it. */
  private void keepOrFold(HistoryRuns runs, Symptom symptom, Refiner refiner) {
    SymptomExample found = SymptomExample.asFound(runs, symptom);
    boolean needsNoDelay = found.kind() == SymptomKind.PARITY || found.kind() == SymptomKind.SOURCE;
    boolean isExplained =
        examples.values().stream()
            .filter(known -> known.kind().compareTo(found.kind()) <= 0)
            .filter(
                known -> known.steps() < found.steps() && !isFolded(known) && !known.isAwkward())
            .filter(known -> known.kind() != SymptomKind.LATENESS || !needsNoDelay)
            .anyMatch(known -> explains(known, found));
    if (isExplained) {
      examples.put(symptom.key(), found);
      folded.add(symptom.key());
    } else {
      keep(refiner.apply(runs, symptom));
    }
  }

  /** Whether the write that broke an invariant is what makes the paths differ for good. */
  private static boolean leavesBehind(SymptomExample violation, Symptom difference) {
    Set<String> changed = violation.symptom().incidents().get(0).changedColumns();
    return changed.contains(difference.first().column())
        && violation.runs().find(difference.key(), difference.check()).isPresent();
  }

  private boolean isNew(Symptom symptom) {
    return !examples.containsKey(symptom.key())
        && (symptom.key().effect() == null || !unstableColumns.contains(columnOf(symptom)));
  }

  /** A column that differs between two identical runs would be blamed on every finder. */
  private boolean isReproducible(HistoryRuns runs, Symptom symptom) {
    if (symptom.key().effect() == null) {
      return true;
    }
    for (RunConditions run : List.of(symptom.check().expected(), symptom.check().actual())) {
      for (Symptom noise : runs.suspects(OutcomeCheck.twice(run.path()))) {
        if (noise.key().effect() != null && isNew(noise)) {
          unstableColumns.add(columnOf(noise));
          examples.put(noise.key(), SymptomExample.asFound(runs, noise));
        }
      }
    }
    return isNew(symptom);
  }

  private static List<String> columnOf(Symptom symptom) {
    return List.of(symptom.first().table(), symptom.first().column());
  }

  private void keep(SymptomExample found) {
    HistoryRuns runs = found.runs();
    Symptom symptom = withSmallestDelay(runs, found.symptom());
    List<Symptom> together =
        runs.suspects(symptom.check()).stream()
            .filter(other -> other.key().effect() != null && !other.key().equals(symptom.key()))
            .map(runs::confirm)
            .flatMap(Optional::stream)
            .filter(symptom::goesWith)
            .toList();
    examples.put(symptom.key(), found.showing(symptom, together));
    folded.remove(symptom.key());
    // The history cannot get shorter, so the companions need no shrinking of their own.
    if (runs.history.steps().size() <= 1) {
      for (Symptom other : together) {
        SymptomExample known = examples.get(other.key());
        if (known == null ? isNew(other) : known.steps() > 1) {
          keep(found.showing(other, List.of()));
        }
      }
    }
  }

  private static Symptom withSmallestDelay(HistoryRuns runs, Symptom symptom) {
    RunConditions late = symptom.check().actual();
    if (late.delay().isZero()) {
      return symptom;
    }
    Function<Duration, Optional<Symptom>> at =
        delay -> runs.find(symptom.key(), symptom.check().delayedBy(delay));
    Optional<Symptom> prompt = late.together() ? at.apply(Duration.ZERO) : Optional.empty();
    return prompt
        .or(
            () ->
                at.apply(RoundDelays.smallest(late.delay(), delay -> at.apply(delay).isPresent())))
        .orElse(symptom);
  }
}
