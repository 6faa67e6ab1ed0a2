package dev.prebug.stubs.internal.glide.record;

import dev.prebug.stubs.internal.db.query.FieldPath;
import dev.prebug.stubs.internal.db.rows.FormulaColumn;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.Column;
import dev.prebug.stubs.internal.db.schema.StoredDates;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformAssumptions;
import dev.prebug.stubs.internal.js.syntax.ScriptExpression;
import dev.prebug.stubs.internal.js.syntax.ScriptExpression.Kind;
import dev.prebug.stubs.internal.js.syntax.ScriptParser;
import dev.prebug.stubs.internal.js.syntax.ScriptSyntaxException;
import dev.prebug.stubs.store.FieldType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns {@code glidefunction:add(order,priority)} into a column. The syntax is JavaScript's. */
final class SqlFunctions {
  private record Term(FieldType type, Function<StoredRow, @Nullable String> value) {}

  private final Platform platform;
  private final TableSchema table;
  private final String text;

  SqlFunctions(Platform platform, TableSchema table, String text) {
    this.platform = platform;
    this.table = table;
    this.text = text;
  }

  Column column() {
    List<ScriptExpression> statements;
    try {
      statements = ScriptParser.statements(text.substring(Column.FUNCTION.length()));
    } catch (ScriptSyntaxException e) {
      throw refused("It cannot be read: " + e.getMessage());
    }
    if (statements.size() != 1) {
      throw refused("One function call is needed.");
    }
    Term term = term(statements.get(0));
    platform.assume(PlatformAssumptions.SQL_FUNCTIONS);
    return new FormulaColumn(table, text, term.type, term.value);
  }

  private Term term(ScriptExpression node) {
    if (node.is(Kind.CALL) && node.target().is(Kind.NAME)) {
      return call(node.target().name(), node.operands().stream().map(this::term).toList());
    }
    String constant = node.constant();
    if (constant != null) {
      return new Term(FieldType.STRING, row -> constant);
    }
    FieldPath path = platform.db().path(table, fieldName(node));
    if (path == null) {
      throw refused(table + " has no field " + fieldName(node) + ".");
    }
    return new Term(path.column().type(), row -> path.read(platform.db(), row));
  }

  private String fieldName(ScriptExpression node) {
    if (node.is(Kind.MEMBER)) {
      return fieldName(node.target()) + "." + node.name();
    }
    if (node.is(Kind.NAME)) {
      return node.name();
    }
    throw refused("An argument must be a field, a quoted constant or a function.");
  }

  private Term call(String name, List<Term> arguments) {
    return switch (name) {
      case "add" -> arithmetic(arguments, BigDecimal::add);
      case "subtract" -> arithmetic(arguments, BigDecimal::subtract);
      case "multiply" -> arithmetic(arguments, BigDecimal::multiply);
      case "divide" -> strict(FieldType.DECIMAL, between(2, 2, arguments), this::divide);
      case "concat" -> concat(between(1, Integer.MAX_VALUE, arguments));
      case "coalesce" -> coalesce(between(1, Integer.MAX_VALUE, arguments));
      case "length" ->
          strict(
              FieldType.INTEGER,
              between(1, 1, arguments),
              values -> Integer.toString(values.get(0).length()));
      case "position" -> strict(FieldType.INTEGER, between(2, 3, arguments), this::position);
      case "substring" -> strict(FieldType.STRING, between(2, 3, arguments), this::substring);
      case "compare" ->
          strict(
              FieldType.BOOLEAN,
              between(3, 3, arguments),
              values -> compare(arguments.get(0).type, values));
      case "and", "or" -> logical(name.equals("and"), between(1, Integer.MAX_VALUE, arguments));
      case "datediff" -> strict(FieldType.DURATION, between(2, 2, arguments), this::dateDiff);
      case "dayofweek" -> strict(FieldType.INTEGER, between(2, 2, arguments), this::dayOfWeek);
      default ->
          throw refused(
              "These are: add, subtract, multiply, divide, concat, coalesce, length, position,"
                  + " substring, datediff, dayofweek, compare, and, or.");
    };
  }

  private List<Term> between(int least, int most, List<Term> arguments) {
    if (arguments.size() < least || arguments.size() > most) {
      throw refused("A function has the wrong number of arguments.");
    }
    return arguments;
  }

