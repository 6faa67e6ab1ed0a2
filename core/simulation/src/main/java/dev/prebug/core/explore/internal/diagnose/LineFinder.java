package dev.prebug.core.explore.internal.diagnose;

import static java.util.Objects.requireNonNull;

import dev.prebug.core.coverage.ScriptWatcher;
import dev.prebug.core.coverage.SourceLine;
import dev.prebug.core.coverage.ValueOrigin;
import dev.prebug.core.explore.internal.model.AwkwardValue;
import dev.prebug.core.explore.internal.model.ConsumerSnapshot.KeyedRow;
import dev.prebug.core.explore.internal.model.Flaw;
import dev.prebug.core.explore.internal.model.SymptomKind;
import dev.prebug.core.explore.internal.model.TableMismatch;
import dev.prebug.core.explore.internal.run.RunIncident;
import dev.prebug.core.explore.internal.run.RunOutcome;
import dev.prebug.core.explore.internal.source.Claim;
import dev.prebug.core.http.Request;
import dev.prebug.core.journal.Entry;
import dev.prebug.core.journal.Observation;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.core.producer.internal.PageMonitor;
import dev.prebug.core.report.Finding;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Runs a finding's history once more with its scripts traced, and names the lines behind it. */
final class LineFinder {

  private static final Pattern PAGING_WORDS =
      Pattern.compile("(?i)page|total|next(?!\\()|more|skip|offset");

  private final HistoryRuns runs;
  private final Symptom symptom;
  private final OutcomeCheck check;
  private final RunOutcome run;
  private final ScriptWatcher scripts;
  private final ScriptLines lines;

  private final LineReasons reasons;
  private final UnusualDecisions unusual;

  private LineFinder(HistoryRuns runs, Symptom symptom) {
    this.runs = runs;
    this.symptom = symptom;
    check = symptom.check();
    Optional<DisturbanceHarm.Passing> passing =
        check.kind() == SymptomKind.FAULT
            ? new DisturbanceHarm(runs, check).passing()
            : Optional.empty();
    run =
        runs.traced(
            check.actual(),
            passing.map(DisturbanceHarm.Passing::states).orElse(Integer.MAX_VALUE),
            check.kind() == SymptomKind.IDEMPOTENCE);
    scripts = requireNonNull(run.traced());
    lines = new ScriptLines(run.coverage());
    reasons = new LineReasons(lines);
    unusual = new UnusualDecisions(run, reasons);
  }

  /** Adds the lines to a finding, and returns whether there are any. */
  static boolean addTo(Finding.Builder finding, SymptomExample example) {
    HistoryRuns runs = example.runs();
    Symptom symptom = example.symptom();
    if (runs.outcome(symptom.check().actual()).coverage().scripts().isEmpty()) {
      return false;
    }
    return new LineFinder(runs, symptom).find(example.awkwardness()).addTo(finding);
  }

  private LineReasons find(List<String> awkwardness) {
    if (symptom.mismatches().isEmpty()) {
      addLinesBehind(symptom.incidents().get(0));
      return reasons;
    }
    if (awkwardness.stream()
        .anyMatch(words -> words.startsWith(AwkwardValue.PART_OF_KEY.toString()))) {
      addLookup(symptom.first().table());
    }
    if (SymptomCauses.unreadPage(runs, symptom).isPresent()) {
      addLoopCondition();
    } else {
      addLinesBehind(symptom.first());
    }
    return reasons;
  }

  private void addLinesBehind(RunIncident incident) {
    if (incident.origin() != null && incident.kind() == SymptomKind.EXCEPTION) {
      reasons.add(incident.origin(), "threw");
    }
    if (!incident.rows().isEmpty()) {
      String table = incident.subject().split(" ", 2)[0];
      for (String column : new TreeSet<>(incident.changedColumns())) {
        scripts.originOf(table, incident.rows().get(0).id(), column).stream()
            .flatMap(origin -> origin.lines().stream())
            .filter(line -> !line.origin().equals(incident.origin()))
            .forEach(line -> reasons.add(line.origin(), "sets " + column));
      }
    }
    incident.messages().stream()
        .limit(1)
        .forEach(message -> unusual.addForMessage(body -> body.equals(message.body())));
    if (incident.origin() != null) {
      reasons.add(incident.origin(), "wrote the row");
    }
    addTokenLines();
    run.log().stream()
        .filter(
            line ->
                incident.kind() == SymptomKind.DEAD_LETTER
                    && line.level().compareTo(Entry.Log.Level.WARN) >= 0)
        .map(Entry.Log::origin)
        .filter(Objects::nonNull)
        .limit(1)
        .forEach(origin -> reasons.add(origin, "logged why"));
    if (incident.kind() == SymptomKind.DEAD_LETTER && reasons.size() < 2) {
      reasons.addMatching("\\bsleep\\(", 1, "waits, while a lock may run out");
      addSettling();
    }
  }

