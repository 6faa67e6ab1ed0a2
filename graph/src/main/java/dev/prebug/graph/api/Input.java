package dev.prebug.graph.api;

import static java.util.Objects.requireNonNull;

import dev.prebug.graph.internal.generate.Suggestions;
import dev.prebug.graph.internal.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The values that one parameter, or the body, of a request may take. Immutable. */
public final class Input {
  private static final int USUAL_RANGE = 100;
  private static final int USUAL_LENGTH = 8;
  private static final int LONGEST = 10_000;

  private final Function<Random, Object> sampler;
  private final Function<Object, Optional<?>> adopter;
  private final Map<String, Input> fields;
  private final List<Object> examples;
  private final boolean optional;

  private Input(
      Function<Random, Object> sampler,
      Function<Object, Optional<?>> adopter,
      Map<String, Input> fields,
      List<Object> examples,
      boolean optional) {
    this.sampler = sampler;
    this.adopter = adopter;
    this.fields = fields;
    this.examples = examples;
    this.optional = optional;
  }

  private static Input of(Function<Random, Object> sampler, Function<Object, Optional<?>> adopter) {
    return new Input(sampler, adopter, Map.of(), List.of(), false);
  }

  /**
   * Returns the integers from {@code min} to {@code max}. Small ones and the limits come most
   * often.
   */
  public static Input integer(long min, long max) {
    require(min <= max, min, max);
    long low =
        Math.max(min, Math.min(0, max < Long.MIN_VALUE + USUAL_RANGE ? min : max - USUAL_RANGE));
    long span = max - low < 0 ? USUAL_RANGE : Math.min(USUAL_RANGE, max - low);
    return of(
        random ->
            switch (random.nextInt(10)) {
              case 0 -> min;
              case 1 -> max;
              case 2 -> min == max ? min : random.nextLong(min, max);
              default -> low + random.nextLong(span + 1);
            },
        value ->
            value instanceof Long whole && whole >= min && whole <= max
                ? Optional.of(value)
                : Optional.empty());
  }

  /** Returns the floats from {@code min} to {@code max}. */
  public static Input number(double min, double max) {
    require(min <= max && Double.isFinite(min) && Double.isFinite(max), min, max);
    double low = Math.max(min, Math.min(0, max - USUAL_RANGE));
    return of(
        random ->
            random.nextInt(5) == 0
                ? (random.nextBoolean() ? min : max)
                : Math.min(
                    max,
                    low
                        + random.nextInt(USUAL_RANGE + 1)
                            * Math.min(USUAL_RANGE, max - low)
                            / USUAL_RANGE),
        value ->
            value instanceof Number number
                    && number.doubleValue() >= min
                    && number.doubleValue() <= max
                ? Optional.of(number.doubleValue())
                : Optional.empty());
  }

  /** Returns the strings of these lengths. */
  public static Input text(int minLength, int maxLength) {
    require(minLength >= 0 && minLength <= maxLength && minLength <= LONGEST, minLength, maxLength);
    return of(
        random ->
            random
                .ints(
                    minLength + random.nextInt(Math.min(maxLength - minLength, USUAL_LENGTH) + 1),
                    'a',
                    'z' + 1)
                .mapToObj(Character::toString)
                .collect(Collectors.joining()),
        value ->
            value instanceof String text && text.length() >= minLength && text.length() <= maxLength
                ? Optional.of(value)
                : Optional.empty());
  }

