package dev.prebug.mutation.internal.worker;

import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The static state of the project's classes as their initialisers left it. Putting it back after
 * each run gives the next mutant what a new JVM would, without loading anything again.
 */
public final class StaticState {
  private static final Map<String, StateSnapshot> SNAPSHOTS = new ConcurrentHashMap<>();
  private static final AtomicInteger INITIALISING = new AtomicInteger();
  private static final Queue<String> WITHOUT_INITIALISER = new ConcurrentLinkedQueue<>();
  private static final Set<String> OWN_CLASSES = ConcurrentHashMap.newKeySet();

  private StaticState() {}

  /** Is called as a static initialiser starts. */
  public static void initialising() {
    INITIALISING.incrementAndGet();
  }

  /** Is called as a static initialiser ends. */
  public static void initialised(String className) {
    typeOf(className)
        .ifPresent(type -> SNAPSHOTS.put(className, StateSnapshot.of(type, OWN_CLASSES)));
    INITIALISING.updateAndGet(count -> Math.max(0, count - 1));
  }

  static boolean isInitialising() {
    return INITIALISING.get() > 0;
  }

  static void loaded(String className) {
    OWN_CLASSES.add(className);
  }

  static void loadedWithoutInitialiser(String className) {
    WITHOUT_INITIALISER.add(className);
  }

  /** Returns the classes whose state is not what it was. */
  static Set<String> changedClasses() {
    // What is left has failed.
    INITIALISING.set(0);
    for (String name = WITHOUT_INITIALISER.poll();
        name != null;
        name = WITHOUT_INITIALISER.poll()) {
      typeOf(name).ifPresent(type -> SNAPSHOTS.put(type.getName(), StateSnapshot.blank(type)));
    }
    Set<String> changed = new HashSet<>();
    SNAPSHOTS.forEach(
        (name, snapshot) -> {
          if (snapshot.hasChanged()) {
            changed.add(name);
          }
        });
    return changed;
  }

  /** Returns the classes whose state is not that of these snapshots, and renews those. */
  static Set<String> changedSince(Map<String, StateSnapshot> latest) {
    Set<String> changed = new HashSet<>();
    SNAPSHOTS.forEach(
        (name, initial) -> {
          if (latest.getOrDefault(name, initial).hasChanged()) {
            changed.add(name);
            typeOf(name).ifPresent(type -> latest.put(name, StateSnapshot.of(type, OWN_CLASSES)));
          }
        });
    return changed;
  }

  /** Puts the state back, and returns the classes in which it had changed. */
  static Set<String> restore() {
    Set<String> changed = changedClasses();
    changed.forEach(name -> Objects.requireNonNull(SNAPSHOTS.get(name)).restore());
    return changed;
  }

  private static Optional<Class<?>> typeOf(String className) {
    try {
      return Optional.of(Class.forName(className, false, ClassLoader.getSystemClassLoader()));
    } catch (ClassNotFoundException | LinkageError unusable) {
      return Optional.empty();
    }
  }
}
