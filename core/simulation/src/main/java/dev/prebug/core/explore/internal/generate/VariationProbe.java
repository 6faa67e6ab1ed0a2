package dev.prebug.core.explore.internal.generate;

import static java.util.Objects.requireNonNull;

import dev.prebug.clock.VirtualClock;
import dev.prebug.core.explore.internal.model.AwkwardValue;
import dev.prebug.core.explore.internal.model.ChoiceMaker;
import dev.prebug.core.explore.internal.model.IntegrationModel;
import dev.prebug.core.explore.internal.model.IntegrationModel.Action;
import dev.prebug.core.explore.internal.model.RecordValues;
import dev.prebug.core.producer.CommandRejectedException;
import dev.prebug.core.producer.Producer;
import dev.prebug.core.producer.internal.EntityMonitor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds out which awkward values the producer accepts in each component of each command. It tries
 * them on worlds whose consumer never runs.
 */
final class VariationProbe {
  private static final int PLAIN_ROUNDS = 12;
  private static final int ROUNDS_A_WORLD = 15;
  private static final int MOST_WORLDS = 20;
  private static final int REFUSALS_TO_GIVE_UP = 2;
  private static final List<Integer> LENGTHS =
      List.of(10_000, 4000, 1000, 500, 255, 200, 160, 120, 100, 80, 64, 60, 50, 48);

  /**
   * Where any length is accepted, every column is too short. This only passes the default of 40.
   */
  private static final int LENGTH_IF_UNLIMITED = 48;

  private record Place(Class<?> type, String component) {}

  private final IntegrationModel integration;
  private final SplittableRandom random = new SplittableRandom(0);
  private final Map<Place, Set<Object>> plainValues = new LinkedHashMap<>();
  private final Set<Place> references = new HashSet<>();

  /** For a component that is named like an id, whether the producer always had its value. */
  private final Map<Place, Boolean> knownIds = new HashMap<>();

  private final Map<Place, Integer> keySets = new HashMap<>();
  private final Set<Class<?>> refusesRepeats = new HashSet<>();
  private final Map<Class<?>, Map<Variation, Integer>> untried = new LinkedHashMap<>();
  private final Map<Class<?>, List<Variation>> accepted = new LinkedHashMap<>();

  private VariationProbe(IntegrationModel integration) {
    this.integration = integration;
  }

  /** Returns the variations of each type of command. */
  static Map<Class<?>, List<Variation>> variationsOf(IntegrationModel integration) {
    VariationProbe probe = new VariationProbe(integration);
    for (int i = 0; i < 2; i++) {
      probe.inWorld(PLAIN_ROUNDS, probe::classify);
    }
    probe.plainValues.forEach(probe::plan);
    for (int i = 0;
        i < MOST_WORLDS && probe.untried.values().stream().anyMatch(left -> !left.isEmpty());
        i++) {
      probe.inWorld(ROUNDS_A_WORLD, probe::tryVariations);
    }
    return probe.accepted;
  }

  @SuppressWarnings({"unchecked", "try"}) // The producer refuses a type that it has no handler for.
  private void inWorld(int rounds, BiConsumer<Producer<Object>, Record> trial) {
    VirtualClock clock = VirtualClock.at(integration.start());
    try {
      Object world = integration.worlds().apply(clock, integration.sample());
      try (AutoCloseable closing =
          world instanceof AutoCloseable closeable ? closeable : () -> {}) {
        for (int round = 0; round < rounds; round++) {
          for (Action action : integration.actions()) {
            try {
              ChoiceMaker choices = new ChoiceMaker(clock.today(), random, List.of(), List.of());
              Record command = (Record) action.generator().apply(world, choices);
              trial.accept((Producer<Object>) integration.producer().apply(world), command);
            } catch (ChoiceMaker.Unsuitable e) {
              // Another round may suit it.
            }
          }
          clock.advance(Duration.ofHours(6));
        }
      }
    } catch (Exception | AssertionError broken) {
      // The world is given up. If plain commands do this too, the exploration reports it.
    }
  }

