package dev.prebug.core.explore.internal.diagnose;

import dev.prebug.core.explore.internal.model.Flaw;
import dev.prebug.core.explore.internal.model.SyncPath;
import dev.prebug.core.explore.internal.model.TableMismatch;
import dev.prebug.core.explore.internal.run.RunConditions;
import dev.prebug.core.report.Finding;
import dev.prebug.support.Wording;
import dev.prebug.support.secrets.SecretNames;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says in one short sentence what a symptom is. */
public final class FindingTitle {
  private static final int LONGEST = 120;
  private static final int LONGEST_VALUE = 24;

  private FindingTitle() {}

  public static String fit(String title) {
    return Wording.cut(title, LONGEST);
  }

  static String of(SymptomExample example, List<Symptom> shown) {
    String whole =
        of(example, shown.stream().map(symptom -> symptom.first().effect()).toList(), true);
    return whole.length() <= LONGEST
        ? whole
        : fit(of(example, List.of(example.symptom().first().effect()), false));
  }

  private static String of(
      SymptomExample example, List<TableMismatch.Effect> all, boolean withValues) {
    HistoryRuns runs = example.runs();
    Symptom symptom = example.symptom();
    OutcomeCheck check = symptom.check();
    SyncPath path = check.actual().path();
    String effects = TableMismatch.Effect.inWords(all);
    if (SymptomCauses.unreadPage(runs, symptom).isPresent()) {
      return path + " stops before the last page, so " + effects;
    }
    return switch (check.kind()) {
      case PARITY -> path + " " + whatItDoes(symptom.first(), flawOf(runs, symptom), withValues);
      case SOURCE ->
          ((runs.integration.paths().size() > 1 && isShared(runs, symptom) ? "Every path" : path)
                  + " "
                  + whatItDoes(symptom.first(), symptom.first().flaw(), withValues))
              .replaceFirst("^Every path never clears", "No path clears");
      case LATENESS ->
          "When " + path + " is " + Wording.duration(check.actual().delay()) + " late, " + effects;
      case IDEMPOTENCE ->
          (path.takesMessages() ? "After a second delivery to " : "After a second run of ")
              + path
              + ", "
              + effects;
      case FAULT ->
          "When "
              + path
              + " meets "
              + Wording.list(new TreeSet<>(runs.history.faults()))
              + ", "
              + effects
              + (new DisturbanceHarm(runs, check).passing().isPresent()
                  ? " until a later run"
                  : "");
      case INTERFERENCE ->
          "When the paths run together"
              + (check.actual().delay().isZero()
                  ? ""
                  : " and messages are " + Wording.duration(check.actual().delay()) + " late")
              + ", "
              + effects;
      default -> "In the second of two identical runs of " + path + ", " + effects;
    };
  }

  private static String whatItDoes(
      TableMismatch mismatch, @Nullable Flaw flaw, boolean withValues) {
    String subject = mismatch.effect().subject();
    Finding.Difference cell = mismatch.toDifference();
    // A value is shown whole or not at all, since half of one would escape masking.
    boolean showsValues =
        withValues
            && mismatch.effect().shape() == TableMismatch.Shape.CHANGED
            && Stream.of(cell.actual(), cell.expected())
                .allMatch(
                    value ->
                        value.length() <= LONGEST_VALUE
                            && !SecretNames.isSecret(cell.column(), value));
    if (showsValues && flaw != Flaw.STILL_ACTIVE) {
      return (flaw == Flaw.STALE
              ? "keeps '" + cell.actual() + "' after a change to '"
              : "stores '" + cell.actual() + "' for '")
          + cell.expected()
          + "' in "
          + subject;
    }
    if (flaw != null && flaw != Flaw.LOST) {
      return flaw.words() + " " + subject;
    }
    return switch (mismatch.effect().shape()) {
      case LOST -> "leaves " + subject + " empty";
      case GAINED -> "keeps a value in " + subject + " where there should be none";
      case CHANGED -> "stores wrong values in " + subject;
      case ROW_MISSING -> Flaw.NEVER_ARRIVED.words() + " " + subject;
      case ROW_EXTRA -> "keeps rows in " + subject + " that should not be there";
    };
  }

  private static @Nullable Flaw flawOf(HistoryRuns runs, Symptom parity) {
    return runs.flaws(parity.check().actual())
        .filter(each -> each.place().equals(parity.first().place()))
        .findFirst()
        .map(TableMismatch::flaw)
        .orElse(null);
  }

  private static boolean isShared(HistoryRuns runs, Symptom symptom) {
    return runs.integration.paths().stream()
        .allMatch(
            path ->
                runs.flaws(RunConditions.prompt(path))
                    .anyMatch(each -> each.place().equals(symptom.first().place())));
  }
}
