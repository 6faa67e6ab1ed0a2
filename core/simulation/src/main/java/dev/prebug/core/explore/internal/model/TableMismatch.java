package dev.prebug.core.explore.internal.model;

import static java.util.Objects.requireNonNull;

import dev.prebug.core.explore.internal.model.ConsumerSnapshot.KeyedRow;
import dev.prebug.core.report.Finding;
import dev.prebug.core.state.Row;
import dev.prebug.support.Wording;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One cell or row on which two runs disagree, or a run and the source: then it has a flaw. */
public record TableMismatch(
    Effect effect, @Nullable KeyedRow expected, @Nullable KeyedRow actual, @Nullable Flaw flaw) {
  public enum Shape {
    LOST("empty"),
    GAINED("filled"),
    CHANGED("different"),
    ROW_MISSING("missing"),
    ROW_EXTRA("extra");

    final String word;

    Shape(String word) {
      this.word = word;
    }

    private static Shape between(String expected, String actual) {
      if (actual.isEmpty()) {
        return LOST;
      }
      return expected.isEmpty() ? GAINED : CHANGED;
    }
  }

  /** What goes wrong where, whichever rows it hits. The column is empty for whole rows. */
  public record Effect(String table, String column, Shape shape) {
    /** Describes several effects, as in "users.start and end are empty". */
    public static String inWords(List<Effect> effects) {
      Effect first = effects.get(0);
      boolean alike =
          effects.stream().allMatch(e -> e.table.equals(first.table) && e.shape == first.shape);
      return alike && effects.size() > 1
          ? first.table
              + "."
              + Wording.list(effects.stream().map(Effect::column).toList(), 3)
              + " are "
              + first.shape.word
          : Wording.list(effects, 2);
    }

    /** Returns the table, and the column if there is one. */
    public String subject() {
      return column.isEmpty() ? table : table + "." + column;
    }

    @Override
    public String toString() {
      return column.isEmpty()
          ? table + " has " + shape.word + " rows"
          : table + "." + column + " is " + shape.word;
    }
  }

  /** Tells a mismatch from the others, and recognises it in another run. */
  public record Place(String table, String column, String row) {}

  static TableMismatch ofRow(String table, @Nullable KeyedRow expected, @Nullable KeyedRow actual) {
    Shape shape = actual == null ? Shape.ROW_MISSING : Shape.ROW_EXTRA;
    return new TableMismatch(new Effect(table, "", shape), expected, actual, null);
  }

  static TableMismatch ofCell(String table, String column, KeyedRow expected, KeyedRow actual) {
    Shape shape = Shape.between(expected.cell(column), actual.cell(column));
    return new TableMismatch(new Effect(table, column, shape), expected, actual, null);
  }

  /** A cell that should hold what the producer said. */
  public static TableMismatch ofFlaw(
      Flaw flaw, String table, String column, KeyedRow actual, String said) {
    Map<String, String> cells = new HashMap<>(actual.cells());
    Map<String, String> values = new HashMap<>(actual.row().values());
    cells.put(column, said);
    values.put(column, said);
    KeyedRow expected = new KeyedRow(actual.key(), cells, new Row(actual.row().id(), values));
    return new TableMismatch(
        ofCell(table, column, expected, actual).effect, expected, actual, flaw);
  }

  /** A row that should be there, or one that should not. */
  public static TableMismatch ofFlaw(Flaw flaw, String table, KeyedRow row) {
    TableMismatch plain =
        flaw == Flaw.DUPLICATED ? ofRow(table, null, row) : ofRow(table, row, null);
    return new TableMismatch(plain.effect, plain.expected, plain.actual, flaw);
  }

  /** Returns the same disagreement, with the other side taken as right. */
  public TableMismatch reversed() {
    return expected == null || actual == null
        ? ofRow(effect.table(), actual, expected)
        : ofCell(effect.table(), effect.column(), actual, expected);
  }

  public String table() {
    return effect.table();
  }

  public String column() {
    return effect.column();
  }

  /** Returns the expected row, or the actual one if there is no other. */
  public KeyedRow item() {
    return expected != null ? expected : requireNonNull(actual);
  }

  /** Whether the row is there and not inactive, on either side. */
  public boolean isOfARowInUse() {
    return Stream.of(expected, actual).anyMatch(row -> row != null && !row.isInactive());
  }

  /** Where one side has deactivated a row, all that matters is whether the other has too. */
  public boolean mattersForALeaver() {
    return (expected == null || actual == null || expected.isActiveColumn(effect.column()))
        ? isOfARowInUse()
        : !expected.isInactive() && !actual.isInactive();
  }

  public Place place() {
    return new Place(effect.table(), effect.column(), item().key());
  }

  public List<Row> rows() {
    return Stream.of(expected, actual).filter(Objects::nonNull).map(KeyedRow::row).toList();
  }

  public Finding.Difference toDifference() {
    String column = effect.column().isEmpty() ? "the row" : effect.column();
    return new Finding.Difference(
        effect.table(), item().key(), column, show(expected), show(actual));
  }

  private String show(@Nullable KeyedRow item) {
    if (item == null) {
      return "absent";
    }
    return effect.column().isEmpty() ? "present" : item.cell(effect.column());
  }
}
