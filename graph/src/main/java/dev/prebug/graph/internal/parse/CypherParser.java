package dev.prebug.graph.internal.parse;

import dev.prebug.graph.CypherException;
import dev.prebug.graph.UniqueConstraint;
import dev.prebug.graph.internal.ast.Clause;
import dev.prebug.graph.internal.ast.Clause.Projection;
import dev.prebug.graph.internal.ast.ParsedQuery;
import dev.prebug.graph.internal.ast.QueryUnion;
import dev.prebug.graph.internal.ast.SourcePosition;
import dev.prebug.graph.internal.value.CypherText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.jspecify.annotations.Nullable;
import org.neo4j.cypher.internal.parser.v5.Cypher5Lexer;
import org.neo4j.cypher.internal.parser.v5.Cypher5Parser;
import org.neo4j.cypher.internal.parser.v5.Cypher5Parser.ConstraintIsUniqueContext;
import org.neo4j.cypher.internal.parser.v5.Cypher5Parser.ConstraintKeyContext;
import org.neo4j.cypher.internal.parser.v5.Cypher5Parser.CreateCommandContext;
import org.neo4j.cypher.internal.parser.v5.Cypher5Parser.CreateConstraintContext;
import org.neo4j.cypher.internal.parser.v5.Cypher5Parser.PropertyContext;
import org.neo4j.cypher.internal.parser.v5.Cypher5Parser.PropertyListContext;
import org.neo4j.cypher.internal.parser.v5.Cypher5Parser.StatementContext;

/** Parses text with Neo4j's grammar. */
public final class CypherParser {
  private static final int MAX_NESTING = 64;
  private static final int MAX_QUERY_LENGTH = 1_000_000;
  private static final Pattern UNICODE_ESCAPE = Pattern.compile("\\\\\\\\|\\\\u(\\p{XDigit}{4})");

  /** A script's statements, and the uniqueness constraints that it declares. */
  public record Script(List<ParsedQuery> statements, List<UniqueConstraint> constraints) {}

  private CypherParser() {}

  public static ParsedQuery query(String text) {
    if (text.length() > MAX_QUERY_LENGTH) {
      throw new CypherException("The query is longer than " + MAX_QUERY_LENGTH + " characters");
    }
    return guarded(
        () -> {
          List<StatementContext> statements = parse(text);
          if (statements.size() != 1) {
            throw new CypherException("Expected one query, but found " + statements.size());
          }
          ParsedQuery statement = translate(statements.get(0));
          for (List<Clause> branch : statement.query().branches()) {
            Clause last = branch.get(branch.size() - 1);
            if (!(last instanceof Projection) && !last.writes()) {
              throw new CypherException("A query must end with RETURN, FINISH or a write");
            }
          }
          return statement;
        });
  }

  public static Script script(String text) {
    return guarded(
        () -> {
          Script script = new Script(new ArrayList<>(), new ArrayList<>());
          for (StatementContext statement : parse(text)) {
            CreateCommandContext create =
                statement.command() == null ? null : statement.command().createCommand();
            if (create != null && create.createConstraint() != null) {
              script.constraints().add(constraint(create.createConstraint()));
            } else if (create == null || create.createIndex() == null) {
              script.statements().add(translate(statement));
            }
          }
          return script;
        });
  }

  private static <T> T guarded(Supplier<T> parser) {
    try {
      return parser.get();
    } catch (StackOverflowError e) {
      throw new CypherException("The query is nested too deeply");
    }
  }

  private static ParsedQuery translate(StatementContext statement) {
    if (statement.regularQuery() == null) {
      throw SyntaxText.at(statement).unsupported("the command " + statement.getStart().getText());
    }
    VariableScope scope = new VariableScope();
    QueryUnion query = new ClauseReader(scope).query(statement.regularQuery(), false);
    return new ParsedQuery(query, scope.slots(), scope.parameters, scope.foreignCalls);
  }

