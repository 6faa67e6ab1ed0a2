package dev.prebug.core.data.internal;

import dev.prebug.core.data.DataException;
import dev.prebug.core.data.DataFormat;
import dev.prebug.core.data.internal.Grid.Line;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The titled columns of a table. */
public final class Body {
  private final String header;
  private final int size;
  private final List<TextColumn> columns;
  private final List<String> titles;
  private final Map<String, TextColumn> byTitle = new HashMap<>();
  private final Map<String, List<TextColumn>> byFoldedTitle = new HashMap<>();

  private Body(String header, int size, List<TextColumn> columns) {
    this.header = header;
    this.size = size;
    this.columns = columns;
    titles = columns.stream().map(TextColumn::title).toList();
    for (TextColumn column : columns) {
      byTitle.put(column.title(), column);
      byFoldedTitle.computeIfAbsent(Names.fold(column.title()), t -> new ArrayList<>()).add(column);
    }
  }

  /** Returns the table under a header. */
  public static Body of(Grid grid, Line header, List<Line> rows, DataFormat format) {
    int width = header.cells().size();
    for (Line row : rows) {
      width = Math.max(width, row.cells().size());
    }
    Grid.checkSize(grid.where(), width, (long) width * rows.size());
    Cells cells = new Cells(grid, rows, format);
    List<TextColumn> columns = new ArrayList<>();
    for (int index = 0; index < width; index++) {
      String title = title(grid, header, rows, index, format);
      if (!title.isEmpty()) {
        TextColumn column = cells.column(index, title);
        LostDigits.refuseIn(column);
        columns.add(column);
      }
    }
    String place =
        grid.kind() == Grid.Kind.CSV || grid.kind() == Grid.Kind.SHEET
            ? grid.where(header.number())
            : grid.where();
    return new Body(place, rows.size(), columns);
  }

  /**
   * Returns a name that only this column has, or nothing for an empty column. A gap or a repeat in
   * the header is refused where it may be the upper of two header rows.
   */
  private static String title(
      Grid grid, Line header, List<Line> rows, int index, DataFormat format) {
    List<String> titles = header.cells();
    String title = header.cell(index);
    boolean isOnlyHeader =
        grid.kind() != Grid.Kind.CODE
            && (format.headerRow(grid.name()) != null
                || rows.isEmpty()
                || rows.get(0).cells().stream().anyMatch(Layout::cannotBeTitle));
    if (!title.isEmpty()) {
      if (titles.indexOf(title) == titles.lastIndexOf(title)) {
        return title;
      }
      String numbered =
          title + " (" + Collections.frequency(titles.subList(0, index + 1), title) + ")";
      if (isOnlyHeader && !titles.contains(numbered)) {
        return numbered;
      }
      throw new DataException(
          grid.where(header.number(), titles.lastIndexOf(title), "")
              + ": two columns have the title "
              + Names.quote(title)
              + ". Rename one"
              + otherHeader(grid));
    }
    if (index == 0 && isRowCounter(rows)) {
      return "#";
    }
    Line first = rows.stream().filter(row -> !row.cell(index).isEmpty()).findFirst().orElse(null);
    if (first == null) {
      return "";
    }
    // In a CSV file, a value past the last title means that the ones before it have shifted.
    boolean spills =
        grid.kind() == Grid.Kind.CSV && titles.stream().skip(index).allMatch(String::isEmpty);
    if (!spills && (isOnlyHeader || rows.get(0).cell(index).isEmpty())) {
      return "(column " + Grid.letters(index) + ")";
    }
    throw new DataException(
        grid.where(first.number(), index, "")
            + ": "
            + Names.quote(first.cell(index))
            + " has no title above it in the header, row "
            + header.number()
            + ". Give the column a title"
            + (spills ? ", or put quotes around a value that holds the separator" : "")
            + otherHeader(grid));
  }

  /** Data frames are exported with their row numbers in a first column that has no title. */
  private static boolean isRowCounter(List<Line> rows) {
    return !rows.isEmpty() && rows.stream().allMatch(row -> LostDigits.isDigits(row.cell(0)));
  }

  private static String otherHeader(Grid grid) {
    return grid.kind() == Grid.Kind.CODE || grid.kind() == Grid.Kind.JSON
        ? ""
        : ". Or say which row is the header, with DataFormat.builder().headerRow(\""
            + grid.name()
            + "\", row)";
  }

  /** Returns the number of rows. */
  public int size() {
    return size;
  }

  /** Returns the titles, in order. */
  public List<String> titles() {
    return titles;
  }

  /** Returns whether a title, in any letter case, names one column. */
  public boolean has(String title) {
    return find(title) != null;
  }

  /** Returns a column by its title in any letter case. */
  public TextColumn column(String title) {
    TextColumn column = find(title);
    if (column == null) {
      throw new DataException(
          header + ": there is no column '" + title + "'. " + Names.suggest(title, titles));
    }
    return column;
  }

  private @Nullable TextColumn find(String title) {
    TextColumn exact = byTitle.get(title);
    if (exact != null) {
      return exact;
    }
    List<TextColumn> alike = byFoldedTitle.getOrDefault(Names.fold(title), List.of());
    return alike.size() == 1 ? alike.get(0) : null;
  }

  /** Returns a copy with only the rows at these indexes. */
  public Body only(int[] rows) {
    return new Body(
        header, rows.length, columns.stream().map(column -> column.only(rows)).toList());
  }

  /** Returns a copy in which one column has other values. */
  public Body with(String title, List<String> values) {
    TextColumn old = column(title);
    List<TextColumn> copy = new ArrayList<>(columns);
    copy.set(columns.indexOf(old), old.withValues(values));
    return new Body(header, size, copy);
  }
}
