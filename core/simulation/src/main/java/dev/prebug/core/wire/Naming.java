package dev.prebug.core.wire;

/** A {@code JsonNamingPolicy}. */
public enum Naming {
  /** No policy: the C# name as it is. */
  AS_DECLARED,
  /** {@code CamelCase}: {@code URLValue} becomes {@code urlValue}, and {@code IDs} {@code iDs}. */
  CAMEL_CASE,
  /** {@code SnakeCaseLower}: {@code PersonID} becomes {@code person_id}. */
  SNAKE_CASE_LOWER;

  String apply(String name) {
    return switch (this) {
      case AS_DECLARED -> name;
      case CAMEL_CASE -> camel(name);
      case SNAKE_CASE_LOWER -> snake(name);
    };
  }

  /** Lowers the leading capitals, except a last one that anything but a space follows. */
  private static String camel(String name) {
    int capitals = 0;
    while (is(Character.UPPERCASE_LETTER, name, capitals)) {
      capitals++;
    }
    if (capitals > 1 && capitals < name.length() && name.charAt(capitals) != ' ') {
      capitals--;
    }
    char[] chars = name.toCharArray();
    for (int i = 0; i < capitals; i++) {
      chars[i] = Character.toLowerCase(chars[i]);
    }
    return new String(chars);
  }

  private static String snake(String name) {
    StringBuilder result = new StringBuilder();
    int previous = -1;
    for (int i = 0; i < name.length(); i++) {
      if (is(Character.SPACE_SEPARATOR, name, i)) {
        continue;
      }
      if (inWord(name, previous) && inWord(name, i) && (previous < i - 1 || startsWord(name, i))) {
        result.append('_');
      }
      result.append(Character.toLowerCase(name.charAt(i)));
      previous = i;
    }
    return result.toString();
  }

  private static boolean startsWord(String name, int i) {
    return is(Character.UPPERCASE_LETTER, name, i)
        && (!is(Character.UPPERCASE_LETTER, name, i - 1)
            || is(Character.LOWERCASE_LETTER, name, i + 1));
  }

  private static boolean inWord(String name, int i) {
    return is(Character.UPPERCASE_LETTER, name, i)
        || is(Character.LOWERCASE_LETTER, name, i)
        || is(Character.DECIMAL_DIGIT_NUMBER, name, i);
  }

  private static boolean is(byte category, String name, int i) {
    return i >= 0 && i < name.length() && Character.getType(name.charAt(i)) == category;
  }
}
