package dev.prebug.graph.internal.generate;

import dev.prebug.graph.CypherException;
import dev.prebug.graph.Edit;
import dev.prebug.graph.internal.ast.Clause;
import dev.prebug.graph.internal.ast.Clause.Match;
import dev.prebug.graph.internal.eval.OutOfBudget;
import dev.prebug.graph.internal.relax.Answer;
import dev.prebug.graph.internal.relax.Candidate;
import dev.prebug.graph.internal.relax.Question;
import dev.prebug.graph.internal.store.Edits;
import dev.prebug.graph.internal.store.Entity;
import dev.prebug.graph.internal.store.Store;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * Looks for few edits that meet all wishes. Each attempt edits a copy of the graph and is judged by
 * the exact evaluator, so a wrong guess costs time but never gives a wrong result.
 */
public final class EditSearch {
  private static final List<Tactic.Reuse> FIRST_TACTICS =
      List.of(Tactic.Reuse.NEAREST, Tactic.Reuse.GROUP, Tactic.Reuse.NONE);
  private static final int ATTEMPTS_A_ROUND = 8;
  private static final int PATIENCE = 6;
  private static final int MOST_ROWS_SPOILED = 1000;

  private final Store original;
  private final List<Wish> wishes;
  private final Random random;
  private final Budget budget;

  /** A graph, with how it fares. */
  public record State(
      Store store,
      List<Edit> edits,
      List<Answer> answers,
      double shortfall,
      long losses,
      int size) {
    private static final Comparator<State> BEST_FIRST =
        Comparator.comparingDouble(State::shortfall)
            .thenComparingLong(State::losses)
            .thenComparingInt(State::size);
  }

  public EditSearch(Store original, List<Wish> wishes, long seed, int attempts) {
    this.original = original;
    this.wishes = wishes;
    this.random = new Random(seed);
    this.budget = new Budget(attempts);
  }

  /** Only when adding to the graph does not help are its contents changed. */
  public State run(boolean mayOverwrite) {
    State start = judge(original);
    // Adding in vain must not use up what changing would need.
    State best = climb(start, false, mayOverwrite ? budget::isHalfLeft : budget::isLeft);
    if (best.shortfall > 0 && mayOverwrite) {
      best = Collections.min(List.of(best, climb(start, true, budget::isLeft)), State.BEST_FIRST);
    }
    return trim(best);
  }

  /** How many edited graphs were tried. */
  public int attempts() {
    return budget.attempts();
  }

  public boolean ranOutOfBudget() {
    return !budget.isLeft();
  }

  private State climb(State start, boolean overwrite, BooleanSupplier affordable) {
    State best = start;
    State current = start;
    for (int round = 0, idle = 0;
        best.shortfall > 0 && idle < PATIENCE && affordable.getAsBoolean();
        round++) {
      State from = current;
      List<Integer> unmet =
          IntStream.range(0, wishes.size())
              .filter(i -> !wishes.get(i).isMetBy(from.answers.get(i)))
              .boxed()
              .toList();
      int wish = unmet.get(idle % unmet.size());
      List<State> tried = new ArrayList<>();
      for (int i = 0; i < ATTEMPTS_A_ROUND && affordable.getAsBoolean(); i++) {
        Tactic tactic =
            new Tactic(
                i < FIRST_TACTICS.size() ? FIRST_TACTICS.get(i) : Tactic.Reuse.RANDOM,
                overwrite,
                random);
        persist(from, wish, tactic, round * ATTEMPTS_A_ROUND + i).ifPresent(tried::add);
        if (i >= FIRST_TACTICS.size() - 1
            && wishes.get(wish).row()
            && tried.stream().anyMatch(state -> state.shortfall == 0)) {
          break;
        }
      }
      // Meeting one wish may spoil another, which the next round can mend: so take that step too.
      State next =
          tried.stream()
              .filter(
                  state ->
                      state.shortfall <= from.shortfall
                          || wishes.get(wish).isMetBy(state.answers.get(wish)))
              .min(State.BEST_FIRST)
              .orElse(start);
      idle = next.shortfall < best.shortfall ? 0 : idle + 1;
      best = idle == 0 ? next : best;
      current = idle == PATIENCE / 2 ? start : next;
    }
    return best;
  }

  /** Repeats a tactic while it helps, as when a count needs many rows. */
  private Optional<State> persist(State from, int wish, Tactic tactic, int choice) {
    Optional<State> result = attempt(from, wish, tactic, choice);
    for (State before = from; result.isPresent() && budget.isLeft(); ) {
      State now = result.get();
      if (now.shortfall >= before.shortfall || wishes.get(wish).isMetBy(now.answers.get(wish))) {
        break;
      }
      result =
          attempt(now, wish, tactic, choice)
              .filter(next -> next.shortfall < now.shortfall)
              .or(() -> Optional.of(now));
      before = now;
    }
    return result;
  }