  private void addLinesBehind(TableMismatch mismatch) {
    String table = mismatch.table();
    String key = runs.keyOf(mismatch).get(0);
    KeyedRow row = mismatch.actual();
    boolean missed = SymptomCauses.missedTheChange(runs, symptom);
    if (check.actual().faulty()) {
      unusual.addNeverIn(runs.outcome(check.expected()));
    }
    addTokenLines();
    if (mismatch.flaw() == Flaw.MERGED
        || (row == null && AwkwardValue.is(key))
        || mismatch.effect().shape() == TableMismatch.Shape.ROW_EXTRA) {
      addLookup(table);
    }
    if (missed) {
      addWhyItWasMissed(mismatch, key);
    } else if (check.actual().faulty() && check.actual().path().takesMessages()) {
      addAgeCheck();
    }
    if (row != null && !mismatch.column().isEmpty() && !(missed && reasons.size() > 1)) {
      addValueOrigin(table, row, mismatch.column());
    }
    if (check.kind() == SymptomKind.FAULT || mismatch.column().isEmpty()) {
      unusual.addForMessage(body -> body.contains(key));
    }
    if (check.kind() == SymptomKind.LATENESS) {
      unusual.addNeverIn(runs.outcome(check.expected()));
    }
  }

  private void addValueOrigin(String table, KeyedRow row, String column) {
    for (Observation silent : run.observations()) {
      boolean aboutThisCell =
          silent.subject().equals(table + "." + column)
              && !silent.kind().equals(ObservationKind.LOOKUP_FOUND_NOTHING);
      if (silent.origin() != null
          && (aboutThisCell || silent.kind().equals(ObservationKind.QUERY_TERM_DROPPED))) {
        reasons.add(silent.origin(), "in silence: " + silent.kind());
      }
    }
    ValueOrigin origin = scripts.originOf(table, row.row().id(), column).orElse(null);
    if (origin == null) {
      return;
    }
    List<SourceLine> steps = origin.lines();
    origin
        .condition()
        .filter(condition -> steps.isEmpty() || condition.wasClose())
        .ifPresent(reasons::add);
    if (!steps.isEmpty()) {
      reasons.addWithDefinition(steps.get(0).origin(), "produced the value");
      reasons.add(steps.get(steps.size() - 1).origin(), "assigned it");
      // A constant says nothing by itself. What chose it does.
      origin
          .condition()
          .filter(condition -> row.cell(column).matches("true|false|"))
          .ifPresent(reasons::add);
    }
  }

  private void addWhyItWasMissed(TableMismatch mismatch, String key) {
    Optional<Claim> claim = SymptomCauses.claimOn(runs, check, mismatch);
    if (check.actual().path().takesMessages()) {
      scripts.whySkipped(key).ifPresent(reasons::add);
      if (check.actual().faulty()) {
        addSettling();
      }
      unusual.addForMessage(body -> body.contains(key));
    } else if (claim.isPresent()
        && runs.judge(check.actual()).wasToldOf(mismatch.table(), mismatch.item(), claim.get())) {
      scripts
          .whySkipped(key)
          .ifPresentOrElse(
              reasons::add,
              mismatch.actual() == null ? () -> addListHandling(mismatch) : this::addAgeCheck);
    } else {
      // What it remembers between two runs decides what it asks for.
      lines
          .matching("setProperty\\((?!.*(?i:token))")
          .limit(2)
          .forEach(line -> reasons.addWithDefinition(line, "keeps its place between runs"));
    }
  }

  private void addListHandling(TableMismatch mismatch) {
    runs.judge(check.actual())
        .claimOn(mismatch.table(), "", mismatch.item())
        .map(claim -> Pattern.quote(claim.statement().channel().replaceFirst(".*[ .]", "")))
        .ifPresent(
            list -> reasons.addMatching("\\." + list + "\\b", 2, "handles the list that held it"));
  }

  private void addAgeCheck() {
    reasons.addMatching(
        "^(?=.*(?:\\bif\\b|[<>]|[=!]=)).*(?<!['\"\\w])\\w*(?i:version|sequence|revision|updated|modified|changed)",
        1,
        "decides whether it is news");
  }

  private void addSettling() {
    reasons.addMatching("(?i)['\"]delete['\"]", 1, "settles the message");
  }

  private void addLookup(String table) {
    String key = Pattern.quote(runs.integration.comparison().keyOf(table).get(0));
    reasons.addMatching("(get|Query)\\(.*\\b" + key + "\\b", 1, "looks the row up");
  }

  private void addTokenLines() {
    if (run.source().requestsAnswered(401).findAny().isPresent()) {
      reasons.addMatching("(?i)expir", 2, "bears on the token, which was refused with 401");
    }
  }

  private void addLoopCondition() {
    List<Entry> entries = run.source().entries();
    List<Request> unfinished =
        run.source().unreadAfter().stream().map(PageMonitor.ServedPage::request).toList();
    int index =
        IntStream.range(0, entries.size())
            .filter(
                i ->
                    entries.get(i) instanceof Entry.Exchange exchange
                        && unfinished.contains(exchange.request()))
            .max()
            .orElse(-1);
    scripts.decisionsAfter(index).stream()
        .filter(decision -> PAGING_WORDS.matcher(decision.condition()).find())
        .reduce((earlier, later) -> later)
        .ifPresent(last -> reasons.addWithDefinition(last.origin(), LineReasons.of(last)));
    lines
        .conditions()
        .filter(each -> reasons.size() == 0 && each.branchesTaken() > 0)
        .filter(each -> PAGING_WORDS.matcher(each.text()).find())
        .findFirst()
        .ifPresent(each -> reasons.add(each.origin(), "decides whether another page is read"));
  }
}
