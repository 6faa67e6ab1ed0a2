package dev.prebug.core.explore.internal.diagnose;

import dev.prebug.core.coverage.Decision;
import dev.prebug.core.journal.Origin;
import dev.prebug.core.report.Finding;
import java.util.LinkedHashMap;
import java.util.Map;

/** The script lines behind one finding, each with its part in it, the most telling first. */
final class LineReasons {
  private static final int MOST_SHOWN = 4;

  private final ScriptLines lines;
  private final Map<Origin, String> reasons = new LinkedHashMap<>();

  LineReasons(ScriptLines lines) {
    this.lines = lines;
  }

  static String of(Decision decision) {
    return "was " + decision.held() + (decision.saw().isEmpty() ? "" : " for " + decision.saw());
  }

  int size() {
    return reasons.size();
  }

  void add(Origin line, String reason) {
    reasons.putIfAbsent(line, reason);
  }

  void add(Decision decision) {
    add(decision.origin(), of(decision));
  }

  void addWithDefinition(Origin line, String reason) {
    add(line, reason);
    lines.definitionFor(line).ifPresent(definition -> add(definition, "prepared it"));
  }

  void addMatching(String regex, int most, String reason) {
    lines.matching(regex).limit(most).forEach(line -> add(line, reason));
  }

  /** Adds the lines to a finding, and returns whether there are any. */
  boolean addTo(Finding.Builder finding) {
    reasons.keySet().stream()
        .limit(MOST_SHOWN)
        .forEach(
            line ->
                finding.origin(line).excerpt(line + " " + reasons.get(line), lines.textOf(line)));
    return !reasons.isEmpty();
  }
}
