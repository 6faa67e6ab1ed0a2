package dev.prebug.mutation.internal.plan.script;

import static dev.prebug.mutation.internal.model.MutationSetting.FILTERS_OFF;
import static dev.prebug.mutation.internal.model.MutationSetting.OPERATORS_OFF;
import static dev.prebug.mutation.internal.model.MutationSetting.SCRIPTS;
import static dev.prebug.mutation.internal.model.MutationSetting.SCRIPT_OPERATORS;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prebug.mutation.MutationException;
import dev.prebug.mutation.ScriptNode.Kind;
import dev.prebug.mutation.ScriptOperator;
import dev.prebug.mutation.internal.model.MutantIds;
import dev.prebug.mutation.internal.model.MutationPlan;
import dev.prebug.mutation.internal.model.MutationPlan.PlannedMutant;
import dev.prebug.mutation.internal.model.MutationSettings;
import dev.prebug.mutation.internal.model.ProjectPaths;
import dev.prebug.mutation.internal.model.SourceChange;
import dev.prebug.mutation.internal.model.SourceUnit;
import dev.prebug.mutation.internal.protocol.WorkerMessages.ScriptId;
import dev.prebug.mutation.internal.protocol.WorkerMessages.SwitchableCode;
import dev.prebug.stubs.internal.js.syntax.ScriptSyntaxException;
import dev.prebug.stubs.load.Export;
import dev.prebug.stubs.load.ExportException;
import dev.prebug.stubs.script.ScriptSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes the mutants of scripts. */
public final class ScriptPlanner {
  private static final int KEY_MARGIN = 200;

  private final List<ScriptOperator> operators;
  private final List<String> operatorNames;
  private final List<Predicate<SyntaxNode>> filters;
  private final MutantIds ids = new MutantIds();
  private final List<MutationPlan.PlannedMutant> mutants = new ArrayList<>();
  private final List<String> ownOperators;
  private final Map<String, byte[]> switchable = new HashMap<>();
  private final Map<String, byte[]> probed = new HashMap<>();
  private final List<ScriptId> scriptIds = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private int nextProbe;

  private ScriptPlanner(MutationSettings settings) {
    // Where two operators make the same mutant, the first and more telling name is kept.
    List<ScriptOperator> known =
        Stream.of(settings.get(SCRIPT_OPERATORS), PlatformOperators.all(), LanguageOperators.all())
            .flatMap(List::stream)
            .toList();
    operatorNames =
        MutationSettings.remaining(
            "operator",
            known.stream().map(ScriptOperator::name).toList(),
            settings.get(OPERATORS_OFF));
    operators = known.stream().filter(operator -> operatorNames.contains(operator.name())).toList();
    ownOperators = settings.get(SCRIPT_OPERATORS).stream().map(ScriptOperator::name).toList();
    Map<String, Predicate<SyntaxNode>> rules = new TreeMap<>(NoiseFilters.all());
    rules
        .keySet()
        .retainAll(MutationSettings.remaining("filter", rules.keySet(), settings.get(FILTERS_OFF)));
    filters = List.copyOf(rules.values());
  }

  /** Plans the mutants of the scripts under the paths that the settings name. */
  public static MutationPlan plan(MutationSettings settings) {
    Export export;
    try {
      export = Export.of(settings.get(SCRIPTS).stream().map(Export::read).toList());
    } catch (ExportException e) {
      throw new MutationException(String.valueOf(e.getMessage()), e);
    }
    MutationPlan plan = plan(settings, export.scripts());
    export.skipped().values().stream()
        .flatMap(List::stream)
        .filter(skipped -> isPlain(skipped.file().toString()))
        .filter(
            skipped ->
                export.scripts().stream().noneMatch(each -> skipped.file().equals(each.file())))
        .forEach(
            skipped ->
                plan.warnings()
                    .add(
                        ProjectPaths.nameOf(skipped.file())
                            + " has no mutants: "
                            + skipped.reason()));
    return plan;
  }

  static MutationPlan plan(MutationSettings settings, List<ScriptSource> scripts) {
    ScriptPlanner planner = new ScriptPlanner(settings);
    Set<String> keys = new HashSet<>();
    Set<String> files = new HashSet<>();
    for (ScriptSource script : scripts) {
      String file = ProjectPaths.nameOf(Objects.requireNonNull(script.file()));
      String key =
          isPlain(file)
              ? file
              : file + "/" + script.name().replace('/', ' ') + " (line " + script.firstLine() + ")";
      while (!keys.add(key)) {
        key += "'";
      }
      files.add(file);
      planner.add(
          script, new SourceUnit(key, file, script.firstLine(), "javascript", script.text()));
    }
    List<String> owners = scripts.stream().map(ScriptSource::name).distinct().toList();
    var code =
        new SwitchableCode(
            planner.switchable, planner.probed, planner.scriptIds, planner.nextProbe, Set.of());
    return new MutationPlan(
        planner.mutants, code, planner.operatorNames, owners, files, planner.warnings);
  }