  /** Returns the strings that a regular expression matches. */
  public static Input matching(String regex) {
    Pattern pattern = Pattern.compile(regex);
    String some =
        Suggestions.sample(regex, new Random(0))
            .filter(pattern.asPredicate())
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "Cannot make up a string that matches "
                            + regex
                            + "; give examples instead"));
    return of(
        random -> Suggestions.sample(regex, random).filter(pattern.asPredicate()).orElse(some),
        value ->
            value instanceof String text && pattern.matcher(text).matches()
                ? Optional.of(value)
                : Optional.empty());
  }

  /** Returns just these values, the first of which is tried first. */
  public static Input oneOf(Object... values) {
    List<Object> all = cypherForm(values);
    return of(
            random -> all.get(random.nextInt(all.size())),
            value -> Optional.of(value).filter(all::contains))
        .withExamples(all.get(0));
  }

  /** Returns the lists of these sizes. */
  public static Input listOf(Input element, int minSize, int maxSize) {
    require(minSize >= 0 && minSize <= maxSize && minSize <= LONGEST, minSize, maxSize);
    return of(
        random ->
            Stream.generate(() -> element.sample(random))
                .limit(minSize + (long) random.nextInt(Math.min(maxSize - minSize, 3) + 1))
                .toList(),
        value ->
            element.adopter.apply(value).filter(one -> minSize <= 1 && maxSize >= 1).map(List::of));
  }

  /** Returns the JSON objects with these fields. */
  public static Input object(Map<String, Input> fields) {
    Map<String, Input> sorted = new TreeMap<>(fields);
    return new Input(
        random -> {
          Map<String, Object> object = new TreeMap<>();
          sorted.forEach(
              (name, field) -> {
                if (!field.optional || random.nextBoolean()) {
                  object.put(name, field.sample(random));
                }
              });
          return object;
        },
        value -> Optional.empty(),
        sorted,
        List.of(),
        false);
  }

  /** Returns this input with values to try first. */
  public Input withExamples(Object... values) {
    return new Input(sampler, adopter, fields, cypherForm(values), optional);
  }

  /** Returns this input as one that a request may leave out. */
  public Input optional() {
    return new Input(sampler, adopter, fields, examples, true);
  }

  /** The examples where there are any, with every optional part present. */
  Object first(Random random) {
    if (!examples.isEmpty() || fields.isEmpty()) {
      return examples.isEmpty() ? sampler.apply(random) : examples.get(0);
    }
    Map<String, Object> object = new TreeMap<>();
    fields.forEach((name, field) -> object.put(name, field.first(random)));
    return object;
  }

  Object sample(Random random) {
    return !examples.isEmpty() && random.nextInt(4) == 0
        ? examples.get(random.nextInt(examples.size()))
        : sampler.apply(random);
  }

  /** Changes one leaf: to a value seen elsewhere, to a neighbour, or at random. */
  Object mutate(Object current, Random random, List<Object> seen) {
    if (!fields.isEmpty() && current instanceof Map) {
      Map<String, Object> object = new TreeMap<>(Values.map(current));
      String name = List.copyOf(fields.keySet()).get(random.nextInt(fields.size()));
      Input field = requireNonNull(fields.get(name));
      Object old = object.remove(name);
      if (old == null || !field.optional || random.nextInt(3) > 0) {
        object.put(name, old == null ? field.sample(random) : field.mutate(old, random, seen));
      }
      return object;
    }
    List<Object> options = new ArrayList<>(seen);
    if (current instanceof Long whole) {
      options.add(whole + (random.nextBoolean() ? 1L : -1L) * (1 << random.nextInt(8)));
    }
    List<Object> fitting =
        options.stream()
            .<Object>flatMap(option -> adopter.apply(option).stream())
            .filter(option -> !option.equals(current))
            .distinct()
            .toList();
    return fitting.isEmpty() || random.nextBoolean()
        ? sample(random)
        : fitting.get(random.nextInt(fitting.size()));
  }

  /** The values that differ from this one in lacking one optional field. */
  List<Object> smaller(Object current) {
    List<Object> all = new ArrayList<>();
    fields.forEach(
        (name, field) -> {
          if (current instanceof Map<?, ?> map && map.get(name) != null) {
            Map<String, Object> without = new TreeMap<>(Values.map(current));
            Object old = without.remove(name);
            if (field.optional) {
              all.add(without);
            }
            for (Object less : field.smaller(requireNonNull(old))) {
              Map<String, Object> with = new TreeMap<>(without);
              with.put(name, less);
              all.add(with);
            }
          }
        });
    return all;
  }

  private static List<Object> cypherForm(Object[] values) {
    if (values.length == 0) {
      throw new IllegalArgumentException("Give at least one value");
    }
    return List.copyOf(
        Values.list(Values.fromJava(Map.of("value", List.of(values)), "input").get("value")));
  }

  private static void require(boolean valid, Object min, Object max) {
    if (!valid) {
      throw new IllegalArgumentException("Cannot make up values from " + min + " to " + max);
    }
  }
}
