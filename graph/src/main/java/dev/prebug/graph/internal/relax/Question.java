package dev.prebug.graph.internal.relax;

import dev.prebug.graph.Scoring;
import dev.prebug.graph.internal.ast.Clause;
import dev.prebug.graph.internal.ast.Union;
import dev.prebug.graph.internal.eval.Choices;
import dev.prebug.graph.internal.eval.Evaluation;
import dev.prebug.graph.internal.eval.OutOfBudget;
import dev.prebug.graph.internal.eval.ReadingPart;
import dev.prebug.graph.internal.store.Store;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A query with all that is needed to measure a store against it. */
public record Question(
    ReadingPart reading,
    int slots,
    Map<String, Object> parameters,
    Scoring scoring,
    long budget,
    ZonedDateTime now) {
  public Union query() {
    return reading.query();
  }

  /** An evaluation with a budget of its own, in which no choice is recorded as a doubt. */
  public Evaluation evaluation(Store store) {
    return new Evaluation(store, parameters, now, budget, Set.of());
  }

  /** Runs the exact pass and, if that finds no row, the relaxed one. */
  public Answer ask(Store store) {
    Evaluation exact = new Evaluation(store, parameters, now, budget, Choices.decisiveIn(query()));
    Relaxation relaxation = new Relaxation(this, store);
    List<String> doubts = new ArrayList<>(reading.doubts());
    boolean decided = true;
    try {
      for (List<Clause> branch : query().branches()) {
        List<Object[]> first = new ArrayList<>();
        exact.executor().run(branch, new Object[slots], row -> !first.add(row.clone()));
        if (!first.isEmpty()) {
          doubts.addAll(exact.doubts());
          return new Answer(
              this,
              store,
              true,
              true,
              doubts.isEmpty(),
              relaxation.satisfied(branch, first.get(0)),
              doubts,
              exact.spent());
        }
      }
    } catch (OutOfBudget e) {
      decided = false;
      doubts.add(
          "This is an upper bound: the budget of "
              + budget
              + " steps ran out before it was known whether there is a row.");
    }
    doubts.addAll(exact.doubts());
    Candidate nearest = relaxation.nearest(query(), new Object[slots]);
    if (!relaxation.isComplete() && decided) {
      doubts.add(
          "This is an upper bound: there is no row, but the budget of "
              + budget
              + " steps ran out in the search for the nearest candidate.");
    }
    return new Answer(
        this,
        store,
        false,
        decided,
        decided && exact.doubts().isEmpty(),
        nearest,
        doubts,
        exact.spent() + relaxation.evaluation.spent());
  }
}
