package dev.prebug.graph.internal.relax;

import dev.prebug.graph.internal.ast.Expr;
import dev.prebug.graph.internal.ast.Expr.Variable;
import dev.prebug.graph.internal.ast.Link;
import dev.prebug.graph.internal.ast.Link.Direction;
import dev.prebug.graph.internal.ast.Link.Hop;
import dev.prebug.graph.internal.ast.Link.Repeat;
import dev.prebug.graph.internal.ast.Slots;
import dev.prebug.graph.internal.eval.Evaluation;
import dev.prebug.graph.internal.eval.Step;
import dev.prebug.graph.internal.eval.Step.Expand;
import dev.prebug.graph.internal.eval.Step.Scan;
import dev.prebug.graph.internal.store.EdgeTable;
import dev.prebug.graph.internal.store.StoredNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lower bounds on the cost of a stage, by dynamic programming from the leaves of its patterns to
 * their roots: one pass over the nodes, and one over the relationships for each link. They leave
 * out only what ties variables together in other ways (cycles, comparisons between them,
 * relationship uniqueness), so for most queries the first candidate tried is the nearest.
 *
 * <p>Tables are indexed by node, with one more entry at the end for an absent node.
 */
final class Bounds {
  private static final int MOST_ROUNDS = 32;

  /** The bounds for the step that binds one node variable. */
  static final class Table {
    final Variable variable;
    final Part[] local;

    /**
     * The least cost of the variable's own parts (unless it is the anchor) and all that hangs on
     * it.
     */
    final double[] total;

    final List<Table> children = new ArrayList<>();

    /**
     * By the node at the near end: the least cost of the link and {@code total}. Empty if unknown.
     */
    double[] reach = {};

    double least;
    private @Nullable Ranking ranking;

    Table(Variable variable, Part[] local, int size) {
      this.variable = variable;
      this.local = local;
      this.total = new double[size];
    }

    Ranking ranking() {
      if (ranking == null) {
        ranking = new Ranking(total);
      }
      return ranking;
    }

    /** The least cost of what hangs on the variable if it stands for this node. */
    double below(int node) {
      double sum = 0;
      for (Table child : children) {
        sum += child.reach[node];
      }
      return sum;
    }
  }

  /** By step; null where a step binds no node. */
  final Table[] tables;

  /** The weighted cost of the anchor's parts by node, if the anchor is in this stage. */
  final double[] anchorCosts;

  private final Evaluation evaluation;
  private final Costs costs;
  private final Stage stage;
  private final Object[] row;
  private final int absent;

  Bounds(Evaluation evaluation, Costs costs, Stage stage, List<Step> steps, int slots) {
    this.evaluation = evaluation;
    this.costs = costs;
    this.stage = stage;
    this.row = new Object[slots];
    this.absent = evaluation.store().nodes().size();
    this.tables = new Table[steps.size()];
    this.anchorCosts = new double[stage.parts.stream().anyMatch(Part::isOfAnchor) ? absent + 1 : 0];
    Map<Integer, Table> bySlot = new LinkedHashMap<>();
    for (int i = 0; i < steps.size(); i++) {
      Variable node =
          steps.get(i) instanceof Scan scan
              ? scan.node()
              : steps.get(i) instanceof Expand expand && !expand.closing() ? expand.far() : null;
      if (node != null) {
        tables[i] = new Table(node, localTo(node), absent + 1);
        bySlot.put(node.slot(), tables[i]);
      }
    }
    scoreNodes(
        bySlot.values().stream().filter(table -> table.local.length > 0).toArray(Table[]::new));
    for (int i = steps.size() - 1; i >= 0; i--) {
      Table table = tables[i];
      if (table == null) {
        continue;
      }
      table.least = least(table.total);
      Table parent =
          steps.get(i) instanceof Expand expand ? bySlot.get(expand.near().slot()) : null;
      if (parent != null) {
        table.reach = reach((Expand) steps.get(i), table);
        parent.children.add(table);
        for (int node = 0; node <= absent; node++) {
          parent.total[node] += table.reach[node];
        }
      }
    }
  }

