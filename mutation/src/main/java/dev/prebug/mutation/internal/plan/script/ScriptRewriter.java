package dev.prebug.mutation.internal.plan.script;

import dev.prebug.mutation.ScriptNode.Kind;
import dev.prebug.mutation.internal.worker.MutantScriptInterceptor;
import dev.prebug.stubs.internal.js.syntax.SourceNode.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a script out again with probes, switches or one mutant, and every line where it was. */
final class ScriptRewriter {
  /**
   * Text to add. At one offset, what closes goes first, and what opens an outer node before an
   * inner.
   */
  private record Insertion(int at, int rank, String text, SyntaxNode node) {}

  /**
   * A statement that starts so would continue a line that has no semicolon, or be a declaration.
   */
  private static final Pattern BAD_START = Pattern.compile("[(\\[`+/-]|(function|class)\\b");

  private static final Pattern DECLARATION = Pattern.compile("\\b(var\\b|function\\b\\s*[^\\s(])");
  private static final Pattern LINE_BREAK = Pattern.compile("\\R");
  private static final int LONGEST_COPY = 400;

  private final SyntaxNode script;
  private final List<Insertion> steps = new ArrayList<>();
  private final List<Insertion> probes = new ArrayList<>();
  private final List<Insertion> switches = new ArrayList<>();
  private final Set<SyntaxNode> guarded = new HashSet<>();

  ScriptRewriter(SyntaxNode script) {
    this.script = script;
    for (SyntaxNode node : script.downwards()) {
      if (node.is(Kind.LOOP)) {
        // A mutant may empty the body, so the test is the better place.
        Stream.concat(
                node.children.stream().filter(child -> child.role == Role.LOOP_CONDITION),
                node.children.stream()
                    .filter(child -> child.role == Role.BODY && child.is(Kind.BLOCK)))
            .findFirst()
            .ifPresent(place -> insert(place, MutantScriptInterceptor.STEP + "()", steps));
      } else if (node.is(Kind.BLOCK) && node.isIn(Kind.FUNCTION)) {
        String copy =
            ";var %s=%s;"
                .formatted(MutantScriptInterceptor.LOCAL_MUTANT, MutantScriptInterceptor.MUTANT);
        switches.add(new Insertion(afterDirectives(node), depthOf(node), copy, node));
        insert(node, MutantScriptInterceptor.ENTERED + "()", probes);
      }
    }
  }

  /** Returns the nodes of which one runs whenever a change to this one can matter. */
  static List<SyntaxNode> probePlacesOf(SyntaxNode node) {
    List<SyntaxNode> places =
        Stream.concat(Stream.of(node), usesOfItsVariables(node))
            .map(ScriptRewriter::probePlaceOf)
            .distinct()
            .toList();
    return places.stream()
        .filter(each -> each.is(Kind.SCRIPT))
        .findAny()
        .map(List::of)
        .orElse(places);
  }

  /** A {@code var} counts for its whole function, even if its block never runs. */
  private static Stream<SyntaxNode> usesOfItsVariables(SyntaxNode node) {
    if (!(node.is(Kind.BLOCK) || node.is(Kind.CASE)) || node.isIn(Kind.FUNCTION)) {
      return Stream.empty();
    }
    SyntaxNode scope = scopeOf(node);
    Set<SyntaxNode> inside = new HashSet<>(node.downwards());
    Set<String> names =
        inside.stream()
            .filter(each -> each.is(Kind.VARIABLE) && scopeOf(each) == scope)
            .map(each -> each.name)
            .collect(Collectors.toCollection(HashSet::new));
    if (names.isEmpty()) {
      return Stream.empty();
    }
    List<SyntaxNode> outside =
        scope.downwards().stream()
            .filter(each -> names.contains(each.name) && !inside.contains(each))
            .toList();
    outside.stream()
        .filter(each -> each.is(Kind.VARIABLE))
        .forEach(declaredAgain -> names.remove(declaredAgain.name));
    return outside.stream().filter(each -> each.is(Kind.IDENTIFIER) && names.contains(each.name));
  }

