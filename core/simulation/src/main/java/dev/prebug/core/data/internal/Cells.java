package dev.prebug.core.data.internal;

import dev.prebug.core.data.DataException;
import dev.prebug.core.data.DataFormat;
import java.util.BitSet;
import java.util.List;

/** Cuts rows into columns that know where their cells came from. */
public final class Cells {
  private final Grid source;
  private final List<Grid.Line> rows;
  private final int[] rowNumbers;
  private final DataFormat format;
  private final DateOrders orders;

  /** Takes the rows of data in a grid. */
  public Cells(Grid grid, List<Grid.Line> rows, DataFormat format) {
    // Columns outlive the grid, and need only its names.
    source = new Grid(grid.name(), grid.file(), grid.kind(), List.of());
    this.rows = rows;
    this.format = format;
    orders = new DateOrders(rows);
    rowNumbers = rows.stream().mapToInt(Grid.Line::number).toArray();
  }

  /** Returns a column, counted from 0. */
  public TextColumn column(int index, String title) {
    BitSet numbers = new BitSet();
    for (int row = 0; row < rows.size(); row++) {
      String defect = rows.get(row).defects().get(index);
      if (defect != null) {
        throw new DataException(source.where(rowNumbers[row], index, title) + ": " + defect);
      }
      if (rows.get(row).numbers().get(index)) {
        numbers.set(row);
      }
    }
    List<String> values = rows.stream().map(row -> row.cell(index)).toList();
    Grid grid = source;
    int[] lines = rowNumbers;
    return new TextColumn(
        title, values, numbers, row -> grid.where(lines[row], index, title), format, orders, null);
  }
}
