package dev.prebug.core.explore.internal.diagnose;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.prebug.core.bus.Fault;
import dev.prebug.core.data.Dataset;
import dev.prebug.core.explore.internal.model.ConsumerSnapshot;
import dev.prebug.core.explore.internal.model.IntegrationModel;
import dev.prebug.core.explore.internal.model.StepSequence;
import dev.prebug.core.explore.internal.model.SymptomKind;
import dev.prebug.core.explore.internal.model.SyncPath;
import dev.prebug.core.explore.internal.model.TableMismatch;
import dev.prebug.core.explore.internal.run.RunConditions;
import dev.prebug.core.explore.internal.run.RunIncident;
import dev.prebug.core.explore.internal.run.RunIncident.Moment;
import dev.prebug.core.explore.internal.run.RunOptions;
import dev.prebug.core.explore.internal.run.RunOutcome;
import dev.prebug.core.explore.internal.run.StepSource;
import dev.prebug.core.explore.internal.run.WorldRun;
import dev.prebug.core.explore.internal.source.SourceJudge;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs of one history on one dataset. Each is made when it is first needed. */
public final class HistoryRuns {
  private static final int WAIT_FACTOR_TO_CONFIRM = 4;

  public final IntegrationModel integration;
  public final Dataset data;
  public final StepSequence history;

  private final RunOptions options;
  private final Map<RunConditions, RunOutcome> outcomes = new LinkedHashMap<>();
  private final Map<OutcomeCheck, List<Symptom>> symptoms = new LinkedHashMap<>();
  private final Map<RunConditions, SourceJudge> judges = new LinkedHashMap<>();
  private @Nullable HistoryRuns longerRuns;

  public HistoryRuns(
      IntegrationModel integration, Dataset data, StepSequence history, RunOptions options) {
    this.integration = integration;
    this.data = data;
    this.history = history;
    this.options = options;
  }

  /** Adds the outcome of a run that has already been made. */
  public void remember(RunConditions conditions, RunOutcome outcome) {
    outcomes.put(conditions, outcome);
  }

  public RunOutcome outcome(RunConditions conditions) {
    boolean repeats =
        options.secondDelivery() && conditions.equals(RunConditions.prompt(conditions.path()));
    return outcomes.computeIfAbsent(
        conditions, unused -> run(conditions, options.withSecondDelivery(repeats)));
  }

  /**
   * Runs again with the scripts' values traced, until the consumer has left so many states behind.
   */
  RunOutcome traced(RunConditions conditions, int states, boolean secondDelivery) {
    RunOptions traced = RunOptions.standard().tracedUpTo(states).withObservations(true);
    return run(conditions, traced.withSecondDelivery(secondDelivery));
  }

  private RunOutcome run(RunConditions conditions, RunOptions how) {
    return WorldRun.of(integration, data, StepSource.of(history), conditions, how);
  }

  SourceJudge judge(RunConditions conditions) {
    return judges.computeIfAbsent(
        conditions, unused -> new SourceJudge(integration, outcome(conditions)));
  }

  /** Returns where a run departs from what the producer said. */
  Stream<TableMismatch> flaws(RunConditions run) {
    return suspects(new OutcomeCheck(SymptomKind.SOURCE, run, run)).stream()
        .flatMap(symptom -> symptom.mismatches().stream());
  }

  Collection<SourceJudge> judges() {
    return judges.values();
  }

  /** Whether the emulator, a generator or an invariant threw in some run. */
  public boolean testCodeThrew() {
    boolean pushes =
        integration.paths().stream().anyMatch(path -> path.mode() == SyncPath.Mode.PUSH);
    return outcomes.values().stream()
        .flatMap(outcome -> outcome.incidents().stream())
        .anyMatch(incident -> incident.isOfTheTestCode(pushes));
  }

  Collection<RunOutcome> outcomes() {
    return outcomes.values();
  }

  /** Returns the symptoms that a check sees at the usual end. Some may be mere lag. */
  public List<Symptom> suspects(OutcomeCheck check) {
    // One check may ask for another, which computeIfAbsent forbids.
    List<Symptom> found = symptoms.get(check);
    if (found == null) {
      found = examine(check);
      symptoms.put(check, found);
    }
    return found;
  }

  /** Returns the part of a symptom that is still there when both runs wait four times as long. */
  Optional<Symptom> confirm(Symptom suspect) {
    if (!suspect.mayBeLag()) {
      return Optional.of(suspect);
    }
    HistoryRuns longer = longerRuns(suspect.check());
    List<Symptom> later = longer.suspects(suspect.check());
    // If the longer run threw, it does not show that the symptom was lag.
    if (!longer.completed(suspect.check())) {
      return Optional.of(suspect);
    }
    Set<TableMismatch.Place> places =
        later.stream()
            .flatMap(s -> s.mismatches().stream())
            .map(TableMismatch::place)
            .collect(toSet());
    Set<String> subjects =
        later.stream()
            .filter(symptom -> symptom.key().equals(suspect.key()))
            .flatMap(symptom -> symptom.incidents().stream())
            .map(RunIncident::subject)
            .collect(toSet());
    Symptom lasting =
        new Symptom(
            suspect.key(),
            suspect.check(),
            suspect.mismatches().stream().filter(m -> places.contains(m.place())).toList(),
            suspect.incidents().stream().filter(i -> subjects.contains(i.subject())).toList());
    return Optional.of(lasting).filter(s -> !s.mismatches().isEmpty() || !s.incidents().isEmpty());
  }

