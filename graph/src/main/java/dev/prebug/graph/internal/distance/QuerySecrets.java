package dev.prebug.graph.internal.distance;

import dev.prebug.graph.CypherException;
import dev.prebug.graph.internal.ast.Expr;
import dev.prebug.graph.internal.ast.FilterRewriter;
import dev.prebug.graph.internal.ast.ParsedQuery;
import dev.prebug.graph.internal.ast.QueryUnion;
import dev.prebug.graph.internal.store.GraphStore;
import dev.prebug.graph.internal.value.CypherText;
import dev.prebug.graph.internal.value.ValueSecrets;
import dev.prebug.support.secrets.Secrets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Masks the secrets among a query's parameters and constants, and its candidate's properties. */
public final class QuerySecrets {
  private final ValueSecrets secrets = new ValueSecrets();
  private final Map<String, Object> parameters;

  private QuerySecrets(QueryUnion query, Map<String, Object> parameters) {
    this.parameters = parameters;
    secrets.learn("", parameters);
    new FilterRewriter(pattern -> pattern, hop -> hop, this::learnCompared).rewrite(query);
  }

  QuerySecrets(Measurement answer) {
    this(answer.bound().query(), answer.bound().inputs().parameters());
    secrets.learn("", Arrays.asList(answer.candidate().row));
  }

  /** Masks the text of a query that has no values for its parameters yet. */
  public static String mask(String text, ParsedQuery query) {
    return new QuerySecrets(query.query(), Map.of()).secrets.maskCypher(text, query.parameters());
  }

  /**
   * Runs queries on a store. A failure may quote any value without its name, so it is masked with
   * all the secrets of both. The searches meet too many failures to do that for each.
   */
  public static <T> T maskingFailure(List<BoundQuery> queries, GraphStore store, Supplier<T> work) {
    try {
      return work.get();
    } catch (CypherException failure) {
      CypherException shown = failure;
      for (BoundQuery query : queries) {
        shown = new QuerySecrets(query.query(), query.inputs().parameters()).secrets.masked(shown);
      }
      throw new ValueSecrets()
          .learn("", List.of(store.nodes(), store.relationships()))
          .masked(shown);
    }
  }

  public String mask(String text) {
    return secrets.maskCypher(text, parameters.keySet());
  }

  /**
   * The value as in a message. It is masked before it is cut, since a short rest would not be
   * found.
   */
  public String brief(@Nullable Object value) {
    return CypherText.cut(secrets.mask(CypherText.literal(value)));
  }

  /** The same, for the value of a property or parameter whose name may show it to be a secret. */
  String brief(Expr source, @Nullable Object value) {
    return value != null && ValueSecrets.isSecret(nameOf(source), value)
        ? Secrets.MASK
        : brief(value);
  }

  /** What is compared with a password is one too, whatever its name. */
  private Expr learnCompared(Expr expr) {
    if (expr instanceof Expr.Compare) {
      List<Expr> parts = partsOf(expr).toList();
      for (String name : parts.stream().map(QuerySecrets::nameOf).distinct().toList()) {
        for (Expr part : name.isEmpty() ? List.<Expr>of() : parts) {
          if (part instanceof Expr.Literal literal) {
            secrets.learn(name, literal.value());
          } else if (part instanceof Expr.Parameter parameter) {
            secrets.learn(name, parameters.get(parameter.name()));
          }
        }
      }
    }
    return expr;
  }

  private static Stream<Expr> partsOf(Expr expr) {
    return Stream.concat(Stream.of(expr), expr.children().stream().flatMap(QuerySecrets::partsOf));
  }

  private static String nameOf(Expr expr) {
    return expr instanceof Expr.Property property
        ? property.key()
        : expr instanceof Expr.Parameter parameter ? parameter.name() : "";
  }
}