  private static SyntaxNode scopeOf(SyntaxNode node) {
    return node.upwards()
        .filter(each -> each.is(Kind.FUNCTION) || each.is(Kind.SCRIPT))
        .findFirst()
        .orElseThrow();
  }

  /** Returns the nearest node that runs whenever this one does, and that can take a probe. */
  private static SyntaxNode probePlaceOf(SyntaxNode node) {
    SyntaxNode from = node.is(Kind.STATEMENT) ? node.child(0) : node;
    return from.upwards()
        .filter(
            each ->
                switch (each.kind) {
                  case SCRIPT, BLOCK -> true;
                  case CASE -> each == node;
                  // A function in parentheses would lose the name that it takes from its variable.
                  case FUNCTION, OTHER -> false;
                  default -> each.role != Role.PART && each.role != Role.NAME;
                })
        .findFirst()
        .orElseThrow();
  }

  void addProbe(SyntaxNode place, int number) {
    insert(place, MutantScriptInterceptor.HIT + "(" + number + ")", probes);
  }

  /**
   * Adds a probe that counts only where a mutant would change the node's value, if that can be told
   * without running the mutant.
   */
  boolean addEffectProbe(SyntaxNode node, String replacement, int number) {
    if (node.is(Kind.BINARY, "<", "<=", ">", ">=")
        && replacement.equals(node.withOperator(LanguageOperators.otherBoundary(node.name)))) {
      wrap(node.child(0), " " + MutantScriptInterceptor.LEFT + "(" + number + ", (", "))", probes);
      wrap(node.child(1), " " + MutantScriptInterceptor.RIGHT + "(" + number + ", (", "))", probes);
      return true;
    }
    if ((replacement.equals("true") || replacement.equals("false"))
        && canWrap(node)
        && node.hasNoEffects()) {
      String call =
          " %s(%s(%s), %s, %s, ("
              .formatted(
                  MutantScriptInterceptor.UNLESS_EQUAL,
                  MutantScriptInterceptor.HIT,
                  number,
                  replacement,
                  node.isOnlyTested());
      wrap(node, call, "))", probes);
      return true;
    }
    return false;
  }

  /** Puts a mutant behind a switch, if that changes nothing else about it or the script. */
  boolean addSwitch(SyntaxNode node, String replacement, int number) {
    String isOn =
        "%s===%s&&%s(%s)"
            .formatted(
                MutantScriptInterceptor.LOCAL_MUTANT,
                number,
                MutantScriptInterceptor.IS_ON,
                number);
    // At the top level, the value of a statement can be the script's result.
    boolean inFunction = node.upwards().anyMatch(each -> each.is(Kind.FUNCTION));
    if (node.is(Kind.BLOCK)) {
      return inFunction && addBlockSwitch(node, isOn);
    } else if (node.is(Kind.STATEMENT)) {
      return inFunction && addChoice(node.child(0), isOn, "void 0");
    }
    SyntaxNode site =
        node.upwards()
            .takeWhile(
                each -> !each.is(Kind.STATEMENT) && !each.is(Kind.BLOCK) && !each.is(Kind.CASE))
            .filter(ScriptRewriter::canWrap)
            .findFirst()
            .orElse(null);
    return site != null
        && addChoice(
            site,
            isOn,
            node.source.substring(site.start, node.start)
                + " "
                + replacement
                + " "
                + node.source.substring(node.end, site.end));
  }

  private boolean addBlockSwitch(SyntaxNode block, String isOn) {
    int depth = depthOf(block);
    if (block.isIn(Kind.FUNCTION)) {
      switches.add(new Insertion(afterDirectives(block), depth, ";if(" + isOn + ")return;", block));
      return true;
    }
    // What a block declares is gone with it, also for the code around it.
    if (DECLARATION.matcher(block.text()).find()) {
      return false;
    }
    switches.add(new Insertion(block.start + 1, depth, "if(!(" + isOn + ")){", block));
    switches.add(new Insertion(block.end - 1, -depth, "}", block));
    return true;
  }

