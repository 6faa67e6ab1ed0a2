package dev.prebug.graph.api.internal;

import static java.util.Objects.requireNonNull;

import dev.prebug.graph.internal.value.CypherValues;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The values that a part of a request may take.
 *
 * @param adopter gives a value from elsewhere in this domain's form, if it lies within the domain
 * @param fields the fields, if the values are objects
 */
public record ValueDomain(
    Function<Random, Object> sampler,
    Function<Object, Optional<?>> adopter,
    Map<String, ValueDomain> fields,
    List<Object> examples,
    boolean optional) {

  public static ValueDomain object(Map<String, ValueDomain> fields) {
    Map<String, ValueDomain> sorted = new TreeMap<>(fields);
    return new ValueDomain(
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

  public ValueDomain with(List<Object> otherExamples, boolean isOptional) {
    return new ValueDomain(sampler, adopter, fields, otherExamples, isOptional);
  }

  /** The examples where there are any, with every optional part present. */
  public Object first(Random random) {
    if (!examples.isEmpty()) {
      return examples.get(0);
    }
    if (fields.isEmpty()) {
      // The longest, since a short text may equal another by chance, and an empty list shows
      // nothing.
      return Stream.generate(() -> sampler.apply(random))
          .limit(3)
          .max(
              Comparator.comparingInt(
                  each -> each instanceof Number ? 0 : each.toString().length()))
          .orElseThrow();
    }
    Map<String, Object> object = new TreeMap<>();
    fields.forEach((name, field) -> object.put(name, field.first(random)));
    return object;
  }

  public Object sample(Random random) {
    return !examples.isEmpty() && random.nextInt(4) == 0
        ? examples.get(random.nextInt(examples.size()))
        : sampler.apply(random);
  }

  /** Changes one leaf: to a value seen elsewhere, to a neighbour, or at random. */
  public Object mutate(Object current, Random random, List<Object> seen) {
    if (!fields.isEmpty() && current instanceof Map) {
      Map<String, Object> object = new TreeMap<>(CypherValues.map(current));
      String name = List.copyOf(fields.keySet()).get(random.nextInt(fields.size()));
      ValueDomain field = requireNonNull(fields.get(name));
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
            Map<String, Object> without = new TreeMap<>(CypherValues.map(current));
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

  /** The domain of the part to which these field names lead. */
  Optional<ValueDomain> at(List<String> path) {
    return path.isEmpty()
        ? Optional.of(this)
        : Optional.ofNullable(fields.get(path.get(0)))
            .flatMap(field -> field.at(path.subList(1, path.size())));
  }

  /** The value without the optional fields that are not {@code needed}. */
  Object keeping(Object current, Predicate<Object> needed) {
    if (fields.isEmpty() || !(current instanceof Map)) {
      return current;
    }
    Map<String, Object> kept = new TreeMap<>(CypherValues.map(current));
    fields.forEach(
        (name, field) ->
            kept.computeIfPresent(
                name,
                (key, old) ->
                    field.optional && !needed.test(old) ? null : field.keeping(old, needed)));
    return kept;
  }
}
