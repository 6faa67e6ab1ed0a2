package dev.prebug.stubs.internal.glide.platform;

import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.js.SandboxHost;
import dev.prebug.stubs.internal.js.syntax.LanguageLevel;
import dev.prebug.stubs.load.internal.ScriptModes;
import dev.prebug.stubs.load.internal.UnrunLogic.OnUse;
import dev.prebug.stubs.script.Release;
import dev.prebug.stubs.script.ScriptException;
import dev.prebug.stubs.script.ScriptInterceptor;
import dev.prebug.stubs.script.ScriptLocation;
import dev.prebug.stubs.script.ScriptSource;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/** Gives the sandbox what it needs from the instance, and passes on what it reports. */
final class GlideSandboxHost implements SandboxHost {
  private final Platform platform;
  private final InstanceSettings settings;
  private @Nullable ScriptModes modes;

  GlideSandboxHost(Platform platform, InstanceSettings settings) {
    this.platform = platform;
    this.settings = settings;
  }

  @Override
  public ZonedDateTime now() {
    return platform.time();
  }

  @Override
  public ZoneId systemZone() {
    return platform.systemZone();
  }

  @Override
  public void tick() {
    platform.assume(PlatformAssumptions.BUSY_WAIT);
    settings.clock().sleep(Duration.ofMillis(1));
  }

  @Override
  public double random() {
    return platform.random().nextDouble();
  }

  @Override
  public @Nullable ScriptSource include(String scope, String name, String callerScope) {
    var includes = platform.service(ScriptIncludes.class);
    ScriptSource script = includes.include(scope, name);
    if (script != null && !scope.equals(callerScope) && !includes.isPublic(scope, name)) {
      throw platform
          .sandbox()
          .failure(
              ScriptException.Kind.NOT_MODELLED,
              "Illegal access to the private Script Include %s.%s from the scope %s."
                  .formatted(scope, name, callerScope));
    }
    if (script != null && !scope.equals(callerScope)) {
      platform
          .service(AccessRestrictions.class)
          .requireApproved(AccessRestrictions.INCLUDE, scope + "." + name, callerScope);
    }
    return script;
  }

  @Override
  public boolean isScope(String name) {
    return platform.service(ScriptIncludes.class).isScope(name);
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
  public LanguageLevel languageLevel(@Nullable ScriptSource script) {
    return new LanguageLevel(
        script != null && mode(script) != ScriptModes.Mode.ES2021,
        Release.named(platform.service(SystemProperties.class).stored("glide.buildname")));
  }

  private ScriptModes.Mode mode(ScriptSource script) {
    modes = modes == null ? new ScriptModes(settings.export()) : modes;
    return modes.of(script);
  }

  @Override
  public void unsupported(String feature, ScriptLocation line, String warning) {
    platform.observe(ObservationKind.JAVASCRIPT_NOT_SUPPORTED, feature, line, warning);
  }

  @Override
  public void ran(ScriptSource script, String sha256) {
    platform.unapplied().reach(OnUse.script(script.name()).moment());
    if (mode(script) == ScriptModes.Mode.COMPATIBILITY) {
      platform.assume(PlatformAssumptions.COMPATIBILITY_MODE);
    }
    platform.journal().ran(platform.fileNames().name(script), sha256);
  }

  @Override
  public void assume(String statement) {
    platform.assume(statement);
  }

  @Override
  public String whyMissing(String name) {
    return settings.export().whySkipped(name);
  }

  @Override
  public String mask(String text) {
    return platform.journal().secrets().mask(text);
  }

  @Override
  public void observe(String kind, String subject, String example) {
    platform.observe(kind, subject, example);
  }

  @Override
  public <T> T context(Class<T> type) {
    return type == Platform.class ? type.cast(platform) : platform.service(type);
  }
}
