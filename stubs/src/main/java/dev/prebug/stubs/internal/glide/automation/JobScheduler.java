package dev.prebug.stubs.internal.glide.automation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.prebug.clock.Schedule;
import dev.prebug.core.journal.ObservationKind;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformUser;
import dev.prebug.stubs.internal.glide.platform.SessionFormats;
import dev.prebug.stubs.internal.glide.record.GlideElement;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.internal.js.Sandbox;
import dev.prebug.stubs.script.ScriptSource;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Scheduled jobs. Each run is a transaction of its own, on the clock. */
public final class JobScheduler {
  /**
   * A scheduled script.
   *
   * @param runAs the sys_id of the user to run as, or empty for the system
   * @param zone the zone of its session, or empty for that of its user
   * @param row the job's own record, which its scripts see as {@code current}
   * @param work what runs in place of the script, which then only gives the job its name
   */
  public record Job(
      String scope,
      String runAs,
      @Nullable ScriptSource condition,
      ScriptSource script,
      String zone,
      @Nullable StoredRow row,
      @Nullable Runnable work) {
    public Job(String scope, String runAs, @Nullable ScriptSource condition, ScriptSource script) {
      this(scope, runAs, condition, script, "", null, null);
    }

    /** Returns a job that is written in Java. */
    public static Job of(String name, Runnable work) {
      return new Job(Sandbox.GLOBAL, "", null, ScriptSource.of(name, ""), "", null, work);
    }
  }

  private final Platform platform;
  private final Map<String, Job> bySysId = new HashMap<>();
  private final Map<Job, List<Future<?>>> timers = new HashMap<>();

  public JobScheduler(Platform platform) {
    this.platform = platform;
  }

  /** Runs a job at each time of a calendar. */
  public void schedule(Job job, Schedule schedule) {
    Runnable task =
        () -> {
          platform.journal().note("Job " + job.script.name() + " starts");
          run(job);
        };
    keep(job, platform.clock().schedule(task, schedule));
  }

  /** Runs a job after a delay, and then at a fixed rate. */
  public void repeat(Job job, Duration delay, Duration period) {
    keep(
        job,
        platform
            .clock()
            .scheduleAtFixedRate(
                () -> run(job), delay.toNanos(), period.toNanos(), TimeUnit.NANOSECONDS));
  }

  /** Takes a job off the clock. It can still be run by its name. */
  public void unschedule(Job job) {
    requireNonNullElse(timers.remove(job), List.<Future<?>>of()).forEach(it -> it.cancel(false));
  }

  /** For a timing that is not modelled: fails when the clock moves, as the job might be due. */
  void refuse(Job job, String timing, String name) {
    Runnable failure =
        () -> {
          throw platform.notModelled(
              "%s of the active job '%s'".formatted(timing, name),
              "Before the clock moves, call sn.unschedule(\"%s\"), and sn.schedule if it is to run."
                  .formatted(name));
        };
    keep(job, platform.clock().schedule(failure, 1, TimeUnit.NANOSECONDS));
  }

  private void keep(Job job, Future<?> timer) {
    platform.tasks().add(timer);
    timers.computeIfAbsent(job, key -> new ArrayList<>()).add(timer);
  }

  /** Runs a job now, whatever its condition says, and returns its last value. */
  public @Nullable Object runNow(Job job) {
    return inSession(job, () -> work(job));
  }

  void run(Job job) {
    inSession(
        job,
        () ->
            job.condition == null
                    || platform.conditionHolds(job.condition, job.scope, variables(job))
                ? work(job)
                : null);
  }

  private @Nullable Object inSession(Job job, Supplier<@Nullable Object> work) {
    return platform.transaction(
        user(job),
        () -> {
          if (!job.zone.isEmpty()) {
            platform
                .session()
                .setZone(SessionFormats.zone(platform, job.zone, "the job " + job.script.name()));
          }
          return work.get();
        });
  }

  private @Nullable Object work(Job job) {
    if (job.work != null) {
      job.work.run();
      return null;
    }
    return platform.sandbox().result(job.script, job.scope, variables(job));
  }

  private Map<String, @Nullable Object> variables(Job job) {
    Map<String, @Nullable Object> variables = new HashMap<>();
    if (job.row != null) {
      StoredRow latest =
          platform.db().get(platform.db().table(job.row.table().name()), job.row.sysId());
      variables.put("current", GlideRecord.at(platform, requireNonNullElse(latest, job.row)));
    }
    return variables;
  }

  private PlatformUser user(Job job) {
    if (job.runAs.isEmpty() && job.row != null && job.row.table().isA("scheduled_import_set")) {
      return PlatformUser.named(platform, "guest");
    }
    PlatformUser user =
        job.runAs.isEmpty() ? PlatformUser.SYSTEM : PlatformUser.find(platform, job.runAs);
    if (user == null) {
      throw platform.notModelled(
          "The user whom the job '%s' runs as".formatted(job.script.name()),
          "The job has that user's roles, zone and date format. Add the user: sn.insert(\"sys_user\", Map.of(\"sys_id\", \"%s\", \"user_name\", \"integration\"))"
              .formatted(job.runAs));
    }
    return user;
  }

  public void register(String sysId, Job job) {
    bySysId.put(sysId, job);
  }

  /** Runs a registered job when the clock next moves, if its condition holds. */
  public void runSoon(String sysId) {
    runAt(requireNonNull(bySysId.get(sysId)), platform.now());
  }

  @Nullable Job registered(String sysId) {
    return bySysId.get(sysId);
  }

  void runAt(Job job, Instant due) {
    long delay = Math.max(0, Duration.between(platform.now(), due).toMillis());
    keep(job, platform.clock().schedule(() -> run(job), delay, TimeUnit.MILLISECONDS));
  }

  /** Runs a job as soon as the clock moves. An application can start only its own. */
  public @Nullable String executeNow(GlideRecord record) {
    Job job = bySysId.get(record.sysId());
    if (job == null) {
      GlideElement script = record.table.isA("sysauto_script") ? record.element("script") : null;
      if (script == null || script.value() == null) {
        throw platform.notModelled(
            "Running this " + record.table.name() + " record as a job",
            "Only a scheduled script is.");
      }
      var source = ScriptSource.of(String.valueOf(record.displayValue("name")), script.toString());
      job =
          new Job(
              platform.sandbox().currentScope(),
              requireNonNullElse(record.get("run_as"), ""),
              null,
              source,
              requireNonNullElse(record.get("run_as_tz"), ""),
              record.row(),
              null);
    }
    String caller = platform.sandbox().currentScope();
    if (!caller.equals(Sandbox.GLOBAL) && !caller.equals(job.scope)) {
      platform.observe(
          ObservationKind.CROSS_SCOPE_REFUSED,
          job.script.name(),
          "gs.executeNow in " + caller + " does not start a job of " + job.scope);
      return null;
    }
    Job found = job;
    platform.runLater(platform.now(), PlatformUser.SYSTEM, () -> runNow(found));
    return platform.newSysId();
  }
}
