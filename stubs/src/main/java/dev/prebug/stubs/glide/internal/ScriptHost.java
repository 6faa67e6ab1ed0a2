package dev.prebug.stubs.glide.internal;

import static java.util.Objects.requireNonNull;

import dev.prebug.stubs.script.ScriptException;
import dev.prebug.stubs.script.ScriptInterceptor;
import dev.prebug.stubs.script.ScriptSource;
import dev.prebug.stubs.script.internal.SandboxHost;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the sandbox sees of the instance. */
final class ScriptHost implements SandboxHost {
  private final Platform platform;
  private final Settings settings;

  ScriptHost(Platform platform, Settings settings) {
    this.platform = platform;
    this.settings = settings;
  }

  @Override
  public ZonedDateTime now() {
    return platform.time();
  }

  @Override
  public void tick() {
    platform.assume(Assumption.BUSY_WAIT);
    settings.clock().sleep(Duration.ofMillis(1));
  }

  @Override
  public double random() {
    return platform.chance().nextDouble();
  }

  @Override
  public @Nullable ScriptSource include(String scope, String name, String callerScope) {
    ScriptSource script = platform.scripts().include(scope, name);
    if (script != null && !scope.equals(callerScope) && !platform.scripts().isPublic(scope, name)) {
      throw platform
          .sandbox()
          .failure(
              ScriptException.Kind.NOT_MODELLED,
              "Illegal access to the private Script Include %s.%s from the scope %s."
                  .formatted(scope, name, callerScope));
    }
    return script;
  }

  @Override
  public boolean isScope(String name) {
    return platform.scripts().isScope(name);
  }

  @Override
  public String intercept(ScriptSource script) {
    ScriptSource passed = script;
    for (ScriptInterceptor interceptor : settings.interceptors()) {
      passed =
          new ScriptSource(
              script.name(), script.file(), script.firstLine(), interceptor.intercept(passed));
    }
    return passed.text();
  }

  @Override
  public void ran(ScriptSource script, String sha256) {
    String file = platform.origins().name(requireNonNull(script.file()));
    // One export file can hold many scripts.
    platform
        .journal()
        .ran(
            file.endsWith(".js") ? file : file + ":" + script.firstLine() + " " + script.name(),
            sha256);
  }

  @Override
  public void assume(String statement) {
    platform.assume(statement);
  }

  @Override
  public String whyMissing(String name) {
    return platform.whySkipped(name);
  }

  @Override
  public void observe(String kind, String subject, String example) {
    platform.observe(kind, subject, example);
  }

  @Override
  public <T> T context(Class<T> type) {
    if (type == Platform.class) {
      return type.cast(platform);
    }
    for (Object part : List.of(settings.owner(), settings.clock(), platform.journal())) {
      if (type.isInstance(part)) {
        return type.cast(part);
      }
    }
    throw new IllegalArgumentException(
        "A stub can ask for ServiceNow, VirtualClock or Journal, but not " + type.getName());
  }
}
