package dev.prebug.mutation.internal.bytecode;

import dev.prebug.mutation.internal.Change;
import dev.prebug.mutation.internal.SourceUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.pitest.mutationtest.engine.MutationDetails;

/**
 * Shows a change of bytecode as a change of source.
 *
 * <p>The nth instruction of a family in a statement is the nth spot of that family. Where their
 * numbers differ, the compiler has added or folded something, and the line is shown with PIT's
 * description instead of a guess.
 */
final class SourceView {
  /** A span of source, the text that replaces it, and the change in words. */
  record Edit(int start, int end, String replacement, String description) {}

  private record Instruction(AbstractInsnNode node, int line) {}

  private static final List<String> ARITHMETIC = List.of("+", "-", "*", "/", "%");
  private static final List<String> BITWISE = List.of("<<", ">>", ">>>", "&", "|", "^");

  /** The comparisons in the order of their opcodes. Each stands beside its opposite. */
  private static final List<String> COMPARISONS = List.of("==", "!=", "<", ">=", ">", "<=");

  private static final Map<String, String> MATH =
      Map.ofEntries(
          Map.entry("+", "-"),
          Map.entry("-", "+"),
          Map.entry("*", "/"),
          Map.entry("/", "*"),
          Map.entry("%", "*"),
          Map.entry("<<", ">>"),
          Map.entry(">>", "<<"),
          Map.entry(">>>", "<<"),
          Map.entry("&", "|"),
          Map.entry("|", "&"),
          Map.entry("^", "&"),
          Map.entry("++", "--"),
          Map.entry("--", "++"));
  private static final Map<String, String> BOUNDARY =
      Map.of("<", "<=", "<=", "<", ">", ">=", ">=", ">");
  private static final Pattern RETURNED = Pattern.compile("with (.+?) for ");

  private final SourceUnit unit;
  private final Map<String, List<Spot>> spots;

  SourceView(SourceUnit unit) {
    this.unit = unit;
    boolean parsable =
        unit.language().equals("java")
            && !unit.text().isBlank()
            && ModuleLayer.boot().findModule("jdk.compiler").isPresent();
    this.spots =
        parsable
            ? SpotFinder.spotsIn(unit).stream().collect(Collectors.groupingBy(Spot::family))
            : Map.of();
  }

  SourceUnit unit() {
    return unit;
  }

  Edit editOf(ClassNode type, MethodNode method, MutationDetails mutant) {
    AbstractInsnNode instruction = method.instructions.get(mutant.getInstructionIndex());
    Spot spot = spotOf(type, method, instruction, mutant.getLineNumber());
    String replacement = spot == null ? null : replacement(spot, instruction, mutant);
    return spot == null || replacement == null
        ? comment(mutant.getLineNumber(), mutant.getDescription())
        : edit(spot, replacement);
  }

  Edit editOf(MethodNode method, EmptyBody body) {
    int line = instructions(method).stream().mapToInt(Instruction::line).min().orElse(1);
    List<Spot> around =
        spots.getOrDefault(Spot.BODY + method.name, List.of()).stream()
            .filter(spot -> spot.firstLine() <= line && line <= spot.lastLine())
            .toList();
    return around.size() == 1
        ? edit(around.get(0), body.source())
        : comment(line, "replaced the body with " + body.source());
  }

  boolean changesNothing(Edit edit) {
    return unit.text().substring(edit.start(), edit.end()).equals(edit.replacement());
  }

  private Edit edit(Spot spot, String replacement) {
    return new Edit(
        spot.start(),
        spot.end(),
        replacement,
        Change.describe(unit.text().substring(spot.start(), spot.end()), replacement));
  }

  private Edit comment(int line, String description) {
    String code = unit.line(line).stripLeading();
    return new Edit(
        unit.endOf(line) - code.length(),
        unit.endOf(line),
        (code + " // " + description).strip(),
        description);
  }

  private @Nullable Spot spotOf(
      ClassNode type, MethodNode method, AbstractInsnNode instruction, int line) {
    String family = familyOf(instruction);
    boolean inLambda = lambdaNumber(method) >= 0;
    List<Spot> all =
        spots.getOrDefault(family, List.of()).stream()
            .filter(spot -> (spot.lambdas() > 0) == inLambda)
            .toList();
    // Statements that share a line are counted together.
    List<Spot> near = List.of();
    int first = line;
    int last = line;
    for (List<Spot> wider = within(all, first, last);
        wider.size() > near.size();
        wider = within(all, first, last)) {
      near = wider;
      first = near.stream().mapToInt(Spot::firstLine).min().orElseThrow();
      last = near.stream().mapToInt(Spot::lastLine).max().orElseThrow();
    }
    List<MethodNode> methods =
        inLambda
            ? type.methods.stream()
                .filter(each -> lambdaNumber(each) >= 0)
                .sorted(Comparator.comparingInt(SourceView::lambdaNumber))
                .toList()
            : List.of(method);
    List<AbstractInsnNode> compiled = new ArrayList<>();
    for (MethodNode each : methods) {
      for (Instruction other : instructions(each)) {
        if (other.line() >= first
            && other.line() <= last
            && familyOf(other.node()).equals(family)) {
          compiled.add(other.node());
        }
      }
    }
    // Compilers disagree on how nested lambdas are numbered.
    boolean certain =
        compiled.size() == near.size()
            && near.stream().map(Spot::lambdas).distinct().count() == 1
            && compiled.contains(instruction);
    return certain ? near.get(compiled.indexOf(instruction)) : null;
  }

