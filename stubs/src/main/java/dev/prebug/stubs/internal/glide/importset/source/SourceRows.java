package dev.prebug.stubs.internal.glide.importset.source;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows that a data source gave, under the labels of their columns. */
public final class SourceRows {
  final List<String> labels = new ArrayList<>();
  final List<List<String>> rows = new ArrayList<>();

  /** By column, the first row in which a sheet has anything but a number. Null without a sheet. */
  @Nullable Map<Integer, Integer> firstText;

  /** Whether com.glide.loader.max_scan_rows counts, which it does not for JSON and .xlsx. */
  public boolean takesSampleSize = true;

  private final Map<String, Integer> positions = new HashMap<>();
  private final Map<String, Integer> lengths = new HashMap<>();
  private @Nullable String fault;

  /** Adds a column, with a length if that is above 0, and returns its position. */
  public int column(String label, int length) {
    if (length > 0) {
      lengths.put(label, length);
    }
    return positions.computeIfAbsent(
        label,
        key -> {
          labels.add(key);
          return labels.size() - 1;
        });
  }

  /** Adds a row of values by their labels. */
  public void add(Map<String, String> values) {
    values.keySet().forEach(label -> column(label, 0));
    String[] row = new String[labels.size()];
    Arrays.fill(row, "");
    values.forEach((label, value) -> row[column(label, 0)] = value);
    rows.add(Arrays.asList(row));
  }

  /** Ends the reading at a fault. The rows before it stay. */
  public SourceRows stop(String why) {
    fault = why;
    return this;
  }

  public @Nullable String fault() {
    return fault;
  }

  public List<String> labels() {
    return labels;
  }

  public int size() {
    return rows.size();
  }

  public String value(int row, int column) {
    List<String> values = rows.get(row);
    return column < values.size() ? values.get(column) : "";
  }

  /** Tells whether some first rows of a sheet have nothing but numbers in a column. */
  public boolean isNumeric(int column, long sample) {
    return firstText != null
        && firstText.getOrDefault(column, Integer.MAX_VALUE) >= sample
        && length(column, sample) > 0;
  }

  /**
   * Returns the length that a script gave a column, or else that of its longest value in some first
   * rows.
   */
  public int length(int column, long sample) {
    Integer given = lengths.get(labels.get(column));
    return given != null
        ? given
        : IntStream.range(0, size())
            .limit(sample)
            .map(row -> value(row, column).length())
            .max()
            .orElse(0);
  }
}