  /** Returns a function that is empty as soon as one of its arguments is, as in SQL. */
  private static Term strict(
      FieldType type, List<Term> arguments, Function<List<String>, @Nullable String> function) {
    return new Term(
        type,
        row -> {
          List<String> values = present(arguments, row);
          return values.size() < arguments.size() ? null : function.apply(values);
        });
  }

  private static List<String> present(List<Term> arguments, StoredRow row) {
    return arguments.stream().map(term -> term.value.apply(row)).filter(Objects::nonNull).toList();
  }

  private static Term concat(List<Term> arguments) {
    return new Term(FieldType.STRING, row -> String.join("", present(arguments, row)));
  }

  private static Term coalesce(List<Term> arguments) {
    FieldType first = arguments.get(0).type;
    boolean isUniform = arguments.stream().allMatch(term -> term.type == first);
    return new Term(
        isUniform && (first.isNumeric() || first.isTemporal()) ? first : FieldType.STRING,
        row -> present(arguments, row).stream().findFirst().orElse(null));
  }

  private Term arithmetic(List<Term> arguments, BinaryOperator<BigDecimal> operator) {
    return strict(
        FieldType.DECIMAL,
        between(2, Integer.MAX_VALUE, arguments),
        values -> plain(values.stream().map(this::number).reduce(operator).orElseThrow()));
  }

  private @Nullable String divide(List<String> values) {
    BigDecimal divisor = number(values.get(1));
    return divisor.signum() == 0
        ? null
        : plain(number(values.get(0)).divide(divisor, 4, RoundingMode.HALF_UP));
  }

  private String position(List<String> values) {
    int from = values.size() > 2 ? number(values.get(2)).intValue() : 1;
    String within = values.get(1).toLowerCase(Locale.ROOT);
    int index = from < 1 ? -1 : within.indexOf(values.get(0).toLowerCase(Locale.ROOT), from - 1);
    return Integer.toString(index + 1);
  }

  private String substring(List<String> values) {
    String whole = values.get(0);
    int from = number(values.get(1)).intValue() - 1;
    // The third value is a length, as both pages' examples show, although one calls it an end.
    long length = values.size() > 2 ? number(values.get(2)).intValue() : Integer.MAX_VALUE;
    int end = (int) Math.min(from + length, whole.length());
    int start = Math.max(0, from);
    return start < end ? whole.substring(start, end) : "";
  }

  private String compare(FieldType type, List<String> values) {
    int order =
        type.isNumeric()
            ? number(values.get(0)).compareTo(number(values.get(2)))
            : type == FieldType.BOOLEAN
                ? Boolean.compare(values.get(0).equals("true"), values.get(2).matches("1|true"))
                : values.get(0).compareToIgnoreCase(values.get(2));
    return String.valueOf(
        switch (values.get(1)) {
          case "=" -> order == 0;
          case "!=" -> order != 0;
          case "<" -> order < 0;
          case "<=" -> order <= 0;
          case ">" -> order > 0;
          case ">=" -> order >= 0;
          default -> throw refused("'" + values.get(1) + "' is no comparison.");
        });
  }

  private static Term logical(boolean needsAll, List<Term> arguments) {
    return new Term(
        FieldType.BOOLEAN,
        row -> {
          long held = present(arguments, row).stream().filter("true"::equals).count();
          return String.valueOf(held >= (needsAll ? arguments.size() : 1));
        });
  }

  private String dateDiff(List<String> values) {
    return StoredDates.format(
        Instant.EPOCH.plus(Duration.between(time(values.get(1)), time(values.get(0)))));
  }

  private String dayOfWeek(List<String> values) {
    int fromMonday = time(values.get(0)).getDayOfWeek().getValue();
    return Integer.toString(values.get(1).equals("2") ? fromMonday : fromMonday % 7 + 1);
  }

  private static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }

  private BigDecimal number(String value) {
    if (!value.matches("-?\\d+(\\.\\d+)?")) {
      throw refused("'" + value + "' is not a number.");
    }
    return new BigDecimal(value);
  }

  private LocalDateTime time(String value) {
    LocalDateTime time = StoredDates.parse(value);
    if (time == null) {
      throw refused("'" + value + "' is not a date.");
    }
    return time;
  }

  private RuntimeException refused(String why) {
    return platform.notModelled("The function " + text, why);
  }
}
