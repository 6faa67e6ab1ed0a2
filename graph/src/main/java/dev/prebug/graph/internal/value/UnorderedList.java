package dev.prebug.graph.internal.value;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;

/** A list whose order Neo4j does not promise, such as what collect() gives without ORDER BY. */
public final class UnorderedList extends AbstractList<Object> {
  private final List<?> elements;

  private UnorderedList(List<?> elements) {
    this.elements = elements;
  }

  /** Marks the list, unless every order of it is the same. */
  public static List<?> of(List<?> elements) {
    boolean varied = elements.stream().anyMatch(each -> !Objects.equals(each, elements.get(0)));
    return varied ? new UnorderedList(elements) : elements;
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
