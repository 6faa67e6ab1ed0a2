package dev.prebug.core.explore;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.prebug.core.data.Dataset;
import dev.prebug.core.explore.Incident.Moment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One history on one dataset. Each variant of it is run when it is first needed. */
final class Trial {
  private static final int PATIENCE_TO_CONFIRM = 4;

  final Integration integration;
  final Dataset data;
  final History history;

  private final Run.Options options;
  private final Map<Variant, Outcome> outcomes = new LinkedHashMap<>();
  private final Map<Probe, List<Symptom>> symptoms = new LinkedHashMap<>();
  private @Nullable Trial patient;

  Trial(Integration integration, Dataset data, History history, Run.Options options) {
    this.integration = integration;
    this.data = data;
    this.history = history;
    this.options = options;
  }

  /** Makes up a history while the first path runs, which saves running that path again. */
  static Trial generated(Integration integration, Generator generator, Run.Options options) {
    Variant first = Variant.prompt(integration.paths.get(0));
    Outcome outcome = Run.of(integration, integration.sample, generator, first, options);
    Trial trial = new Trial(integration, integration.sample, generator.history(), options);
    trial.outcomes.put(first, outcome);
    return trial;
  }

  Outcome outcome(Variant variant) {
    boolean repeats = options.repeats() && variant.equals(Variant.prompt(variant.path()));
    return outcomes.computeIfAbsent(
        variant,
        unused ->
            Run.of(
                integration,
                data,
                Script.of(history),
                variant,
                new Run.Options(options.patience(), repeats, options.observes())));
  }

  Collection<Outcome> outcomes() {
    return outcomes.values();
  }

  /** Returns what a probe sees at the usual end, lag included. */
  List<Symptom> suspects(Probe probe) {
    return symptoms.computeIfAbsent(probe, this::examine);
  }

  /** Returns the part of a suspect that is still there when both runs wait four times as long. */
  Optional<Symptom> confirm(Symptom suspect) {
    if (!suspect.mayBeLag()) {
      return Optional.of(suspect);
    }
    Trial longer = patient(suspect.probe());
    List<Symptom> later = longer.suspects(suspect.probe());
    // A run that threw while it waited cannot clear the suspect.
    if (!longer.completed(suspect.probe())) {
      return Optional.of(suspect);
    }
    Set<Mismatch.Place> places =
        later.stream().flatMap(s -> s.mismatches().stream()).map(Mismatch::place).collect(toSet());
    Set<String> subjects =
        later.stream()
            .filter(symptom -> symptom.key().equals(suspect.key()))
            .flatMap(symptom -> symptom.incidents().stream())
            .map(Incident::subject)
            .collect(toSet());
    Symptom lasting =
        new Symptom(
            suspect.key(),
            suspect.probe(),
            suspect.mismatches().stream().filter(m -> places.contains(m.place())).toList(),
            suspect.incidents().stream().filter(i -> subjects.contains(i.subject())).toList());
    return Optional.of(lasting).filter(s -> !s.mismatches().isEmpty() || !s.incidents().isEmpty());
  }

  /** Returns a known symptom as this history shows it, if it does. */
  Optional<Symptom> find(Symptom.Key key, Probe probe) {
    return suspects(probe).stream()
        .filter(suspect -> suspect.key().equals(key))
        .findFirst()
        .flatMap(this::confirm);
  }

  private Trial patient(Probe probe) {
    boolean repeats = probe.kind() == Kind.IDEMPOTENCE;
    if (patient == null || (repeats && !patient.options.repeats())) {
      patient =
          new Trial(
              integration, data, history, new Run.Options(PATIENCE_TO_CONFIRM, repeats, false));
    }
    return patient;
  }

  private boolean completed(Probe probe) {
    return outcome(probe.expected()).settled() != null && outcome(probe.actual()).settled() != null;
  }

  private List<Symptom> examine(Probe probe) {
    List<Symptom> found = new ArrayList<>();
    outcome(probe.actual()).incidents().stream()
        .filter(i -> (i.moment() == Moment.ON_REPEATING) == (probe.kind() == Kind.IDEMPOTENCE))
        .collect(
            groupingBy(
                i -> new Symptom.Key(i.kind(), i.identity(), null), LinkedHashMap::new, toList()))
        .forEach((key, incidents) -> found.add(new Symptom(key, probe, List.of(), incidents)));
    String context =
        probe.actual().path().name()
            + (probe.kind() == Kind.FAULT ? new TreeSet<>(history.faults()) : "");
    mismatches(probe).stream()
        .collect(
            groupingBy(
                m -> new Symptom.Key(probe.kind(), context, m.effect()),
                LinkedHashMap::new,
                toList()))
        .forEach((key, mismatches) -> found.add(new Symptom(key, probe, mismatches, List.of())));
    return found;
  }

  private List<Mismatch> mismatches(Probe probe) {
    if (probe.kind() == Kind.IDEMPOTENCE) {
      Outcome.Repetition repetition = outcome(probe.actual()).repetition();
      return repetition == null
          ? List.of()
          : repetition.before().mismatchesIn(repetition.after(), UnaryOperator.identity());
    }
    Snapshot expected = outcome(probe.expected()).settled();
    Snapshot actual = outcome(probe.actual()).settled();
    if (probe.kind() == Kind.INVARIANT || expected == null || actual == null) {
      return List.of();
    }
    List<Mismatch> all = expected.mismatchesIn(actual, UnaryOperator.identity());
    return probe.kind() == Kind.PARITY ? integration.comparison.forParity(all, expected) : all;
  }
}
