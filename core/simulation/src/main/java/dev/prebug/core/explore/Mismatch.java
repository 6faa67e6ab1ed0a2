package dev.prebug.core.explore;

import static java.util.Objects.requireNonNull;

import dev.prebug.core.explore.Snapshot.Item;
import dev.prebug.core.report.Finding;
import dev.prebug.core.state.Row;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One cell or row on which two runs disagree. */
record Mismatch(Effect effect, @Nullable Item expected, @Nullable Item actual) {
  enum Shape {
    LOST("empty"),
    GAINED("filled"),
    CHANGED("different"),
    ROW_MISSING("missing"),
    ROW_EXTRA("extra");

    final String word;

    Shape(String word) {
      this.word = word;
    }
  }

  /** What goes wrong where, whichever rows it hits. The column is empty for whole rows. */
  record Effect(String table, String column, Shape shape) {
    /** Words several effects, as in "users.start and end are empty". */
    static String inWords(List<Effect> effects) {
      Effect first = effects.get(0);
      boolean alike =
          effects.stream().allMatch(e -> e.table.equals(first.table) && e.shape == first.shape);
      return alike && effects.size() > 1
          ? first.table
              + "."
              + Words.list(effects.stream().map(Effect::column).toList())
              + " are "
              + first.shape.word
          : Words.list(effects);
    }

    @Override
    public String toString() {
      return column.isEmpty()
          ? table + " has " + shape.word + " rows"
          : table + "." + column + " is " + shape.word;
    }
  }

  /** Tells a mismatch from the others, and recognises it in another run. */
  record Place(String table, String column, String row) {}

  static Mismatch ofRow(String table, @Nullable Item expected, @Nullable Item actual) {
    Shape shape = actual == null ? Shape.ROW_MISSING : Shape.ROW_EXTRA;
    return new Mismatch(new Effect(table, "", shape), expected, actual);
  }

  static Mismatch ofCell(String table, String column, Item expected, Item actual) {
    Shape filled = expected.cell(column).isEmpty() ? Shape.GAINED : Shape.CHANGED;
    Shape shape = actual.cell(column).isEmpty() ? Shape.LOST : filled;
    return new Mismatch(new Effect(table, column, shape), expected, actual);
  }

  /** Returns the expected row, or the actual one if there is no other. */
  Item item() {
    return expected != null ? expected : requireNonNull(actual);
  }

  Place place() {
    return new Place(effect.table(), effect.column(), item().key());
  }

  List<Row> rows() {
    return Stream.of(expected, actual).filter(Objects::nonNull).map(Item::row).toList();
  }

  Finding.Difference toDifference() {
    String column = effect.column().isEmpty() ? "the row" : effect.column();
    return new Finding.Difference(
        effect.table(), item().key(), column, show(expected), show(actual));
  }

  private String show(@Nullable Item item) {
    if (item == null) {
      return "absent";
    }
    return effect.column().isEmpty() ? "present" : item.cell(effect.column());
  }
}