  private Optional<State> attempt(State from, int wish, Tactic tactic, int choice) {
    budget.attempt(from.store);
    Question question = wishes.get(wish).question();
    Workbench bench = new Workbench(original, from.store.copy(), question);
    try {
      if (wishes.get(wish).row()) {
        Candidate nearest = from.answers.get(wish).candidate();
        List<List<Clause>> branches = question.query().branches();
        List<Clause> branch =
            tactic.reuse() == Tactic.Reuse.RANDOM
                ? branches.get(tactic.choose(branches.size()))
                : nearest.clauses();
        new RowMaker(
                bench,
                tactic,
                branch,
                new Object[question.slots()],
                bench.counterparts(nearest.row()))
            .make();
      } else {
        question
            .query()
            .branches()
            .forEach(branch -> spoil(bench, tactic, branch, question.slots(), choice));
      }
      return judgeIfValid(bench.store);
    } catch (CypherException | DateTimeException | OutOfBudget unusable) {
      return Optional.empty();
    } finally {
      budget.spend(bench.evaluation.spent());
    }
  }

  private static void spoil(
      Workbench bench, Tactic tactic, List<Clause> branch, int slots, int choice) {
    for (int i = 0; i < MOST_ROWS_SPOILED; i++) {
      List<Object[]> first = new ArrayList<>();
      bench.evaluation.executor().run(branch, new Object[slots], row -> !first.add(row.clone()));
      if (first.isEmpty()) {
        return;
      }
      Object[] row = first.get(0);
      List<Object> before = snapshot(bench.store, row);
      if (tactic.fillsOptionalMatch()
          && branch.stream()
              .anyMatch(clause -> clause instanceof Match match && match.optional())) {
        // A row that relies on something being absent goes when that is there.
        List<Clause> optional =
            branch.stream()
                .filter(clause -> clause instanceof Match match && match.optional())
                .<Clause>map(clause -> new Match(((Match) clause).pattern(), false))
                .toList();
        new RowMaker(bench, tactic.with(Tactic.Reuse.NEAREST), optional, row.clone(), row).make();
      } else {
        new Mender(bench, tactic, new Demands(branch, tactic), row).spoil(choice);
      }
      if (before.equals(snapshot(bench.store, row))) {
        return;
      }
    }
  }

  /** Enough of the store to see whether an edit around this row changed anything. */
  private static List<Object> snapshot(Store store, Object[] row) {
    return List.of(
        store.nodes().size(),
        store.relationships().size(),
        Arrays.stream(row).filter(Entity.class::isInstance).map(Object::toString).toList());
  }

  private Optional<State> judgeIfValid(Store store) {
    return store.violation().isPresent() ? Optional.empty() : Optional.of(judge(store));
  }

  private State judge(Store store) {
    List<Answer> answers = wishes.stream().map(wish -> wish.question().ask(store)).toList();
    answers.forEach(answer -> budget.spend(answer.steps()));
    double shortfall =
        IntStream.range(0, wishes.size())
            .mapToDouble(i -> wishes.get(i).shortfall(answers.get(i), budget))
            .sum();
    List<Edit> edits = Edits.between(original, store);
    int size =
        edits.stream()
            .mapToInt(
                edit ->
                    edit instanceof Edit.CreateNode create
                        ? 2 + create.labels().size() + create.properties().size()
                        : 1)
            .sum();
    return new State(
        store,
        edits,
        answers,
        shortfall,
        edits.stream().filter(edit -> Edits.destroys(original, edit)).count(),
        size);
  }

  /** Drops each edit that turns out not to be needed. */
  private State trim(State found) {
    State best = found;
    for (int i = found.edits.size() - 1; i >= 0 && budget.isLeft(); i--) {
      if (i >= best.edits.size()) {
        continue;
      }
      budget.attempt(original);
      Edit dropped = best.edits.get(i);
      List<Edit> fewer = new ArrayList<>(best.edits);
      fewer.remove(i);
      fewer.removeIf(
          edit ->
              dropped instanceof Edit.CreateNode node
                  && edit instanceof Edit.CreateRelationship link
                  && (link.fromId().equals(node.id()) || link.toId().equals(node.id())));
      try {
        double limit = best.shortfall;
        best =
            judgeIfValid(Edits.applied(original, fewer))
                .filter(state -> state.shortfall <= limit)
                .orElse(best);
      } catch (CypherException | OutOfBudget needed) {
        // Without this edit a query fails, so it stays.
      }
    }
    return best;
  }
}