  private static UniqueConstraint constraint(CreateConstraintContext create) {
    PropertyListContext list = create.constraintType().getRuleContext(PropertyListContext.class, 0);
    boolean unique =
        create.constraintType() instanceof ConstraintIsUniqueContext
            || create.constraintType() instanceof ConstraintKeyContext;
    if (!unique || create.commandNodePattern() == null) {
      throw SyntaxText.at(create).unsupported("a constraint other than the uniqueness of nodes");
    }
    List<PropertyContext> keys =
        list.property() != null ? List.of(list.property()) : list.enclosedPropertyList().property();
    return new UniqueConstraint(
        SyntaxText.name(create.commandNodePattern().labelType().symbolicNameString()),
        keys.stream().map(key -> SyntaxText.name(key.propertyKeyName())).toList());
  }

  static List<StatementContext> parse(String text) {
    // Neo4j replaces Unicode escapes anywhere in a query before it reads it.
    String plain =
        UNICODE_ESCAPE
            .matcher(text.startsWith("\uFEFF") ? text.substring(1) : text)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        escape.group(1) == null
                            ? escape.group()
                            : Character.toString(Integer.parseInt(escape.group(1), 16))));
    Cypher5Lexer lexer = new Cypher5Lexer(CharStreams.fromString(plain));
    lexer.removeErrorListeners();
    lexer.addErrorListener(new Refusal());
    CommonTokenStream tokens = new CommonTokenStream(lexer);
    tokens.fill();
    checkNesting(tokens.getTokens());
    skipOptions(tokens);
    if (tokens.LA(1) == Token.EOF) {
      return List.of();
    }
    int start = tokens.index();
    try {
      Cypher5Parser quick = new Cypher5Parser(tokens);
      quick.removeErrorListeners();
      quick.setErrorHandler(new BailErrorStrategy());
      quick.getInterpreter().setPredictionMode(PredictionMode.SLL);
      return quick.statements().statement();
    } catch (ParseCancellationException needsFullContext) {
      tokens.seek(start);
      Cypher5Parser thorough = new Cypher5Parser(tokens);
      thorough.removeErrorListeners();
      thorough.addErrorListener(new Refusal());
      return thorough.statements().statement();
    }
  }

  /** Skips EXPLAIN, PROFILE and CYPHER with its options, which the grammar does not know. */
  private static void skipOptions(CommonTokenStream tokens) {
    while (tokens.LT(1).getText().matches("(?i)explain|profile|cypher")) {
      tokens.consume();
      if (tokens.LA(1) == Cypher5Lexer.UNSIGNED_DECIMAL_INTEGER) {
        if (!tokens.LT(1).getText().equals("5")) {
          throw SyntaxText.at(tokens.LT(1)).unsupported("Cypher " + tokens.LT(1).getText());
        }
        tokens.consume();
      }
      while (tokens.LA(2) == Cypher5Lexer.EQ && tokens.LA(3) != Token.EOF) {
        for (int i = 0; i < 3; i++) {
          tokens.consume();
        }
      }
    }
  }

  private static void checkNesting(List<Token> tokens) {
    int depth = 0;
    for (Token token : tokens) {
      switch (token.getType()) {
        case Cypher5Lexer.LPAREN, Cypher5Lexer.LBRACKET, Cypher5Lexer.LCURLY -> depth++;
        case Cypher5Lexer.RPAREN, Cypher5Lexer.RBRACKET, Cypher5Lexer.RCURLY -> depth--;
        default -> {}
      }
      if (depth > MAX_NESTING) {
        throw SyntaxText.at(token).error("Brackets are nested more than " + MAX_NESTING + " deep");
      }
    }
  }

  private static final class Refusal extends BaseErrorListener {
    @Override
    public void syntaxError(
        Recognizer<?, ?> recognizer,
        @Nullable Object offending,
        int line,
        int column,
        String message,
        @Nullable RecognitionException cause) {
      String found =
          !(offending instanceof Token token)
              ? message
              : token.getType() == Token.EOF
                  ? "unexpected end"
                  // A string may be a secret, and its place tells enough.
                  : token.getText().matches("(?s)['\"].+")
                      ? "unexpected string"
                      : "unexpected " + CypherText.brief(token.getText());
      throw new SourcePosition(line, column + 1).error("Invalid Cypher: " + found);
    }
  }
}