  /** Tells the components that name an entity, and those that become the key of a new one. */
  private void classify(Producer<Object> producer, Record command) {
    List<Map<String, Object>> before = EntityMonitor.of(producer.clock()).current();
    if (!accepts(producer, command)) {
      return;
    }
    List<Map<String, Object>> after = EntityMonitor.of(producer.clock()).current();
    Set<String> known = RecordValues.texts(before);
    RecordValues.components(command)
        .forEach(
            (component, value) -> {
              Place place = new Place(command.getClass(), component);
              if (value != null) {
                String text = value.toString();
                plainValues.computeIfAbsent(place, unused -> new LinkedHashSet<>()).add(value);
                IntStream.range(0, before.size())
                    .filter(
                        set ->
                            !before.get(set).containsKey(text) && after.get(set).containsKey(text))
                    .findFirst()
                    .ifPresent(set -> keySets.put(place, set));
                if (component.matches("(?i).*(id|no|number|code|key)") && !text.isEmpty()) {
                  knownIds.merge(place, known.contains(text), Boolean::logicalAnd);
                }
                if (before.stream().anyMatch(set -> set.containsKey(text))) {
                  references.add(place);
                }
              }
            });
    if (keySets.keySet().stream().anyMatch(place -> place.type() == command.getClass())
        && refusesRepeat(producer, command)) {
      refusesRepeats.add(command.getClass());
    }
  }

  private static boolean refusesRepeat(Producer<Object> producer, Record command) {
    try {
      return !accepts(producer, command);
    } catch (IllegalArgumentException keyIsTaken) {
      return false;
    }
  }

  private void plan(Place place, Set<Object> values) {
    int keySet = keySets.getOrDefault(place, -1);
    if (keySet < 0 && (references.contains(place) || knownIds.getOrDefault(place, false))) {
      return;
    }
    Map<Variation, Integer> left =
        untried.computeIfAbsent(place.type(), unused -> new LinkedHashMap<>());
    for (AwkwardValue kind : AwkwardValue.values()) {
      sizesOf(kind, values, keySet >= 0)
          .forEach(size -> left.put(new Variation(place.component(), kind, size, keySet), 0));
    }
    if (keySet >= 0) {
      int size = refusesRepeats.contains(place.type()) ? 1 : 0;
      keep(
          place.type(),
          List.of(new Variation(place.component(), AwkwardValue.REUSED_KEY, size, keySet)));
    }
  }

  private static List<Integer> sizesOf(AwkwardValue kind, Set<Object> values, boolean isKey) {
    return switch (kind) {
      case LONG_TEXT -> isKey ? List.of() : LENGTHS;
      case NON_ASCII, QUOTE, URL_SIGNS, LEADING_ZERO -> List.of(0, 1);
      case CALENDAR_EDGE -> IntStream.range(0, Variation.edges()).boxed().toList();
      case RARE_CONSTANT ->
          values.iterator().next() instanceof Enum<?> any
              ? Stream.of(any.getDeclaringClass().getEnumConstants())
                  .filter(each -> !values.contains(each))
                  .map(Enum::ordinal)
                  .toList()
              : List.of();
      case PART_OF_KEY -> isKey ? List.of(0, 1) : List.of();
      case REUSED_KEY -> List.of();
      default -> List.of(0);
    };
  }

  private void tryVariations(Producer<Object> producer, Record plain) {
    Map<Variation, Integer> left = untried.getOrDefault(plain.getClass(), new HashMap<>());
    Variation.Surroundings around =
        new Variation.Surroundings(
            EntityMonitor.of(producer.clock()).current(), List.of(), List.of());
    List<Variation> refused = new ArrayList<>();
    for (Variation variation : List.copyOf(left.keySet())) {
      Optional<Record> varied = variation.applyTo(plain, around);
      // If the emulator throws, the variation stays out.
      Integer refusals = left.remove(variation);
      if (varied.isPresent() && accepts(producer, varied.get())) {
        accept(plain.getClass(), variation, left);
        refused.forEach(left::remove);
        return;
      }
      left.put(variation, requireNonNull(refusals));
      if (RecordValues.components(plain).get(variation.component()) != null) {
        refused.add(variation);
      }
    }
    if (accepts(producer, plain)) {
      refused.forEach(
          each ->
              left.computeIfPresent(
                  each, (same, count) -> count + 1 < REFUSALS_TO_GIVE_UP ? count + 1 : null));
    }
  }

  private void accept(Class<?> type, Variation variation, Map<Variation, Integer> left) {
    if (variation.kind() != AwkwardValue.LONG_TEXT) {
      keep(type, List.of(variation));
      return;
    }
    left.keySet()
        .removeIf(
            other ->
                other.kind() == variation.kind()
                    && other.component().equals(variation.component()));
    int length = variation.size() == LENGTHS.get(0) ? LENGTH_IF_UNLIMITED : variation.size();
    keep(
        type,
        Collections.nCopies(
            2, new Variation(variation.component(), variation.kind(), length, variation.keySet())));
  }

  private void keep(Class<?> type, List<Variation> variations) {
    accepted.computeIfAbsent(type, unused -> new ArrayList<>()).addAll(variations);
  }

  private static boolean accepts(Producer<Object> producer, Record command) {
    try {
      producer.apply(command);
      return true;
    } catch (CommandRejectedException e) {
      return false;
    }
  }
}