  private static boolean isPlain(String file) {
    return file.toLowerCase(Locale.ROOT).endsWith(".js");
  }

  private void add(ScriptSource script, SourceUnit unit) {
    SyntaxNode tree;
    try {
      tree = SyntaxNode.parse(script.text());
    } catch (ScriptSyntaxException e) {
      warnings.add(
          unit.file()
              + ":"
              + (unit.firstLine() + e.line() - 1)
              + " is not valid JavaScript, and has no mutants: "
              + e.getMessage());
      return;
    }
    ScriptRewriter rewriter = new ScriptRewriter(tree);
    int scriptProbe = nextProbe++;
    Map<List<SyntaxNode>, Integer> probes = new HashMap<>(Map.of(List.of(tree), scriptProbe));
    for (SyntaxNode node : tree.downwards()) {
      Map<String, String> replacements = replacementsOf(node, unit);
      if (replacements.isEmpty() || filters.stream().anyMatch(filter -> filter.test(node))) {
        continue;
      }
      int probe =
          probes.computeIfAbsent(
              ScriptRewriter.probePlacesOf(node),
              places -> {
                places.forEach(place -> rewriter.addProbe(place, nextProbe));
                return nextProbe++;
              });
      replacements.forEach(
          (replacement, operator) -> {
            int number = mutants.size();
            // A team's operator may return any text, which would spoil the script for all mutants.
            boolean builtIn = !ownOperators.contains(operator);
            mutants.add(
                new PlannedMutant(
                    change(script, unit, node, operator, replacement),
                    number,
                    probe,
                    builtIn && rewriter.addEffectProbe(node, replacement, nextProbe)
                        ? nextProbe++
                        : probe,
                    builtIn && rewriter.addSwitch(node, replacement, number),
                    EndlessLoops.turnsThatShow(node, operator),
                    () -> Map.of(unit.key(), rewriter.mutated(node, replacement).getBytes(UTF_8))));
          });
    }
    switchable.put(unit.key(), rewriter.switchable().getBytes(UTF_8));
    probed.put(unit.key(), rewriter.probed().getBytes(UTF_8));
    String file = ProjectPaths.real(Objects.requireNonNull(script.file())).toString();
    scriptIds.add(
        new ScriptId(
            unit.key(), script.name(), file, script.firstLine(), script.text(), scriptProbe));
  }

  /** Returns the texts to put in a node's place, each with the name of its operator. */
  private Map<String, String> replacementsOf(SyntaxNode node, SourceUnit unit) {
    Map<String, String> replacements = new LinkedHashMap<>();
    if (node.is(Kind.OTHER) || node.isInNameOrDirective()) {
      return replacements;
    }
    for (ScriptOperator operator : operators) {
      try {
        operator.replacements().apply(node).stream()
            .filter(text -> !text.equals(node.text()))
            .forEach(text -> replacements.putIfAbsent(text, operator.name()));
      } catch (RuntimeException e) {
        throw new MutationException(
            "The operator '"
                + operator.name()
                + "' failed at "
                + unit.file()
                + ":"
                + unit.fileLineAt(node.start)
                + ": "
                + e,
            e);
      }
    }
    return replacements;
  }

  private SourceChange change(
      ScriptSource script, SourceUnit unit, SyntaxNode node, String operator, String replacement) {
    String function = functionOf(node);
    // With the rest of its line in the key, an accepted mutant is looked at again when that
    // changes.
    String before =
        unit.text()
            .substring(
                Math.max(unit.startOf(unit.lineAt(node.start)), node.start - KEY_MARGIN),
                node.start);
    String after =
        unit.text()
            .substring(
                node.end,
                Math.max(
                    node.end, Math.min(unit.endOf(unit.lineAt(node.end)), node.end + KEY_MARGIN)));
    String id =
        ids.next(unit.file(), script.name(), function, before, node.text(), after, replacement);
    return new SourceChange(
        id,
        unit,
        script.name(),
        function,
        operator,
        SourceChange.describe(node.text(), replacement),
        node.start,
        node.end,
        replacement,
        "",
        operator.equals(SourceChange.BODY) ? 1 : 0);
  }

  private static String functionOf(SyntaxNode node) {
    List<String> names =
        node.upwards().filter(each -> each.is(Kind.FUNCTION)).map(ScriptPlanner::nameOf).toList();
    if (names.isEmpty()) {
      return "(top level)";
    }
    String named = names.stream().filter(name -> !name.isEmpty()).findFirst().orElse("");
    return names.get(0).isEmpty()
        ? "(anonymous" + (named.isEmpty() ? "" : " in " + named) + ")"
        : named;
  }

  private static String nameOf(SyntaxNode function) {
    SyntaxNode parent = function.parent().orElseThrow();
    if (parent.is(Kind.PROPERTY) || parent.is(Kind.VARIABLE)) {
      return parent.name;
    }
    return function.name.isEmpty() && parent.is(Kind.BINARY, "=")
        ? parent.child(0).name
        : function.name;
  }
}
