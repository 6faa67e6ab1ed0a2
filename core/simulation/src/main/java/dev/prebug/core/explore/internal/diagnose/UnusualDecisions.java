package dev.prebug.core.explore.internal.diagnose;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.prebug.core.coverage.ConditionCoverage;
import dev.prebug.core.coverage.Decision;
import dev.prebug.core.explore.internal.run.RunOutcome;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.journal.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Finds where the scripts of a traced run went another way than they usually do. */
record UnusualDecisions(RunOutcome run, LineReasons reasons) {
  /** Adds what they decided for the last message with such a body, and never for the others. */
  void addForMessage(Predicate<String> isSuspect) {
    List<Entry> entries = run.source().entries();
    List<Decision> suspect = List.of();
    Set<List<?>> usual = new HashSet<>();
    boolean sawOthers = false;
    for (int i = 0; i < entries.size(); i++) {
      if (entries.get(i) instanceof Entry.Message message
          && message.event() == Entry.Message.Event.DELIVERED) {
        if (isSuspect.test(message.body())) {
          suspect = decisionsUntilSettled(i);
        } else {
          sawOthers = true;
          decisionsUntilSettled(i).forEach(each -> usual.add(outcomeOf(each)));
        }
      }
    }
    List<Decision> unusual =
        suspect.stream().filter(each -> !usual.contains(outcomeOf(each))).toList();
    // The first of them is where the ways part, and the last may be where the work ended.
    if (sawOthers && !unusual.isEmpty()) {
      reasons.add(unusual.get(0));
      reasons.add(unusual.get(unusual.size() - 1));
    }
  }

  private static List<?> outcomeOf(Decision decision) {
    return List.of(decision.origin(), decision.condition(), decision.held());
  }

  private List<Decision> decisionsUntilSettled(int delivery) {
    List<Entry> entries = run.source().entries();
    List<Decision> decisions = new ArrayList<>();
    for (int i = delivery + 1;
        i < entries.size()
            && !(entries.get(i) instanceof Entry.Message next
                && next.event() != Entry.Message.Event.PUBLISHED
                && next.event() != Entry.Message.Event.EXPIRED);
        i++) {
      decisions.addAll(requireNonNull(run.traced()).decisionsAfter(i));
    }
    return decisions;
  }

  /** What the scripts did under a disturbance and never without it is how they handle it. */
  void addNeverIn(RunOutcome undisturbed) {
    ScriptLines lines = new ScriptLines(run.coverage());
    ScriptLines calm = new ScriptLines(undisturbed.coverage());
    Map<List<?>, ConditionCoverage> usual = new HashMap<>();
    calm.conditions().forEach(each -> usual.put(List.of(each.origin(), each.text()), each));
    int before = reasons.size();
    for (ConditionCoverage each : lines.conditions().toList()) {
      ConditionCoverage other = usual.getOrDefault(List.of(each.origin(), each.text()), each);
      boolean onlyTrueHere = each.timesTrue() > 0 && other.timesTrue() == 0;
      boolean onlyFalseHere = each.timesFalse() > 0 && other.timesFalse() == 0;
      if (reasons.size() == before && (onlyTrueHere || onlyFalseHere)) {
        reasons.add(each.origin(), "was " + onlyTrueHere + " only in this run");
      }
    }
    Set<Origin> ranAnyway = calm.ran().collect(toSet());
    lines
        .ran()
        .filter(line -> !ranAnyway.contains(line))
        .filter(line -> !lines.textOf(line).matches("(throw|gs\\.(info|warn|error|log))\\b.*"))
        .findFirst()
        .ifPresent(line -> reasons.add(line, "ran only in this run"));
  }
}
