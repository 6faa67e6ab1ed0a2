package dev.prebug.graph.internal.generate;

import dev.prebug.graph.internal.eval.Evaluation;
import dev.prebug.graph.internal.eval.OutOfBudget;
import dev.prebug.graph.internal.relax.Answer;
import dev.prebug.graph.internal.relax.Question;

/** That a query should have a row, or should have none. */
public record Wish(Question question, boolean row) {
  private static final int MOST_ROWS_COUNTED = 1000;

  /** Whether Neo4j must do as wished. */
  public boolean isCertainBy(Answer answer) {
    return answer.hasRow() == row && answer.isCertain();
  }

  /**
   * For a query that reads on after a write, the part before it is all that a search can settle.
   */
  boolean isMetBy(Answer answer) {
    return answer.hasRow() == row
        && (answer.isCertain()
            || (row && question.reading().doubts().containsAll(answer.doubts())));
  }

  /** 0 if met, otherwise between 1 and 2, so that meeting one wish outweighs nearing another. */
  double shortfall(Answer answer, Budget budget) {
    if (isMetBy(answer)) {
      return 0;
    }
    if (row || !answer.hasRow()) {
      return 1 + 0.9 * answer.value() + 0.1 * answer.tieBreak();
    }
    Evaluation counting = question.evaluation(answer.store());
    try {
      long rows =
          counting
              .executor()
              .count(question.query(), new Object[question.slots()], MOST_ROWS_COUNTED);
      return 1 + rows / (rows + 1.0);
    } catch (OutOfBudget tooManyToCount) {
      return 2;
    } finally {
      budget.spend(counting.spent());
    }
  }
}
