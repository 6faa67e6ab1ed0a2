package dev.prebug.core.data.internal;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the user has said about a file. Null means that the file must decide. */
public record ReadOptions(
    Charset charset,
    @Nullable Character separator,
    @Nullable Character decimalMark,
    @Nullable Boolean dayFirst,
    List<String> tables,
    Map<String, Integer> headerRows,
    Map<String, Range> dataRows) {

  /** Lets the public format carry options to other packages without showing them in its API. */
  public static class Holder {
    private final ReadOptions options;

    /** Keeps the options. */
    protected Holder(ReadOptions options) {
      this.options = options;
    }
  }

  /** Returns the options of a format. */
  public static ReadOptions of(Holder format) {
    return format.options;
  }

  /** Row numbers, both ends included. */
  public record Range(int first, int last) {
    boolean contains(int row) {
      return row >= first && row <= last;
    }
  }

  boolean wants(String table) {
    return tables.isEmpty() || tables.stream().anyMatch(name -> Names.same(name, table));
  }
}
