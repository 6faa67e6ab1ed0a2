package dev.prebug.mutation.internal;

import dev.prebug.mutation.MutationException;
import dev.prebug.mutation.ScriptOperator;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the user asked for. {@code Mutations} copies it before each change. */
public final class Settings implements Cloneable {
  public List<Path> scripts = List.of();
  public List<Class<?>> classes = List.of();
  public List<String> packages = List.of();
  public List<Class<?>> tests = List.of();
  public List<String> testPackages = List.of();
  public List<ScriptOperator> scriptOperators = List.of();
  public List<String> pitMutators = List.of();
  public List<String> operatorsOff = List.of();
  public List<String> filtersOff = List.of();
  public List<Path> sourceRoots = List.of();
  public @Nullable Path accepted;
  public @Nullable String changedSince;
  public @Nullable Path survivorsOf;
  public @Nullable Shard shard;
  public @Nullable Integer workers;
  public int heapMegabytes = 512;
  public Duration patience = Duration.ofSeconds(4);
  public @Nullable Path reportTo;
  public Consumer<String> console = line -> System.out.println(line);
  public Function<String, Optional<String>> parameters =
      name -> Optional.ofNullable(System.getProperty(name));

  /** Returns a copy; the values themselves are immutable. */
  public Settings copy() {
    try {
      return (Settings) clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  /** Returns the value of {@code prebug.mutation.<name>}, unless it is blank. */
  public Optional<String> parameter(String name) {
    return parameters.apply("prebug.mutation." + name).map(String::strip).filter(v -> !v.isEmpty());
  }

  /** Returns the known names that are not switched off, and refuses a name that is not known. */
  public static List<String> remaining(String what, Collection<String> known, List<String> off) {
    for (String name : off) {
      if (!known.contains(name)) {
        throw new MutationException(
            "There is no " + what + " '" + name + "'. There are: " + new TreeSet<>(known));
      }
    }
    return known.stream().filter(name -> !off.contains(name)).distinct().toList();
  }
}