  private static List<Spot> within(List<Spot> spots, int first, int last) {
    return spots.stream()
        .filter(spot -> spot.firstLine() <= last && spot.lastLine() >= first)
        .toList();
  }

  private @Nullable String replacement(
      Spot spot, AbstractInsnNode instruction, MutationDetails mutant) {
    String mutator = mutant.getMutator().substring(mutant.getMutator().lastIndexOf('.') + 1);
    if (mutator.startsWith("RemoveConditionalMutator")) {
      return removedCondition(spot, instruction.getOpcode(), mutator.endsWith("_ELSE"));
    }
    if (spot.family().equals(Spot.RETURN)) {
      Matcher value = RETURNED.matcher(mutant.getDescription());
      return value.find() ? asJava(value.group(1)) : null;
    }
    String operator = spot.operator();
    return switch (mutator) {
      case "VoidMethodCallMutator" -> operator;
      case "InvertNegsMutator" -> withOperator(spot, "");
      case "ConditionalsBoundaryMutator" -> withOperator(spot, BOUNDARY.get(operator));
      case "MathMutator", "IncrementsMutator" -> {
        String other = MATH.get(operator.replace("=", ""));
        yield withOperator(spot, other != null && operator.endsWith("=") ? other + "=" : other);
      }
      default -> null;
    };
  }

  /**
   * PIT makes a jump happen always or never; which of the two is "true" depends on its direction.
   */
  private static @Nullable String removedCondition(Spot spot, int opcode, boolean alwaysJumps) {
    int jumpsOn =
        switch (opcode) {
          case Opcodes.IFNULL, Opcodes.IF_ACMPEQ -> 0;
          case Opcodes.IFNONNULL, Opcodes.IF_ACMPNE -> 1;
          default -> (opcode - Opcodes.IFEQ) % COMPARISONS.size();
        };
    int written = COMPARISONS.indexOf(spot.operator().isEmpty() ? "!=" : spot.operator());
    return jumpsOn / 2 == written / 2 ? String.valueOf((jumpsOn == written) == alwaysJumps) : null;
  }

  private static String asJava(String value) {
    return switch (value) {
      case "True", "False" -> value.toLowerCase(Locale.ROOT);
      default -> value.matches("[A-Z]\\w+\\.\\w+") ? value + "()" : value;
    };
  }

  private @Nullable String withOperator(Spot spot, @Nullable String operator) {
    if (operator == null || spot.operatorAt() < 0) {
      return null;
    }
    return unit.text().substring(spot.start(), spot.operatorAt())
        + operator
        + unit.text().substring(spot.operatorAt() + spot.operator().length(), spot.end());
  }

  private static String familyOf(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof MethodInsnNode call) {
      return Spot.CALL + call.name;
    } else if (instruction instanceof JumpInsnNode && opcode != Opcodes.GOTO) {
      return Spot.JUMP;
    } else if (opcode >= Opcodes.IADD && opcode <= Opcodes.DREM) {
      return ARITHMETIC.get((opcode - Opcodes.IADD) / 4);
    } else if (opcode >= Opcodes.INEG && opcode <= Opcodes.DNEG) {
      return Spot.NEGATION;
    } else if (opcode >= Opcodes.ISHL && opcode <= Opcodes.LXOR) {
      return BITWISE.get((opcode - Opcodes.ISHL) / 2);
    } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.ARETURN) {
      return Spot.RETURN;
    }
    return opcode == Opcodes.IINC ? Spot.INCREMENT : "";
  }

  private static List<Instruction> instructions(MethodNode method) {
    List<Instruction> instructions = new ArrayList<>();
    int line = 0;
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof LineNumberNode number) {
        line = number.line;
      } else if (node.getOpcode() >= 0 && line > 0) {
        instructions.add(new Instruction(node, line));
      }
    }
    return instructions;
  }

  private static int lambdaNumber(MethodNode method) {
    String last = method.name.substring(method.name.lastIndexOf('$') + 1);
    return method.name.startsWith("lambda$") && last.chars().allMatch(Character::isDigit)
        ? Integer.parseInt(last)
        : -1;
  }
}
