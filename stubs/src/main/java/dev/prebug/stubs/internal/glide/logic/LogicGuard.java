package dev.prebug.stubs.internal.glide.logic;

import dev.prebug.core.http.Headers;
import dev.prebug.core.http.Request;
import dev.prebug.core.http.Response;
import dev.prebug.stubs.internal.db.rows.StoredRow;
import dev.prebug.stubs.internal.db.schema.TableSchema;
import dev.prebug.stubs.internal.glide.automation.EventQueue;
import dev.prebug.stubs.internal.glide.automation.JobScheduler;
import dev.prebug.stubs.internal.glide.automation.LoadedJobSchedule;
import dev.prebug.stubs.internal.glide.automation.RuleRunner;
import dev.prebug.stubs.internal.glide.automation.WriteEngine;
import dev.prebug.stubs.internal.glide.platform.Platform;
import dev.prebug.stubs.internal.glide.platform.PlatformUser;
import dev.prebug.stubs.internal.glide.record.AccessChecks;
import dev.prebug.stubs.internal.glide.record.GlideRecord;
import dev.prebug.stubs.internal.glide.rest.InboundRouter;
import dev.prebug.stubs.load.internal.UnrunLogic;
import dev.prebug.stubs.load.internal.UnrunLogic.OnTable;
import dev.prebug.stubs.load.internal.UnrunLogic.Timing;
import dev.prebug.stubs.script.StandIn;
import dev.prebug.support.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Watches the triggers of the logic that does not run, to run its stand-in or fail the test. */
public final class LogicGuard implements WriteEngine {
  private record Watch(UnrunLogic logic, OnTable on) {}

  private final Platform platform;
  private final StandIns standIns;
  private final List<Watch> watches = new ArrayList<>();
  private final Map<String, List<Watch>> byTable = new HashMap<>();
  private final Set<List<Object>> done = new HashSet<>();

  /** What a stand-in writes does not set it off again, as with a flow. */
  private final Set<UnrunLogic> running = new HashSet<>();

  private LogicGuard(Platform platform) {
    this.platform = platform;
    standIns = platform.service(StandIns.class);
  }

  public static void install(Platform platform, List<UnrunLogic> all) {
    platform.add(new LogicGuard(platform)).add(all);
    all.stream()
        .filter(logic -> logic.trigger() instanceof UnrunLogic.Unknown)
        .collect(
            Collectors.groupingBy(
                UnrunLogic::kind,
                TreeMap::new,
                Collectors.mapping(UnrunLogic::name, Collectors.toList())))
        .forEach(
            (kind, names) ->
                platform.assume(
                    "No %s runs, and the export does not show when it would: %s."
                        .formatted(kind, Wording.list(names, 5))));
  }

  /** Starts to watch more logic. */
  public void add(List<UnrunLogic> more) {
    boolean wasIdle = watches.isEmpty();
    more.forEach(this::watch);
    byTable.clear();
    if (wasIdle && !watches.isEmpty()) {
      platform.service(RuleRunner.class).addEngine(this);
      platform.service(AccessChecks.class).onCheck(table -> met(table, "access"));
    }
  }

  private void watch(UnrunLogic logic) {
    standIns.allow(logic.name(), logic.type());
    if (logic.trigger() instanceof OnTable on) {
      watches.add(new Watch(logic, on));
    } else if (logic.trigger() instanceof UnrunLogic.OnEvent on) {
      platform
          .service(EventQueue.class)
          .onEvent(
              on.event(),
              (event, row) -> standIns.runOnStored(standIns.require(logic), logic.name(), row));
    } else if (logic.trigger() instanceof UnrunLogic.OnSchedule on) {
      schedule(logic, on.fields());
    } else if (logic.trigger() instanceof UnrunLogic.OnUse on) {
      platform.unapplied().at(on.moment(), () -> met(logic));
    } else if (logic.trigger() instanceof UnrunLogic.AnyTime) {
      dueAtOnce(logic);
    } else if (logic.trigger() instanceof UnrunLogic.OnRequest on) {
      platform
          .service(InboundRouter.class)
          .mount(Pattern.compile(Pattern.quote(on.path())), request -> answer(logic, request));
    }
  }

