package dev.prebug.graph.internal.value;

/** Something valid that is not modelled. The evaluator adds the position in the query. */
public final class NotModelled extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public NotModelled(String construct) {
    super(construct, null, false, false);
  }
}