  private boolean addChoice(SyntaxNode site, String isOn, String changed) {
    if (changed.length() > LONGEST_COPY || LINE_BREAK.matcher(changed).find()) {
      return false;
    }
    // Without a semicolon before it, the parenthesis would continue the line above.
    site.upwards()
        .filter(each -> each.is(Kind.STATEMENT) && each.start == site.outerStart)
        .filter(guarded::add)
        .forEach(each -> switches.add(new Insertion(each.start, depthOf(each), " 0, ", each)));
    wrap(site, "(" + isOn + "?(" + changed + "):(", "))", switches);
    return true;
  }

  /** Tells whether a node is a plain value, which parentheses and a choice do not change. */
  private static boolean canWrap(SyntaxNode node) {
    return switch (node.kind) {
      case STRING, NUMBER, BOOLEAN, REGEX, TEMPLATE, ARRAY, OBJECT, BINARY, UNARY, CONDITIONAL ->
          true;
      case CALL, NEW, MEMBER, INDEX, IDENTIFIER ->
          (node.role != Role.PART && node.role != Role.NAME)
              || node.isIn(Kind.UNARY, "!")
              || node.isIn(Kind.BINARY, "&&", "||");
      default -> false;
    };
  }

  String switchable() {
    return write(Stream.concat(steps.stream(), switches.stream()).toList(), 0, script.end);
  }

  String probed() {
    return write(Stream.concat(steps.stream(), probes.stream()).toList(), 0, script.end);
  }

  String mutated(SyntaxNode node, String replacement) {
    String original = node.text();

    boolean startsStatement =
        !node.is(Kind.STATEMENT)
            && node.upwards().anyMatch(each -> each.is(Kind.STATEMENT) && each.start == node.start);
    String guard = startsStatement && BAD_START.matcher(replacement).lookingAt() ? "0, " : "";
    long lostLines =
        original.chars().filter(c -> c == '\n').count()
            - replacement.chars().filter(c -> c == '\n').count();
    Map<Boolean, List<Insertion>> outside =
        steps.stream()
            .filter(step -> step.at() <= node.start || step.at() >= node.end)
            .filter(
                step ->
                    step.node() == node || step.node().upwards().noneMatch(each -> each == node))
            .collect(Collectors.partitioningBy(step -> step.at() <= node.start));
    return write(Objects.requireNonNull(outside.get(true)), 0, node.start)
        + " "
        + guard
        + replacement
        + " "
        + "\n".repeat((int) Math.max(0, lostLines))
        + write(Objects.requireNonNull(outside.get(false)), node.end, script.end);
  }

  private static int depthOf(SyntaxNode node) {
    return (int) node.upwards().count();
  }

  private static int afterDirectives(SyntaxNode block) {
    return block.children.stream()
        .takeWhile(SyntaxNode::isDirective)
        .mapToInt(directive -> directive.end)
        .max()
        .orElse(block.start + 1);
  }

  private static void wrap(SyntaxNode node, String open, String close, List<Insertion> into) {
    into.add(new Insertion(node.outerStart, depthOf(node), open, node));
    into.add(new Insertion(node.outerEnd, -depthOf(node), close, node));
  }

  private static void insert(SyntaxNode place, String call, List<Insertion> into) {
    int depth = depthOf(place);
    if (place.is(Kind.BLOCK)) {
      into.add(new Insertion(afterDirectives(place), depth, ";" + call + ";", place));
    } else if (place.is(Kind.CASE)) {
      into.add(new Insertion(LanguageOperators.afterColon(place), depth, call + ";", place));
    } else if (place.isIn(Kind.STATEMENT)) {
      into.add(new Insertion(place.outerStart, depth, " " + call + ", ", place));
    } else {
      wrap(place, "(" + call + ", ", ")", into);
    }
  }

  private String write(List<Insertion> insertions, int from, int to) {
    StringBuilder text = new StringBuilder();
    int at = from;
    for (Insertion each :
        insertions.stream()
            .sorted(Comparator.comparingInt(Insertion::at).thenComparingInt(Insertion::rank))
            .toList()) {
      text.append(script.source, at, each.at()).append(each.text());
      at = each.at();
    }
    return text.append(script.source, at, to).toString();
  }
}
