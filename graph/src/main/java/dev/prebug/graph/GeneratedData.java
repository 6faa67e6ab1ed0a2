package dev.prebug.graph;

import dev.prebug.support.Wording;
import java.util.ArrayList;
import java.util.List;

/** What a {@link DataGenerator} found. Immutable. */
public final class GeneratedData {
  private final List<Edit> edits;
  private final Graph graph;
  private final List<Unmet> unmet;
  private final int attempts;
  private final boolean outOfBudget;

  /**
   * A query that the edits do not settle.
   *
   * @param query its text
   * @param shouldMatch whether it was to match, or not to
   * @param distance its distance on the edited graph, which explains what is left
   */
  public record Unmet(String query, boolean shouldMatch, Distance distance) {
    @Override
    public String toString() {
      return verdict(this)
          + distance.secrets.mask(query)
          + "\n"
          + distance.explain().indent(2).stripTrailing();
    }
  }

  GeneratedData(
      List<Edit> edits, Graph graph, List<Unmet> unmet, int attempts, boolean outOfBudget) {
    this.edits = List.copyOf(edits);
    this.graph = graph;
    this.unmet = List.copyOf(unmet);
    this.attempts = attempts;
    this.outOfBudget = outOfBudget;
  }

  /** Returns whether every query now matches, or does not match, as was asked. */
  public boolean isComplete() {
    return unmet.isEmpty();
  }

  /**
   * Returns the edits, in the order in which to make them.
   *
   * @throws IllegalStateException if they do not settle all queries; the message says what is left
   */
  public List<Edit> edits() {
    requireComplete();
    return edits;
  }

  /**
   * Returns the graph with the edits made.
   *
   * @throws IllegalStateException if they do not settle all queries; the message says what is left
   */
  public Graph graph() {
    requireComplete();
    return graph;
  }

  /** Returns the edits that came nearest, whether or not they settle all queries. */
  public List<Edit> nearestEdits() {
    return edits;
  }

  /** Returns the queries that are left unsettled. */
  public List<Unmet> unmet() {
    return unmet;
  }

  /** Returns the edits and what is left, in words. */
  public String explain() {
    List<String> lines =
        new ArrayList<>(
            List.of(
                isComplete()
                    ? (edits.isEmpty() ? "No edit is needed." : "Edits:")
                    : "No edits were found that settle every query."
                        + (edits.isEmpty() ? "" : " The nearest:")));
    edits.forEach(edit -> lines.add("  " + edit));
    unmet.forEach(left -> lines.add(left.toString()));
    if (outOfBudget && !isComplete()) {
      lines.add(
          "The budget ran out after "
              + Wording.count(attempts, "attempt")
              + "; withBudget() allows more.");
    }
    return String.join("\n", lines);
  }

  private static String verdict(Unmet left) {
    if (left.shouldMatch == (left.distance.value() == 0)) {
      return left.shouldMatch ? "Not certain to match: " : "May still match: ";
    }
    return left.shouldMatch ? "Still does not match: " : "Still matches: ";
  }

  private void requireComplete() {
    if (!isComplete()) {
      throw new IllegalStateException(explain());
    }
  }

  @Override
  public String toString() {
    return explain();
  }
}
