package dev.prebug.core.data;

import static java.util.Objects.requireNonNull;

import dev.prebug.core.data.internal.Names;
import dev.prebug.core.data.internal.ReadOptions;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Answers to what a file leaves open. Most files need none: an error message names the setting when
 * one is needed.
 */
public final class DataFormat extends ReadOptions.Holder {
  /** Decides everything from the file, and refuses what the file cannot decide. */
  public static final DataFormat DETECTED = builder().build();

  private DataFormat(ReadOptions options) {
    super(options);
  }

  /** Starts a format in which nothing is set. */
  public static Builder builder() {
    return new Builder();
  }

  /** Collects the settings. */
  public static final class Builder {
    private Charset charset = StandardCharsets.UTF_8;
    private @Nullable Character separator;
    private @Nullable Character decimalMark;
    private @Nullable Boolean dayFirst;
    private List<String> tables = List.of();
    private final Map<String, Integer> headerRows = new HashMap<>();
    private final Map<String, ReadOptions.Range> dataRows = new HashMap<>();

    private Builder() {}

    /** Sets the encoding of text files; UTF-8 unless set. */
    public Builder charset(Charset encoding) {
      charset = requireNonNull(encoding, "encoding");
      return this;
    }

    /** Sets the character between the fields of a CSV file. */
    public Builder separator(char character) {
      separator = character;
      return this;
    }

    /** Says whether a point or a comma marks the decimals. The other one groups thousands. */
    public Builder decimalMark(char mark) {
      if (mark != '.' && mark != ',') {
        throw new IllegalArgumentException("The decimal mark is '.' or ',', not '" + mark + "'");
      }
      decimalMark = mark;
      return this;
    }

    /** Reads 01/02/2026 as 1 February. */
    public Builder dayFirst() {
      dayFirst = true;
      return this;
    }

    /** Reads 01/02/2026 as 2 January. */
    public Builder monthFirst() {
      dayFirst = false;
      return this;
    }

    /** Reads only the files and sheets with these names, and leaves notes and the like alone. */
    public Builder only(String... tableNames) {
      tables = List.of(tableNames);
      return this;
    }

    /** Says which line or row of a table holds the column titles, counted from 1. */
    public Builder headerRow(String table, int row) {
      if (row < 1) {
        throw new IllegalArgumentException("Rows are counted from 1, so there is no row " + row);
      }
      headerRows.put(Names.fold(table), row);
      return this;
    }

    /** Says which lines or rows of a table hold data, counted from 1, both ends included. */
    public Builder dataRows(String table, int first, int last) {
      if (first < 1 || last < first) {
        throw new IllegalArgumentException("Rows " + first + " to " + last + " are no range");
      }
      dataRows.put(Names.fold(table), new ReadOptions.Range(first, last));
      return this;
    }

    /** Returns the format. */
    public DataFormat build() {
      return new DataFormat(
          new ReadOptions(
              charset,
              separator,
              decimalMark,
              dayFirst,
              tables,
              Map.copyOf(headerRows),
              Map.copyOf(dataRows)));
    }
  }
}
