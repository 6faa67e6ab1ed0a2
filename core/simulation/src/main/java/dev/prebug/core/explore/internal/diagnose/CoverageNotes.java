package dev.prebug.core.explore.internal.diagnose;

import dev.prebug.core.bus.Fault;
import dev.prebug.core.coverage.Coverage;
import dev.prebug.core.explore.internal.model.Calibration;
import dev.prebug.core.explore.internal.model.ConsumerSnapshot;
import dev.prebug.core.explore.internal.model.IntegrationModel;
import dev.prebug.core.explore.internal.model.StepSequence;
import dev.prebug.core.explore.internal.model.SyncPath;
import dev.prebug.core.explore.internal.run.RunOutcome;
import dev.prebug.core.explore.internal.source.SourceJudge;
import dev.prebug.core.journal.Observation;
import dev.prebug.support.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Counts what the runs have done, so that a clean result cannot hide what was never tried. */
public final class CoverageNotes {
  private final IntegrationModel integration;
  private final List<String> notes = new ArrayList<>();
  private final Map<Class<?>, Integer> actions = new LinkedHashMap<>();
  private final Map<Class<?>, String> rejections = new HashMap<>();
  private final Set<Class<?>> commandTypes = new LinkedHashSet<>();
  private final Map<Fault, Integer> faults = new EnumMap<>(Fault.class);
  private final Set<String> otherTables = new TreeSet<>();
  private final Set<String> emptyTables;
  private final Map<List<?>, Observation> observations = new LinkedHashMap<>();
  private boolean ran;
  private boolean compared;
  private boolean missedWrites;
  private int cutShort;
  private int awkward;
  private int fellBack;
  private Coverage scripts = Coverage.NONE;

  public CoverageNotes(IntegrationModel integration) {
    this.integration = integration;
    emptyTables = new LinkedHashSet<>(integration.comparison().tables());
    integration.actions().forEach(action -> actions.put(action.type(), 0));
  }

  public void note(String sentence) {
    notes.add(sentence);
  }

  public void observe(Observation seen) {
    observations.merge(
        Arrays.asList(seen.kind(), seen.subject(), seen.origin()),
        seen,
        (one, other) -> other.count() > one.count() ? other : one);
  }

  public void count(HistoryRuns runs) {
    for (RunOutcome outcome : runs.outcomes()) {
      ran = true;
      scripts = scripts.plus(outcome.coverage());
      missedWrites |= !outcome.sawEveryWrite();
      commandTypes.addAll(outcome.commandTypes());
      otherTables.addAll(outcome.otherTables());
      outcome.faults().forEach((fault, count) -> faults.merge(fault, count, Integer::sum));
      outcome.observations().forEach(this::observe);
    }
    for (SourceJudge judge : runs.judges()) {
      Map<Observation, Integer> counts = new LinkedHashMap<>();
      judge.observations().forEach(seen -> counts.merge(seen, 1, Integer::sum));
      counts.forEach(
          (seen, count) ->
              observe(
                  new Observation(
                      seen.kind(), seen.subject(), seen.origin(), count, seen.example())));
    }
    countRowsOf(runs);
    if (runs.outcomes().stream().anyMatch(outcome -> outcome.settled() == null)) {
      cutShort++;
    }
  }

  public void countRowsOf(HistoryRuns runs) {
    for (RunOutcome outcome : runs.outcomes()) {
      ConsumerSnapshot settled = outcome.settled();
      if (settled != null) {
        compared = true;
        settled.tables().entrySet().stream()
            .filter(table -> !table.getValue().rows().isEmpty())
            .forEach(table -> emptyTables.remove(table.getKey()));
      }
    }
  }

  public void countActions(StepSequence history, Map<Class<?>, String> rejected) {
    history.actions().forEach(each -> actions.merge(each.getClass(), 1, Integer::sum));
    rejections.putAll(rejected);
  }

  public void countAwkward(int values, boolean wasGivenUp) {
    awkward += values;
    fellBack += wasGivenUp ? 1 : 0;
  }

  /** Returns what has run of the consumer's scripts. */
  public Coverage scripts() {
    return scripts;
  }

  /** Notes which columns the source judges. */
  public void noteMappings(Calibration learned) {
    learned
        .tables()
        .forEach(
            (table, mapping) -> {
              List<String> columns =
                  mapping.columns().entrySet().stream()
                      .filter(column -> column.getValue().feed() != Calibration.Feed.TRANSLATED)
                      .map(Map.Entry::getKey)
                      .toList();
              note(
                  mapping.keys().isEmpty()
                      ? "No payload seems to feed " + table + ", so the source does not judge it."
                      : "The source judges " + table + " in " + Wording.list(columns) + ".");
            });
  }

  /** Notes which actions and faults an exploration came to, and which it never did. */
  public void noteExploration(List<Fault> asked) {
    List<String> done = new ArrayList<>();
    List<String> never = new ArrayList<>();
    actions.forEach(
        (type, count) -> {
          String name = type.getSimpleName();
          if (count > 0) {
            done.add(name + " " + count);
          } else if (rejections.containsKey(type)) {
            never.add(name + " (rejected: " + rejections.get(type) + ")");
          } else {
            never.add(name + " (never suitable)");
          }
        });
    commandTypes.stream()
        .filter(type -> actions.keySet().stream().noneMatch(type::isAssignableFrom))
        .forEach(type -> never.add(type.getSimpleName() + " (no action declared)"));
    for (Fault fault : asked) {
      if (faults.containsKey(fault)) {
        done.add("fault " + fault + " " + faults.get(fault));
      } else {
        never.add("fault " + fault);
      }
    }
    noteList("Occurred: ", done);
    noteList("Never occurred: ", never);
    note("Added " + Wording.number(awkward) + " awkward values and dates.");
    if (fellBack > 0) {
      note(
          "The emulator, a generator or an invariant threw on those of "
              + Wording.count(fellBack, "history")
              + ", which ran without them.");
    }
    if (asked.isEmpty()) {
      note("No delivery faults were asked for.");
    }
  }

  /** Notes the faults of a written history that met no message or request. */
  public void noteFaultsOf(StepSequence history) {
    noteList(
        "Never occurred: ",
        history.faults().stream()
            .distinct()
            .filter(fault -> !faults.containsKey(fault))
            .map(fault -> "fault " + fault)
            .toList());
  }

  /** Whether all the compared tables were empty in every run. */
  public boolean sawNoRows() {
    return compared && emptyTables.equals(integration.comparison().tables());
  }

  public List<Observation> observations() {
    return List.copyOf(observations.values());
  }

  /** Returns all the notes, and ends them with the limits of what was checked. */
  public List<String> close() {
    if (cutShort > 0) {
      note(
          "An exception cut short "
              + Wording.count(cutShort, "history")
              + ", so more may be found once it is fixed.");
    }
    if (ran) {
      if (integration.paths().size() == 1) {
        note("There is only one path, so parity was not checked.");
      }
      if (integration.paths().stream().noneMatch(SyncPath::takesMessages)) {
        note("No path takes messages, so lateness was not checked.");
      }
      if (integration.invariants().isEmpty()) {
        note("There are no invariants.");
      } else if (missedWrites) {
        note(
            "The consumer does not report its writes, so invariants were checked between its runs.");
      }
      noteList("Compared, but empty in every run: ", List.copyOf(emptyTables));
      noteList("Not compared: ", List.copyOf(otherTables));
    }
    return notes;
  }

  private void noteList(String lead, List<String> items) {
    if (!items.isEmpty()) {
      note(lead + String.join(", ", items) + ".");
    }
  }
}