  private void schedule(UnrunLogic logic, Map<String, String> fields) {
    var job = JobScheduler.Job.of(logic.name(), () -> due(logic));
    try {
      new LoadedJobSchedule(
              platform, platform.service(JobScheduler.class), fields, logic.place().toString(), job)
          .schedule();
    } catch (IllegalArgumentException unreadable) {
      dueAtOnce(logic);
    }
  }

  /** What has no schedule that can be read might be due at any time. */
  private void dueAtOnce(UnrunLogic logic) {
    platform.runLater(platform.now().plusMillis(1), PlatformUser.SYSTEM, () -> due(logic));
  }

  private void due(UnrunLogic logic) {
    standIns.runOnStored(standIns.require(logic), logic.name(), null);
  }

  private Response answer(UnrunLogic logic, Request request) {
    Object body =
        standIns
            .run(standIns.require(logic), logic.name(), null, Map.of("body", request.body()))
            .get("body");
    return new Response(200, new Headers(List.of()), body == null ? "" : body.toString());
  }

  private List<Watch> watchesOf(TableSchema table) {
    return byTable.computeIfAbsent(
        table.name(),
        name ->
            watches.stream()
                .filter(
                    it ->
                        it.on.table().equals(UnrunLogic.ANY_TABLE)
                            || (it.on.inherits()
                                ? table.isA(it.on.table())
                                : name.equals(it.on.table())))
                .toList());
  }

  @Override
  public boolean watches(TableSchema table) {
    return !watchesOf(table).isEmpty();
  }

  @Override
  public void querying(TableSchema table) {
    met(table, "query");
  }

  private void met(TableSchema table, String operation) {
    for (Watch watch : watchesOf(table)) {
      if (watch.on.operations().contains(operation)) {
        met(watch.logic);
      }
    }
  }

  private void met(UnrunLogic logic) {
    if (!running.contains(logic)) {
      StandIn standIn = standIns.require(logic);
      whileRunning(logic, () -> standIns.run(standIn, logic.name(), null, Map.of()));
    }
  }

  @Override
  public void before(GlideRecord current, String operation) {
    for (Watch watch : watchesOf(current.table)) {
      if (watch.on.timing() == Timing.BEFORE && isDue(watch, current, operation)) {
        StandIn standIn = standIns.require(watch.logic);
        whileRunning(
            watch.logic, () -> standIns.run(standIn, watch.logic.name(), current, Map.of()));
      }
    }
  }

  @Override
  public void after(GlideRecord current, String operation) {
    for (Watch watch : watchesOf(current.table)) {
      if (watch.on.timing() != Timing.BEFORE && isDue(watch, current, operation)) {
        StandIn standIn = standIns.require(watch.logic);
        StoredRow row = current.row();
        Runnable work =
            () ->
                whileRunning(
                    watch.logic, () -> standIns.runOnStored(standIn, watch.logic.name(), row));
        if (watch.on.timing() == Timing.BACKGROUND) {
          platform.runLater(platform.now(), PlatformUser.SYSTEM, work);
        } else {
          work.run();
        }
      }
    }
  }

  private boolean isDue(Watch watch, GlideRecord current, String operation) {
    return watch.on.operations().contains(operation)
        // A queued event starts no flow (KB0951945).
        && !(watch.logic.kind().equals("flow")
            && platform.service(EventQueue.class).isQueuing(current))
        && !running.contains(watch.logic)
        && !standIns.isWaived(watch.logic)
        && RowConditions.hold(watch.on.condition(), current, "the " + watch.logic)
        && !(watch.on.once()
            && standIns.covers(watch.logic)
            && !done.add(List.of(watch.logic, String.valueOf(current.sysId()))));
  }

  private void whileRunning(UnrunLogic logic, Runnable work) {
    running.add(logic);
    try {
      work.run();
    } finally {
      running.remove(logic);
    }
  }
}
