package dev.prebug.core.wire;

import java.util.Optional;

/**
 * A value that a C# enum can hold and a Java enum cannot: a number without a name, or several
 * {@link Flags} at once.
 *
 * @param type the enum
 * @param number the value
 * @param <E> the enum
 */
public record EnumValue<E extends Enum<E>>(Class<E> type, long number) {
  /** Returns one constant, or the combination of several flags. */
  @SafeVarargs
  public static <E extends Enum<E>> EnumValue<E> of(E first, E... more) {
    EnumShape shape = EnumShape.of(first.getDeclaringClass());
    long number = shape.numberOf(first);
    for (E flag : more) {
      if (!shape.isFlags()) {
        throw new IllegalArgumentException(
            "Mark "
                + first.getDeclaringClass().getSimpleName()
                + " with @Flags to combine its constants");
      }
      number |= shape.numberOf(flag);
    }
    return new EnumValue<>(first.getDeclaringClass(), number);
  }

  /** Reads a number or C# names in any letter case, as {@code Enum.TryParse} does. */
  public static <E extends Enum<E>> Optional<EnumValue<E>> parse(Class<E> type, String text) {
    return EnumShape.of(type).parse(text, Naming.AS_DECLARED).map(n -> new EnumValue<>(type, n));
  }

  /** Returns the constant that has this number, if there is one. */
  public Optional<E> constant() {
    return EnumShape.of(type).constantOf(number).map(type::cast);
  }
}