  /** Returns a known symptom as this history shows it, if it does. */
  public Optional<Symptom> find(Symptom.Key key, OutcomeCheck check) {
    return suspects(check).stream()
        .filter(suspect -> suspect.key().equals(key))
        .findFirst()
        .flatMap(this::confirm);
  }

  private HistoryRuns longerRuns(OutcomeCheck check) {
    boolean repeats = check.kind() == SymptomKind.IDEMPOTENCE;
    if (longerRuns == null || (repeats && !longerRuns.options.secondDelivery())) {
      RunOptions longer = RunOptions.standard().withWaitFactor(WAIT_FACTOR_TO_CONFIRM);
      longerRuns = new HistoryRuns(integration, data, history, longer.withSecondDelivery(repeats));
    }
    return longerRuns;
  }

  private boolean completed(OutcomeCheck check) {
    return outcome(check.expected()).settled() != null && outcome(check.actual()).settled() != null;
  }

  private List<Symptom> examine(OutcomeCheck check) {
    List<Symptom> found = new ArrayList<>();
    outcome(check.actual()).incidents().stream()
        .filter(
            i -> (i.moment() == Moment.ON_REPEATING) == (check.kind() == SymptomKind.IDEMPOTENCE))
        .collect(
            groupingBy(
                i -> new Symptom.Key(i.kind(), i.identity(), null), LinkedHashMap::new, toList()))
        .forEach((key, incidents) -> found.add(new Symptom(key, check, List.of(), incidents)));
    String context =
        check.actual().path().name() + (check.kind() == SymptomKind.FAULT ? faultClasses() : "");
    mismatches(check).stream()
        .collect(
            groupingBy(
                m -> new Symptom.Key(check.kind(), Objects.toString(m.flaw(), context), m.effect()),
                LinkedHashMap::new,
                toList()))
        .forEach((key, mismatches) -> found.add(new Symptom(key, check, mismatches, List.of())));
    return found;
  }

  /** Whether the producer has removed the entity behind a mismatch, in some run. */
  boolean wasRemoved(RunConditions run, TableMismatch mismatch) {
    return outcome(run).source().wasRemoved(keyOf(mismatch).get(0));
  }

  List<String> keyOf(TableMismatch mismatch) {
    return integration.comparison().keyOf(mismatch.table()).stream()
        .map(mismatch.item()::plain)
        .toList();
  }

  /** A consumer rarely tells one failed request from another, so they count as one kind. */
  Set<Fault> faultClasses() {
    return history.faults().stream()
        .map(
            fault -> fault == Fault.THROTTLE || fault == Fault.TIMEOUT ? Fault.SERVER_ERROR : fault)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private List<TableMismatch> mismatches(OutcomeCheck check) {
    if (check.kind() == SymptomKind.IDEMPOTENCE) {
      RunOutcome.Repetition repetition = outcome(check.actual()).repetition();
      return repetition == null ? List.of() : repetition.before().mismatchesIn(repetition.after());
    }
    ConsumerSnapshot expected = outcome(check.expected()).settled();
    ConsumerSnapshot actual = outcome(check.actual()).settled();
    if (check.kind() == SymptomKind.INVARIANT || expected == null || actual == null) {
      return List.of();
    }
    List<TableMismatch> all =
        switch (check.kind()) {
          case SOURCE -> judge(check.actual()).flaws(check.actual().path());
          case PARITY -> new PathBlame(this, check).mismatches(expected, actual);
          case FAULT, INTERFERENCE -> new DisturbanceHarm(this, check).mismatches(expected, actual);
          default -> expected.mismatchesIn(actual);
        };
    // No consumer can know what an entity held just before it was removed.
    List<TableMismatch> knowable =
        all.stream()
            .filter(each -> !wasRemoved(check.actual(), each) || each.mattersForALeaver())
            .toList();
    return check.actual().path().takesMessages() || history.actions().isEmpty()
        ? knowable
        : withoutMassLeaving(knowable, check.actual(), actual);
  }

  /** A careful sync refuses to deactivate most of a table, which a small sample soon asks of it. */
  private List<TableMismatch> withoutMassLeaving(
      List<TableMismatch> all, RunConditions run, ConsumerSnapshot state) {
    Predicate<TableMismatch> isOfALeaver =
        each ->
            each.actual() != null
                && !each.actual().isInactive()
                && (each.expected() == null ? wasRemoved(run, each) : each.expected().isInactive());
    List<TableMismatch> kept = new ArrayList<>(all);
    for (Map.Entry<String, ConsumerSnapshot.ComparedTable> table : state.tables().entrySet()) {
      long inUse = table.getValue().rows().stream().filter(row -> !row.isInactive()).count();
      Predicate<TableMismatch> here = isOfALeaver.and(each -> each.table().equals(table.getKey()));
      if (2 * all.stream().filter(here).map(each -> each.item().key()).distinct().count() > inUse) {
        kept.removeIf(here);
      }
    }
    return kept;
  }
}
