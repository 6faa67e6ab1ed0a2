package dev.prebug.stubs.internal.js.syntax;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.BaseNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.Block;
import com.oracle.js.parser.ir.BreakNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.CaseNode;
import com.oracle.js.parser.ir.ContinueNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.ExpressionStatement;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.IfNode;
import com.oracle.js.parser.ir.JoinPredecessorExpression;
import com.oracle.js.parser.ir.JumpStatement;
import com.oracle.js.parser.ir.LexicalContext;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.LoopNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.PropertyNode;
import com.oracle.js.parser.ir.ReturnNode;
import com.oracle.js.parser.ir.Statement;
import com.oracle.js.parser.ir.SwitchNode;
import com.oracle.js.parser.ir.TernaryNode;
import com.oracle.js.parser.ir.ThrowNode;
import com.oracle.js.parser.ir.UnaryNode;
import com.oracle.js.parser.ir.VarNode;
import com.oracle.js.parser.ir.visitor.NodeVisitor;
import dev.prebug.stubs.internal.js.syntax.ScriptOutline.Condition;
import dev.prebug.stubs.internal.js.syntax.ScriptOutline.Read;
import dev.prebug.stubs.internal.js.syntax.ScriptOutline.Skip;
import dev.prebug.stubs.internal.js.syntax.ScriptOutline.Span;
import dev.prebug.stubs.internal.js.syntax.ScriptOutline.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the statements, conditions, property reads and named values in GraalJS's tree. */
final class OutlineBuilder extends NodeVisitor<LexicalContext> {
  private static final Set<String> COMPARISONS =
      Set.of("==", "!=", "===", "!==", "<", "<=", ">", ">=");
  private static final Set<String> NO_DATA = Set.of("length", "prototype");

  private final String text;
  private final int watchFrom;
  private final Set<Integer> statements = new TreeSet<>();
  private final Map<Span, Condition> conditions =
      new TreeMap<>(Comparator.comparingInt(Span::start).thenComparingInt(Span::end));
  private final List<Read> reads = new ArrayList<>();
  private final List<Value> values = new ArrayList<>();

  /** Targets of assignments, and the {@code break} of a case, which the engine leaves out. */
  private final Set<Node> ignored = Collections.newSetFromMap(new IdentityHashMap<>());

  private OutlineBuilder(String text) {
    super(new LexicalContext());
    this.text = text;
    watchFrom = text.indexOf(ScriptOutline.WATCH_FROM);
  }

  static ScriptOutline build(String text, FunctionNode script) {
    var builder = new OutlineBuilder(text);
    script.accept(builder);
    return new ScriptOutline(
        List.copyOf(builder.statements),
        List.copyOf(builder.conditions.values()),
        List.copyOf(builder.reads),
        List.copyOf(builder.values));
  }

  @Override
  protected boolean enterDefault(Node node) {
    if (ignored.contains(node) || node.getStart() < watchFrom) {
      return true;
    }
    if (node instanceof Statement statement) {
      enterStatement(statement);
    } else if (node instanceof TernaryNode choice) {
      test(
          choice.getTest(),
          span(choice),
          new Skip(span(choice.getFalseExpression()), false),
          new Skip(span(choice.getTrueExpression()), false));
    } else if (node instanceof BinaryNode binary) {
      enterBinary(binary);
    } else if (node instanceof UnaryNode unary && isUpdate(unary)) {
      ignored.add(unary.getExpression());
    } else if (node instanceof PropertyNode property && !property.isComputed()) {
      value(property.getValue(), Objects.requireNonNullElse(property.getKeyName(), ""), false);
    } else if (node instanceof CallNode call) {
      enterCall(call);
    } else if (node instanceof AccessNode read && readsData(read)) {
      reads.add(new Read(span(read), read.getProperty(), !(read.getBase() instanceof BaseNode)));
    }
    return true;
  }

  private void enterStatement(Statement node) {
    if (runsAsStatement(node) && !lc.getCurrentBlock().isParameterBlock()) {
      statements.add(node.getStart());
    }
    if (node instanceof IfNode branch) {
      test(branch.getTest(), span(branch), skipOfTrue(branch), skipOfFalse(branch));
    } else if (node instanceof LoopNode loop && loop.getTest() != null) {
      test(loop.getTest(), span(loop), Skip.NONE, new Skip(span(loop.getBody()), false));
    } else if (node instanceof SwitchNode choice) {
      choice.getCases().forEach(clause -> enterCase(choice, clause));
    } else if (node instanceof VarNode variable) {
      value(variable.getInit(), variable.getName().getName(), false);
    } else if (node instanceof ReturnNode exit) {
      value(exit.getExpression(), lc.getCurrentFunction().getName(), true);
    }
  }

  private static boolean runsAsStatement(Statement node) {
    if (node instanceof VarNode variable) {
      return variable.getInit() != null
          && !variable.isHoistableDeclaration()
          && !variable.isClassDeclaration();
    }
    if (node instanceof ExpressionStatement statement) {
      return !(statement.getExpression() instanceof LiteralNode)
          && statement.getFinish() > statement.getStart();
    }
    return node instanceof IfNode
        || node instanceof SwitchNode
        || node instanceof ReturnNode
        || node instanceof ThrowNode
        || node instanceof JumpStatement;
  }

  private void enterBinary(BinaryNode binary) {
    if (binary.isAssignment()) {
      ignored.add(binary.getLhs());
      if (binary.getLhs() instanceof IdentNode variable) {
        value(binary.isSelfModifying() ? binary : binary.getRhs(), variable.getName(), false);
      } else if (binary.getLhs() instanceof AccessNode property) {
        value(binary.isSelfModifying() ? binary : binary.getRhs(), property.getProperty(), false);
      }
    } else if (!operator(binary).isEmpty()) {
      test(binary, span(binary), Skip.NONE, Skip.NONE);
    }
  }

