package dev.prebug.stubs.glide.internal;

import dev.prebug.stubs.script.ScriptSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The scripts that can be reached by name: Script Includes, and those that a test can run. */
public final class Scripts {
  private record Include(ScriptSource script, boolean isPublic) {}

  private final Map<String, Map<String, Include>> includesByScope = new HashMap<>();
  private final Map<String, List<Jobs.Job>> runnable = new TreeMap<>();

  /** Makes a scope known, also one with no Script Include. */
  public void addScope(String scope) {
    includesByScope.computeIfAbsent(scope, key -> new HashMap<>());
  }

  /** Adds a script that runs when a name that it declares is first used. */
  public void addInclude(String scope, String name, ScriptSource script, boolean isPublic) {
    includesByScope
        .computeIfAbsent(scope, key -> new HashMap<>())
        .put(name, new Include(script, isPublic));
  }

  /** Adds a script that a test can run, schedule or use as a rule by its name. */
  public void addRunnable(String name, Jobs.Job job) {
    runnable.computeIfAbsent(name, key -> new ArrayList<>()).add(job);
  }

  /** Returns the script of a name, with or without {@code .js}. */
  public Jobs.Job named(String name) {
    List<Jobs.Job> found =
        runnable.getOrDefault(name, runnable.get(name.replaceFirst("\\.js$", "")));
    if (found == null) {
      throw new IllegalArgumentException(
          "No script is named '" + name + "'. These were loaded: " + runnable.keySet());
    }
    if (found.size() > 1) {
      throw new IllegalArgumentException(
          "More than one script is named '"
              + name
              + "': "
              + found.stream().map(job -> String.valueOf(job.script().file())).toList());
    }
    return found.get(0);
  }

  boolean isScope(String name) {
    return includesByScope.containsKey(name);
  }

  @Nullable ScriptSource include(String scope, String name) {
    Include include = includesByScope.getOrDefault(scope, Map.of()).get(name);
    return include == null ? null : include.script;
  }

  boolean isPublic(String scope, String name) {
    Include include = includesByScope.getOrDefault(scope, Map.of()).get(name);
    return include != null && include.isPublic;
  }
}