  private static double least(double[] values) {
    double least = values[0];
    for (double value : values) {
      least = value < least ? value : least;
    }
    return least;
  }

  private Part[] localTo(Variable variable) {
    return stage.parts.stream().filter(part -> part.isLocalTo(variable)).toArray(Part[]::new);
  }

  /** All variables in one pass, so that each node comes from memory once. */
  private void scoreNodes(Table[] scored) {
    List<StoredNode> nodes = evaluation.store().nodes();
    for (int node = 0; node <= absent && scored.length > 0; node++) {
      evaluation.spend(scored.length);
      Object value = node == absent ? Absent.ABSENT : nodes.get(node);
      for (Table table : scored) {
        row[table.variable.slot()] = value;
        (table.local[0].ofAnchor ? anchorCosts : table.total)[node] = cost(table.local);
      }
    }
  }

  private double cost(Part[] parts) {
    double sum = 0;
    for (Part part : parts) {
      sum += part.weight * part.cost(costs, row);
    }
    return sum;
  }

  /** The least that a link costs when it is missing: itself, and every part that reads it. */
  double missing(Link link) {
    BitSet own = Slots.writtenBy(link);
    return stage.parts.stream()
        .filter(
            part ->
                link.equals(part.source)
                    || (part.source instanceof Expr
                        && part.reads.intersects(own)
                        && part.isLocalTo(link.via())))
        .mapToDouble(part -> part.weight)
        .sum();
  }

  private double[] reach(Expand step, Table far) {
    double[] reach = new double[absent + 1];
    Arrays.fill(reach, missing(step.link()) + far.least);
    if (step.link() instanceof Hop hop) {
      relax(hop, step.direction(hop), localTo(hop.via()), far.total, reach);
      return reach;
    }
    Repeat repeat = (Repeat) step.link();
    double[] ends = far.total;
    for (int round = 1; round <= repeat.max(); round++) {
      for (int i = 0; i < repeat.body().size(); i++) {
        Hop hop = repeat.body().get(step.forward() ? repeat.body().size() - 1 - i : i);
        double[] before = new double[absent + 1];
        Arrays.fill(before, Double.POSITIVE_INFINITY);
        relax(hop, step.direction(hop), new Part[0], ends, before);
        ends = before;
      }
      // A round that lowers nothing cannot be followed by one that does.
      if (!lower(reach, ends)) {
        break;
      }
      if (round == MOST_ROUNDS) {
        Arrays.fill(reach, 0, absent, far.least);
        break;
      }
    }
    if (repeat.min() == 0) {
      lower(reach, far.total);
    }
    return reach;
  }

  private boolean lower(double[] values, double[] others) {
    boolean lowered = false;
    for (int node = 0; node < absent; node++) {
      lowered |= others[node] < values[node];
      values[node] = Math.min(values[node], others[node]);
    }
    return lowered;
  }

  /** Lowers the cost at each near end to that at the far end, plus the relationship's own. */
  private void relax(Hop hop, Direction direction, Part[] own, double[] far, double[] near) {
    for (EdgeTable edges : evaluation.store().edgeTables()) {
      if (!hop.allows(edges.type)) {
        continue;
      }
      evaluation.spend(own.length == 0 ? edges.from.length / 8 : edges.from.length);
      for (int i = 0; i < edges.from.length; i++) {
        double cost = 0;
        if (own.length > 0) {
          row[hop.via().slot()] = edges.relationships[i];
          cost = cost(own);
        }
        int from = edges.from[i];
        int to = edges.to[i];
        if (direction != Direction.LEFT) {
          near[from] = Math.min(near[from], cost + far[to]);
        }
        if (direction != Direction.RIGHT) {
          near[to] = Math.min(near[to], cost + far[from]);
        }
      }
    }
  }
}