  private void enterCall(CallNode call) {
    ignored.add(call.getFunction());
    if (call.getFunction() instanceof AccessNode method
        && method.getProperty().equals("filter")
        && !call.getArgs().isEmpty()
        && call.getArgs().get(0) instanceof FunctionNode filter
        && filter.getVarDeclarationBlock().getLastStatement() instanceof ReturnNode verdict
        && verdict.getExpression() != null
        && !operator(verdict.getExpression()).isEmpty()) {
      test(verdict.getExpression(), span(verdict), Skip.NONE, new Skip(Span.NONE, true));
    }
  }

  private void enterCase(SwitchNode choice, CaseNode clause) {
    List<Statement> body = clause.getStatements();
    if (!body.isEmpty() && body.get(body.size() - 1) instanceof BreakNode exit) {
      ignored.add(exit);
    }
    Expression label = clause.getTest();
    if (label != null) {
      String written = span(choice.getExpression()).in(text) + " === " + span(label).in(text);
      Skip skip = new Skip(span(clause), false);
      conditions.put(
          span(clause),
          new Condition(
              span(clause),
              written,
              "===",
              literal(label),
              span(clause),
              function(),
              Skip.NONE,
              skip));
    }
  }

  /** Adds the operands of a test, each with what is skipped when it settles the test. */
  private void test(@Nullable Expression node, Span owner, Skip ifTrue, Skip ifFalse) {
    if (node instanceof JoinPredecessorExpression join) {
      test(join.getExpression(), owner, ifTrue, ifFalse);
    } else if (node instanceof UnaryNode not && not.isTokenType(TokenType.NOT)) {
      test(not.getExpression(), owner, ifFalse, ifTrue);
    } else if (node instanceof BinaryNode and && and.isTokenType(TokenType.AND)) {
      test(and.getLhs(), owner, Skip.NONE, ifFalse);
      test(and.getRhs(), owner, ifTrue, ifFalse);
    } else if (node instanceof BinaryNode or && or.isTokenType(TokenType.OR)) {
      test(or.getLhs(), owner, ifTrue, ifFalse);
      test(or.getRhs(), owner, ifTrue, ifFalse);
    } else if (node != null
        && !(node instanceof LiteralNode)
        && !text.startsWith(ScriptOutline.SWITCH, node.getStartWithoutParens())) {
      Object literal = null;
      if (node instanceof BinaryNode binary) {
        literal = literal(binary.getLhs());
        literal = literal != null ? literal : literal(binary.getRhs());
      }
      String written =
          new Span(node.getStartWithoutParens(), node.getFinishWithoutParens()).in(text);
      conditions.putIfAbsent(
          span(node),
          new Condition(
              span(node), written, operator(node), literal, owner, function(), ifTrue, ifFalse));
    }
  }

  private Skip skipOfTrue(IfNode branch) {
    Statement last = branch.getPass().getLastStatement();
    if (!(last instanceof ReturnNode
        || last instanceof JumpStatement
        || last instanceof ThrowNode)) {
      return branch.getFail() == null ? Skip.NONE : new Skip(span(branch.getFail()), false);
    }
    Node left = lc.getCurrentFunction();
    for (var around = lc.getAllNodes(); last instanceof JumpStatement && around.hasNext(); ) {
      if (around.next() instanceof LoopNode loop) {
        left = loop;
        break;
      }
    }
    boolean givesNothing =
        last instanceof ContinueNode
            || (last instanceof ReturnNode exit
                && (exit.getExpression() == null
                    || span(exit.getExpression()).in(text).matches("null|false|undefined")));
    return new Skip(new Span(last.getFinish(), left.getFinish()), givesNothing);
  }

  @SuppressWarnings("ReferenceEquality") // It asks for the place of this very node.
  private Skip skipOfFalse(IfNode branch) {
    Block around = lc.getCurrentBlock();
    boolean isAllThatIsLeft = branch.getFail() == null && around.getLastStatement() == branch;
    return new Skip(span(branch.getPass()), isAllThatIsLeft && around.getStatementCount() <= 2);
  }

  private void value(@Nullable Expression node, String name, boolean isReturned) {
    if (node != null && !(node instanceof FunctionNode)) {
      values.add(new Value(span(node), name, isReturned, function()));
    }
  }

  private Span function() {
    return span(lc.getCurrentFunction());
  }

  private static boolean readsData(AccessNode read) {
    return !NO_DATA.contains(read.getProperty())
        && !read.isSuper()
        && !read.isPrivate()
        && !(read.getBase() instanceof IdentNode base && base.isThis());
  }

  private static boolean isUpdate(UnaryNode unary) {
    return unary.isAssignment() || unary.isTokenType(TokenType.DELETE);
  }

  private static String operator(Expression node) {
    String name = node instanceof BinaryNode ? node.tokenType().getName() : null;
    return name != null && COMPARISONS.contains(name) ? name : "";
  }

  private static @Nullable Object literal(Expression node) {
    if (!(node instanceof LiteralNode<?> literal) || literal.isArray()) {
      return null;
    }
    Object value = literal.isString() ? literal.getString() : literal.getValue();
    return value instanceof String || value instanceof Integer || value instanceof Boolean
        ? value
        : null;
  }

  private static Span span(Node node) {
    return new Span(node.getStart(), Math.max(node.getStart(), node.getFinish()));
  }
}
