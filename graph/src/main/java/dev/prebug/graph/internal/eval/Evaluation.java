package dev.prebug.graph.internal.eval;

import dev.prebug.graph.internal.function.Functions;
import dev.prebug.graph.internal.store.Store;
import java.time.ZonedDateTime;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One evaluation of a query on a store: its inputs, its budget and what it had to assume. */
public final class Evaluation implements Functions.Environment {
  private final Store store;
  private final Map<String, Object> parameters;
  private final ZonedDateTime now;
  private final Set<Object> decisiveChoices;
  private final Set<String> doubts = new LinkedHashSet<>();
  private final Random random = new Random(0);
  private final Evaluator evaluator = new Evaluator(this);
  private final Executor executor = new Executor(this);
  private final long budget;
  private long stepsLeft;

  /** Takes, from {@link Choices}, the parts of the query where Neo4j's free choice would matter. */
  public Evaluation(
      Store store,
      Map<String, Object> parameters,
      ZonedDateTime now,
      long budget,
      Set<Object> decisiveChoices) {
    this.store = store;
    this.parameters = parameters;
    this.now = now;
    this.budget = budget;
    this.stepsLeft = budget;
    this.decisiveChoices = decisiveChoices;
  }

  public Store store() {
    return store;
  }

  public Evaluator evaluator() {
    return evaluator;
  }

  public Executor executor() {
    return executor;
  }

  /** Why Neo4j might answer otherwise. */
  public Set<String> doubts() {
    return doubts;
  }

  @Override
  public ZonedDateTime now() {
    return now;
  }

  @Override
  public Random random() {
    return random;
  }

  @Override
  public void spend(long steps) {
    stepsLeft -= steps;
    if (stepsLeft < 0) {
      throw new OutOfBudget();
    }
  }

  /** The steps taken so far. What the budget refused was not done, and does not count. */
  public long spent() {
    return budget - Math.max(0, stepsLeft);
  }

  /** Copies a row at a price that lets the budget bound memory too. */
  public Object[] keep(Object[] row) {
    spend(4L + row.length);
    return row.clone();
  }

  @Nullable Object parameter(String name) {
    return parameters.get(name);
  }

  boolean isDecisive(Object choice) {
    return decisiveChoices.contains(choice);
  }
}
