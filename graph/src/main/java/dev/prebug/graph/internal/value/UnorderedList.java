package dev.prebug.graph.internal.value;

import java.util.AbstractList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToLongFunction;

/**
 * A list whose order Neo4j does not promise, such as what collect() gives without ORDER BY, or
 * promises only in part, as after an ORDER BY that leaves ties.
 */
public final class UnorderedList extends AbstractList<Object> {
  /** Stands for the tie of an element or row whose place is fixed. */
  public static final long NO_TIE = 0;

  private final List<?> elements;
  private final BitSet loose;

  private UnorderedList(List<?> elements, BitSet loose) {
    this.elements = elements;
    this.loose = loose;
  }

  /** Marks the list, unless every order of it is the same. */
  public static List<?> of(List<?> elements) {
    return of(elements, index -> NO_TIE + 1);
  }

  /** Marks the list if neighbours that are in the same tie differ. */
  public static List<?> of(List<?> elements, IntToLongFunction tieAt) {
    BitSet loose = new BitSet();
    int start = 0;
    while (start < elements.size()) {
      long tie = tieAt.applyAsLong(start);
      boolean varied = false;
      int end = start + 1;
      for (; tie != NO_TIE && end < elements.size() && tieAt.applyAsLong(end) == tie; end++) {
        varied = varied || !Objects.equals(elements.get(start), elements.get(end));
      }
      loose.set(start, end, varied);
      start = end;
    }
    return loose.isEmpty() ? elements : new UnorderedList(elements, loose);
  }

  /** Whether Neo4j may have another element at this place. */
  public boolean isLoose(int index) {
    return loose.get(index);
  }

  /** The same for every place. */
  public List<Boolean> looseness() {
    return new AbstractList<>() {
      @Override
      public Boolean get(int index) {
        return isLoose(index);
      }

      @Override
      public int size() {
        return elements.size();
      }
    };
  }

  @Override
  public Object get(int index) {
    return elements.get(index);
  }

  @Override
  public int size() {
    return elements.size();
  }
}
